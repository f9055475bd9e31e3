// Finds rational functions w for which the score w . features(state) has one given drift in every
// state that is not final, whatever values the symbols have.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "exacta/solve/chain/symbolic/chain.hpp"

namespace exacta::solve {

/// States times features.
inline constexpr std::size_t max_symbolic_feature_cells = 2'000'000;

/// As `Martingale`. For drift 0, the weights are polynomials with no common factor.
struct SymbolicMartingale {
  std::optional<std::vector<RationalFunction>> weights;
  std::vector<std::size_t> free;
  std::vector<State> conflict;
};

/// features[k] has the value of feature k in each state. The weights are checked by computing the
/// drift of their score in every state.
SymbolicMartingale find_martingale(const SymbolicChain& chain,
                                   const std::vector<std::vector<RationalFunction>>& features,
                                   const RationalFunction& drift);

}  // namespace exacta::solve
