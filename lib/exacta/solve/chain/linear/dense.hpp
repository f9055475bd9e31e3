// Solves a small block through its inverse, at a cost that is linear in the length of the right
// side. A game of many stages, each with a few cycles, has right sides far longer than its
// determinants.
#pragma once

#include <vector>

#include "exacta/solve/chain/linear/block.hpp"

namespace exacta::solve::linear {

/// Whether that costs less than lifting, which is quadratic in the length of the right side.
bool suits_dense(const Block& block, const std::vector<Integer>& right);

Solution solve_dense(const Block& block, const std::vector<Integer>& right);

}  // namespace exacta::solve::linear
