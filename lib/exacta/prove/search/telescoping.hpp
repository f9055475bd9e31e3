// The algorithms of Gosper and Zeilberger. A term may also be a polynomial in harmonic numbers,
// Fibonacci numbers and the like, with hypergeometric coefficients.
#pragma once

#include <optional>
#include <vector>

#include "exacta/prove/search/regions.hpp"

namespace exacta::prove {

/// Over the range of `sum`, the terms t_i have weights with
///   w_0 t_0(k) + w_1 t_1(k) + ... = G(k + 1) - G(k) + (terms of simpler kinds).
struct Telescoper {
  std::vector<Term> weights;
  Term antidifference;
  /// What is left of t_0, where there is only one.
  Term rest;
};

/// The names of the form's sums whose terms have normal forms, the most involved first.
std::vector<std::string> sums_in(const Form& form, const Normalizer& normalizer);

/// t_i is the term of all the sums in the i-th form that have the range of the atom `sum`. The
/// weights are polynomials, and as few as can be. A single weight is 1.
std::optional<Telescoper> find_telescoper(const MainCase& sums, const std::string& sum,
                                          Checking& checking);

}  // namespace exacta::prove
