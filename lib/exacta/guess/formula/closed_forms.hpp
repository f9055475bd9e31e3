// Recurrences solved: polynomials by residue, sums of exponentials, factorials and binomials.
// Each takes a formula whose rule is a Recurrence, and gives an expression that holds from its
// start.
#pragma once

#include <optional>
#include <vector>

#include "exacta/guess/formula/expression.hpp"
#include "exacta/guess/formula/formula.hpp"

namespace exacta::guess::symbolic {

/// Powers and factorials of n are written only if the formula starts this near 0.
inline constexpr long farthest_start = 1000;

struct QuasiPolynomial {
  long period;
  long degree;
};

/// For constant coefficients: the period and degree, if every root is a root of unity.
std::optional<QuasiPolynomial> as_quasi_polynomial(const Recurrence& recurrence);
Expression by_residue_classes(const Formula& formula, QuasiPolynomial shape);

struct Exponentials {
  Expression expression;
  bool has_square_roots;
};

/// For constant coefficients, if every root is rational or quadratic.
std::optional<Exponentials> sum_of_exponentials(const Formula& formula);

/// For a(n) = r(n) a(n-1): some ways to write it as z^n times a rational function times factorials
/// (k n + c)!. None if it is not such a term.
std::vector<Expression> forms_in_factorials(const Formula& formula);

/// base^n times the product of (k n)!^exponent. Hypergeometric terms that differ by a rational
/// function have the same kernel.
struct Kernel {
  Rational base = 1;
  /// The exponent for each k. None is 0.
  std::map<long, long> factorials{};

  bool operator==(const Kernel&) const = default;
  /// Multiplies by other^exponent.
  Kernel& times(const Kernel& other, long exponent = 1);
  /// For n >= 0, if it has a factorial.
  Rational at(long n) const;
};

/// kernel(n) top(n) / bottom(n).
struct HypergeometricTerm {
  Kernel kernel;
  Polynomial top;
  Polynomial bottom;
};

/// A term with t(n)/t(n-1) = top(n)/bottom(n), if factorials can express one.
std::optional<HypergeometricTerm> term_with_ratio(const Polynomial& top, const Polynomial& bottom);
/// Some ways to write it, the plainest last. Each holds from some small n on.
std::vector<Expression> forms_in_factorials(const HypergeometricTerm& term);

/// The sum of a(n) x^n, for constant coefficients.
Expression generating_function(const Formula& formula);

}  // namespace exacta::guess::symbolic
