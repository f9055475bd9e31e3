// A duel that grows as its states are asked for, and is solved as far as it has grown.
#pragma once

#include <cstddef>
#include <vector>

#include "exacta/model/explorer.hpp"
#include "exacta/solve/retrograde/duel_graph.hpp"

namespace exacta::model {

class Duel {
 public:
  /// Solves all that the start can reach, and returns its number. The weights of moves are not
  /// read. Past the limits it throws LimitError, or CacheFull if the duel held other states before.
  /// Whatever it throws, the duel is of no further use.
  State solve_from(Rules& rules, PackedState start, std::size_t held_bytes = 0);

  solve::Outcome outcome(State state) const { return graph_.outcome(state); }
  /// The options that win soonest, lose latest or keep a tie.
  std::vector<State> best_options(State state) const;
  PackedState packed(State state) const { return space_.table()[state]; }

  /// About how much memory it holds.
  std::size_t bytes() const {
    return 1024 + space_.bytes() + 24 * graph_.size() + 4 * graph_.move_count();
  }

 private:
  StateSpace space_;
  solve::DuelGraph graph_;
};

}  // namespace exacta::model
