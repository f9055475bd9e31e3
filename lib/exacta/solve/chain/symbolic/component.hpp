// The equations x_i = right_i + sum_j a_ij x_j of states that all lead to each other.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <span>
#include <vector>

#include "exacta/solve/chain/symbolic/chain.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::solve::symbolic {

/// Thrown where a component needs more than a budget that is below the limit.
struct OverBudget : std::exception {};

struct Component {
  /// A part of right_i: a short factor, such as a chance, times a value that may be long.
  struct Inflow {
    State row;
    RationalFunction factor;
    RationalFunction value;
  };

  /// The a_ij. The weight of an edge is a place among the chances.
  EdgeRows rows{};
  std::span<const RationalFunction> chances;
  std::vector<Inflow> inflows{};
  /// The states whose values are needed at once.
  std::vector<bool> needed{};
  /// The steps that each method may take.
  double budget = max_symbolic_work;

  std::size_t size() const { return needed.size(); }
};

/// The values in lowest terms, each worked out when it is asked for.
struct ComponentValues {
  /// Several threads may ask at once, but only for the states that were needed.
  std::function<RationalFunction(State)> of;
  std::size_t bytes;
};

/// By whichever of elimination and lifting is done first.
ComponentValues solve_component(const Component& component);

/// Where all chances are positive, every principal minor of I - Q is positive. So a pivot that is
/// identically 0 shows that there is no such point.
[[noreturn]] void refuse_singular();

}  // namespace exacta::solve::symbolic
