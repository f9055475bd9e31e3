// Factors of rational functions, in an order and with signs that do not depend on FLINT's version.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "exacta/exact/symbolic/rational_function.hpp"

namespace exacta {

/// constant * the product of factor^exponent.
struct Factors {
  Rational constant = 1;
  /// Polynomials with coprime integer coefficients, simpler ones first. In each, the first of
  /// `rising_terms` is positive, as in 1 - p. Those of a denominator have negative exponents.
  std::vector<std::pair<RationalFunction, long>> powers;
};

/// The terms of the numerator by rising degree, and within a degree in the order of a dictionary:
/// 1, a, b, a^2, a*b, b^2.
std::vector<RationalFunction::Term> rising_terms(const RationalFunction& f);

/// The symbols that divide f, and one square-free polynomial for each exponent. It takes only
/// greatest common divisors. f must not be zero.
Factors square_free_factors(const RationalFunction& f);

/// The largest square-free polynomial that may be split.
struct FactorLimit {
  long degree_in_one_symbol;
  long degree_in_several;
  std::size_t terms;
  std::size_t coefficient_bits;

  bool admits(const RationalFunction& polynomial) const;
};

/// Splits each of the factors that the limit admits into irreducible ones, and keeps the others.
Factors split_factors(const Factors& square_free, const FactorLimit& limit);

}  // namespace exacta
