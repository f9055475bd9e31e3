// An algebraic number as a root of a polynomial, and the forms that follow from that polynomial.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exacta/exact/algebraic/algebraic.hpp"
#include "exacta/exact/polynomial.hpp"

namespace exacta {

/// With coprime integer coefficients, the leading one positive. Throws LimitError where a step
/// would have to factor a polynomial of degree over 256, or a very long one.
Polynomial minimal_polynomial(const Algebraic& x);

/// x in the language, as sums of square roots, which may be nested, or as one root of a rational.
/// Throws NoAnswerError if it has no such form, and LimitError for nested roots of degree over 16.
std::string radical_text(const Algebraic& x);

/// A continued fraction that repeats. The integer part is always among the first terms.
struct PeriodicFraction {
  std::vector<Integer> first;
  std::vector<Integer> period;
};

/// Nothing unless x has degree 2. Throws LimitError past a million terms.
std::optional<PeriodicFraction> periodic_continued_fraction(const Algebraic& x);

}  // namespace exacta
