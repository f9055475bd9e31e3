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

/// The sum of a(n) x^n, for constant coefficients.
Expression generating_function(const Formula& formula);

}  // namespace exacta::guess::symbolic
