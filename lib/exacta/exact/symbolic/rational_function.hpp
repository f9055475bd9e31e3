// Quotients of polynomials in any number of named symbols, with rational coefficients.
// A value is immutable, cheap to copy and safe to share between threads. It is kept in lowest terms
// over just the symbols that it depends on, so equal functions have equal parts and equal hashes.
// A division by zero throws InputError, and a result past a limit below throws LimitError.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta {

class Polynomial;

/// The most symbols in one function, its highest power of one symbol, and the most memory that one
/// step may need for a numerator or a denominator.
inline constexpr std::size_t max_symbols = 1000;
inline constexpr long max_symbol_degree = 100'000;
inline constexpr std::size_t max_polynomial_bytes = std::size_t{1} << 28U;

class RationalFunction {
 public:
  /// coefficient * symbols[0]^exponents[0] * symbols[1]^exponents[1] * ...
  struct Term {
    Integer coefficient;
    std::vector<long> exponents;
  };
  /// The symbols and FLINT's struct, in parts.hpp.
  struct Parts;

  /// Zero.
  RationalFunction();
  explicit RationalFunction(const Rational& constant);
  /// The parts must be in lowest terms. Symbols that they do not use are dropped.
  explicit RationalFunction(Parts parts);
  static RationalFunction symbol(std::string name);
  /// A polynomial. The symbols must differ, in any order. Terms may repeat, in any order.
  static RationalFunction from_terms(const std::vector<std::string>& symbols,
                                     const std::vector<Term>& terms);
  static RationalFunction from_polynomial(const Polynomial& polynomial, const std::string& symbol);

  /// Those that it depends on, sorted.
  const std::vector<std::string>& symbols() const;
  bool depends_on(std::string_view symbol) const;
  bool is_zero() const;
  bool is_constant() const { return symbols().empty(); }
  /// Whether the denominator is a number.
  bool is_polynomial() const;
  /// Throws InputError unless it is constant.
  Rational constant() const;

  /// Polynomials with integer coefficients and no common factor, not even a number. The first of
  /// `denominator_terms` is positive.
  RationalFunction numerator() const;
  RationalFunction denominator() const;
  /// Exponents go with `symbols()`, and the terms fall in their lexicographic order. Zero has none.
  std::vector<Term> numerator_terms() const;
  std::vector<Term> denominator_terms() const;
  /// Of the numerator and the denominator together.
  std::size_t term_count() const;
  /// The highest power of a symbol, which is 0 for one that is absent.
  long numerator_degree(std::string_view symbol) const;
  long denominator_degree(std::string_view symbol) const;
  /// The highest sum of exponents in the numerator or the denominator.
  long total_degree() const;

  /// Throws InputError unless it is a polynomial in this symbol alone, or a constant.
  Polynomial to_polynomial(std::string_view symbol) const;
  /// The powers of a symbol, rising, each with its coefficient if that is not zero. Throws
  /// InputError if the denominator holds the symbol.
  std::vector<std::pair<long, RationalFunction>> coefficients(std::string_view symbol) const;

  RationalFunction derivative(std::string_view symbol, long order = 1) const;
  /// Replaces these symbols all at once. Throws InputError where the denominator becomes zero.
  RationalFunction substitute(const std::map<std::string, RationalFunction>& values) const;
  /// The value at a point that gives each symbol a number. Throws InputError at a pole.
  Rational at(const std::map<std::string, Rational>& point) const;

  std::size_t hash() const;
  /// About how much memory it holds.
  std::size_t bytes() const;
  const Parts& parts() const { return *parts_; }

  friend bool operator==(const RationalFunction& a, const RationalFunction& b);

 private:
  std::shared_ptr<const Parts> parts_;
};

RationalFunction operator-(const RationalFunction& a);
RationalFunction operator+(const RationalFunction& a, const RationalFunction& b);
RationalFunction operator-(const RationalFunction& a, const RationalFunction& b);
RationalFunction operator*(const RationalFunction& a, const RationalFunction& b);
RationalFunction operator/(const RationalFunction& a, const RationalFunction& b);
/// With 0^0 = 1.
RationalFunction power(const RationalFunction& base, const Integer& exponent);
/// The greatest common divisor of the two numerators.
RationalFunction common_factor(const RationalFunction& a, const RationalFunction& b);

/// Negative, zero or positive, in a fixed order that says nothing about size.
int compare_parts(const RationalFunction& a, const RationalFunction& b);

}  // namespace exacta

template <>
struct std::hash<exacta::RationalFunction> {
  std::size_t operator()(const exacta::RationalFunction& f) const { return f.hash(); }
};
