// Closed forms in harmonic numbers, sums, powers of n and Lucas sequences, and algebraic generating
// functions. They are searched for in the terms, where those are too few for a recurrence or have
// none, and they replace a recurrence that was found.
#pragma once

#include <optional>
#include <string>

#include "exacta/guess/formula/expression.hpp"
#include "exacta/guess/judge/selection.hpp"

namespace exacta::guess {

/// Rational functions times harmonic numbers and their products.
void search_harmonic(Selection& selection);
/// Powers such as (n + 1)^n, times a hypergeometric term and plus a rational function.
void search_powers(Selection& selection);
/// Quotients of sums of exponentials, or of Lucas sequences.
void search_quotients(Selection& selection);
/// The coefficients of a root of a polynomial in x and A. They are offered as their recurrence.
void search_algebraic(Selection& selection);

/// A recurrence with polynomial coefficients, solved in hypergeometric terms, harmonic numbers and
/// sums. Nothing unless it splits into factors of order 1.
std::optional<symbolic::Definitions> in_nested_sums(const Formula& formula);
/// Fractions whose numerators and denominators each have a formula, as one quotient.
std::optional<symbolic::Definitions> as_one_quotient(const Formula& formula);
/// What such a form is, in words.
std::string summary_of(Kind kind, const symbolic::Expression& body);

struct AlgebraicFunction {
  /// If it is solved, the function in x with a square root. Otherwise a polynomial in x and A that
  /// is 0 at it.
  symbolic::Expression expression;
  bool is_solved;
};
/// For a recurrence with polynomial coefficients.
std::optional<AlgebraicFunction> algebraic_generating_function(const Formula& formula);

}  // namespace exacta::guess
