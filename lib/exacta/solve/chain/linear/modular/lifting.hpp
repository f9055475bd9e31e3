// Dixon's p-adic lifting: one sparse solve modulo p for each digit of the solution in base p,
// until the digits spell fractions that pass substitution. Conditioning plays no part.
// Each core lifts modulo a prime of its own, and the Chinese remainder theorem joins their digits.
#pragma once

#include <cstddef>
#include <vector>

#include "exacta/solve/chain/linear/block.hpp"
#include "exacta/solve/chain/linear/modular/pattern.hpp"

namespace exacta::solve::linear {

/// How many primes repay their factorisations and their memory, on this context's cores.
std::size_t primes_worth_using(const FillPattern& pattern);

Solution solve_by_lifting(const Block& block, const FillPattern& pattern,
                          const std::vector<Integer>& right, std::size_t primes);

}  // namespace exacta::solve::linear
