// Sums of rational multiples of square roots: (c1 sqrt(r1) + c2 sqrt(r2) + ...) / d.
// No product of two different radicands is a square, so the roots are linearly independent over the
// rationals: a sum is zero, or rational, only if it is written so.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "exacta/exact/ball.hpp"

namespace exacta {

class Surd {
 public:
  struct Term {
    Integer coefficient;
    Integer radicand;
    bool operator==(const Term&) const = default;
  };

  /// Operations give nothing past these sizes, where a ball would be far cheaper.
  static constexpr std::size_t max_terms = 32;
  static constexpr std::size_t max_coefficient_bits = std::size_t{1} << 20U;
  static constexpr std::size_t max_denominator_bits = std::size_t{1} << 14U;

  explicit Surd(const Rational& x);
  /// x must not be negative.
  static Surd square_root(const Rational& x);

  /// By rising radicand, and none for zero. The denominator is positive and in lowest terms.
  const std::vector<Term>& terms() const { return terms_; }
  const Integer& denominator() const { return denominator_; }
  bool is_rational() const { return terms_.empty() || terms_.back().radicand == 1; }
  /// It must be rational.
  Rational rational() const;
  /// The length of its longest term and its denominator together.
  long bits() const;
  /// It is as narrow as the precision says, however the terms cancel.
  Ball enclose(long bits) const;

  /// Whether both are written alike. Equal sums may differ in a radicand with a large square
  /// factor.
  bool operator==(const Surd&) const = default;

  friend std::optional<Surd> sum(const Surd& x, const Surd& y);
  friend std::optional<Surd> product(const Surd& x, const Surd& y);
  /// x must not be zero.
  friend std::optional<Surd> inverse(const Surd& x);
  /// The exponent must be positive.
  friend std::optional<Surd> power(const Surd& x, const Integer& exponent);

 private:
  explicit Surd(Integer denominator, std::size_t room);
  void add_term(Integer coefficient, const Integer& radicand);
  /// Cancels common factors, and returns whether the result is within the sizes.
  bool reduce();
  bool is_small() const;

  std::vector<Term> terms_;
  Integer denominator_;
};

/// `(1 + sqrt(5))/2`, in the language.
std::string to_string(const Surd& x);

}  // namespace exacta
