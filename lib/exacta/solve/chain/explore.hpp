// Builds the chain of all positions that a game's rule can reach from a start.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/chain.hpp"
#include "exacta/solve/chain/state_index.hpp"

namespace exacta::solve {

template <class Position, class Hash = std::hash<Position>>
struct Explored {
  Chain chain;
  /// The start is state 0.
  StateIndex<Position, Hash> states;
};

/// Calls rule(position, move) once for each reachable position, breadth first. The rule calls
/// move(next, weight) for each way to go on, and not at all where the game is over. Weights are
/// relative: unsigned integers, or Rationals with `explore<RationalMove>`.
/// Throws LimitError past `max_states`.
template <class MoveType = Move, class Position, class Rule, class Hash = std::hash<Position>>
Explored<Position, Hash> explore(const Position& start, const Rule& rule, std::size_t max_states,
                                 Hash /*hash*/ = {}) {
  Explored<Position, Hash> result;
  result.states.number(start);
  Progress progress("listing states", 0);
  std::vector<MoveType> moves;
  const auto move = [&](const Position& next, const decltype(MoveType::weight)& weight) {
    if (weight != 0) moves.push_back({result.states.number(next), weight});
  };
  for (State state = 0; state < result.states.size(); ++state) {
    moves.clear();
    rule(Position(result.states[state]), move);
    result.chain.add_state(moves);
    if (result.states.size() > max_states) {
      throw LimitError("the game has more than " + std::to_string(max_states) + " states");
    }
    progress.advance();
  }
  return result;
}

}  // namespace exacta::solve
