// Linear recurrences whose coefficients are polynomials in n.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "exacta/exact/polynomial.hpp"

namespace exacta {

/// p[0](n) a(n) + p[1](n) a(n-1) + ... + p[r](n) a(n-r) = q(n).
struct Recurrence {
  std::vector<Polynomial> p;
  Polynomial q{};

  /// The recurrence whose solutions have generating functions with this denominator.
  static Recurrence with_denominator(const Polynomial& denominator);
  /// For constant coefficients: p[0] + p[1] x + ... + p[r] x^r.
  Polynomial denominator() const;

  long order() const { return std::ssize(p) - 1; }
  /// The greatest degree in p.
  long degree() const;
  /// Whether it is homogeneous with constant coefficients.
  bool is_constant() const { return degree() == 0 && q.is_zero(); }
  /// Whether it says that the differences of its order vanish.
  bool gives_polynomials() const;
  /// How many numbers it takes to state: initial values, and coefficients up to a common factor.
  long parameters() const;

  /// The same recurrence without zeros at the ends of p, in coprime integers, and with a positive
  /// leading coefficient in p[0]. A common factor is divided out, so the result also holds the
  /// terms to the rule at that factor's roots. Nothing if every p[i] is zero.
  std::optional<Recurrence> normalised() const;

  /// What p[skipped](n) a(n - skipped) must be, given the other terms of the recurrence at n.
  Rational rest(long n, long skipped, const std::function<const Rational&(long n)>& a) const;
};

}  // namespace exacta
