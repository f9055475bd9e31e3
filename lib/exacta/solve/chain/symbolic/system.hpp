// Solves x = c + Ax for a sparse matrix of rational functions, one component after another.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "exacta/solve/chain/symbolic/chain.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::solve {

namespace symbolic {
class SystemSolver;
struct ComponentValues;
}  // namespace symbolic

/// The values that were wanted, and as many of those that they depend on as there was room for.
class SymbolicValues {
 public:
  explicit SymbolicValues(std::size_t states) : slots_(states) {}

  bool has(State state) const { return slots_[state].value || slots_[state].component; }
  /// A value that was not wanted may take work, and is for one thread at a time.
  RationalFunction operator[](State state) const;
  std::size_t bytes() const { return bytes_ + sizeof(Slot) * slots_.size(); }

 private:
  friend class symbolic::SystemSolver;
  struct Slot {
    std::optional<RationalFunction> value;
    /// Or where to get it.
    std::shared_ptr<const symbolic::ComponentValues> component;
    State place = 0;
  };
  std::vector<Slot> slots_;
  std::size_t bytes_ = 0;
};

/// The value of a state, where that is known already. It is asked only about states that matter.
using KnownValues = std::function<std::optional<RationalFunction>(State)>;

namespace symbolic {

struct System {
  const SymbolicChain& matrix;
  /// The c of a state that is not known. Several threads may ask at once.
  std::function<RationalFunction(State)> constant;
  /// It must leave no set of states that play cannot leave.
  KnownValues known;
  /// For each component. Past one that is below the limit, OverBudget is thrown.
  double budget = max_symbolic_work;
};

SymbolicValues solve_system(const System& system, std::span<const State> wanted);

}  // namespace symbolic
}  // namespace exacta::solve
