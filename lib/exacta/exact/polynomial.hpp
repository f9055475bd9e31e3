// Polynomials in one variable with rational coefficients, as values over FLINT's. A negative power
// or length, and a division by zero, throw InputError.
#pragma once

#include "exacta/exact/flint.hpp"

// clang-format off
#include <flint/fmpq_poly.h>
// clang-format on

#include <utility>
#include <vector>

namespace exacta {

class Polynomial {
 public:
  Polynomial();
  /// The constant term comes first.
  explicit Polynomial(const std::vector<Rational>& coefficients);
  Polynomial(const Polynomial& other);
  Polynomial(Polynomial&& other) noexcept;
  Polynomial& operator=(Polynomial other) noexcept;
  ~Polynomial();

  /// c x^k.
  static Polynomial monomial(const Rational& c, long k = 0);
  /// slope x + constant.
  static Polynomial line(const Rational& slope, const Rational& constant);
  /// 1 - x^k.
  static Polynomial one_minus_power(long k);
  /// The polynomial of least degree with these values at first, first + step, ...
  static Polynomial through(std::vector<Rational> values, long first, long step);

  /// -1 for zero.
  long degree() const;
  bool is_zero() const { return degree() < 0; }
  Rational operator[](long k) const;
  Rational leading() const { return is_zero() ? Rational(0) : (*this)[degree()]; }
  Rational at(long x) const;
  /// p(x + k).
  Polynomial shifted(long k) const;
  Polynomial to_the(long exponent) const;
  /// The terms of degree below `length`.
  Polynomial truncated(long length) const;
  /// The first coefficients of the power series this / divisor, where divisor(0) is not 0.
  std::vector<Rational> series_over(const Polynomial& divisor, long length) const;
  /// The positive c for which this / c has coprime integer coefficients.
  Rational content() const;
  /// The irreducible factors with their exponents, by degree and then by coefficients. Each has
  /// coprime integer coefficients, the leading one positive.
  std::vector<std::pair<Polynomial, long>> factors() const;
  /// The distinct integer roots, in rising order. Zero has no factors, and is given no roots.
  std::vector<Integer> integer_roots() const;
  /// k if it is the k-th cyclotomic polynomial, and otherwise 0.
  long cyclotomic_index() const;

  friend bool operator==(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Rational& c);
  /// The quotient, without the remainder.
  friend Polynomial operator/(const Polynomial& a, const Polynomial& b);
  /// Monic, or zero.
  friend Polynomial common_factor(const Polynomial& a, const Polynomial& b);

 private:
  fmpq_poly_struct value_{};
};

}  // namespace exacta
