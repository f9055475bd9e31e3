// Solves a chain's components level by level, those of one level on all cores.
#pragma once

#include <cstddef>
#include <functional>

#include "exacta/solve/chain/linear/equations.hpp"

namespace exacta::solve::linear {

/// Which values the caller needs.
struct Keep {
  /// If it is empty, all are.
  std::function<bool(State)> is_wanted;
  /// Past this, the others are dropped once no equation still needs them.
  std::size_t spare_bytes = 0;
};

/// `values` are those of the equations. Closed components keep theirs, but for the final states of
/// a transposed system.
void solve_levels(const Equations& equations, StateValues& values, const Keep& keep);

}  // namespace exacta::solve::linear
