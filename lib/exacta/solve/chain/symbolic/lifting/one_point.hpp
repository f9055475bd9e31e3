// Solves a block in one variable from its value at a single point, which the solver for numbers
// finds without factorising anything.
//
// At x = (u + 1/B)/v, a solution N(x)/D(x) becomes a quotient of two polynomials in B. Where the
// base B is larger than their coefficients, those are the digits of the two numbers. The block must
// be a chain's equations at that point, which also proves that it is invertible.
#pragma once

#include <optional>
#include <vector>

#include "exacta/solve/chain/symbolic/lifting/block.hpp"

namespace exacta::solve::lifting {

/// The numerators and then their denominator, once they have passed substitution. The base grows
/// until they do. Nothing if no point is found where the block is a chain's, or if the numbers grow
/// too long for this many steps. The states must all lead to each other.
std::optional<std::vector<IntegerPolynomial>> solve_at_one_point(const PolynomialBlock& block,
                                                                 double budget);

}  // namespace exacta::solve::lifting
