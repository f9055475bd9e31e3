// A chain whose rule is the `moves` of each call. It grows as states are asked for, and the
// rule runs once for each. The rule may itself ask about chains, this one included, so nothing
// here is held by reference across a call of it.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <limits>
#include <vector>

#include "exacta/catalog/user_states/states.hpp"
#include "exacta/lang/call.hpp"
#include "exacta/solve/chain/chain.hpp"
#include "exacta/solve/chain/state_index.hpp"

namespace exacta::catalog::user_chain {

using solve::State;

/// The part of a game that one question needs, as a chain of its own whose state 0 is the start.
struct Region {
  solve::Chain chain;
  /// Each state's number in the game.
  solve::StateIndex<State> states;
};

/// A region that grows outwards from its start. Its chain has the states of the first `levels`
/// distances, and their moves lead to one level more.
struct Neighbourhood {
  explicit Neighbourhood(State start) { region.states.number(start); }

  Region region;
  std::size_t levels = 0;
};

/// The states of earlier calls leave no room, so the question must be put to a new Game.
struct Crowded : std::exception {};

class Game {
 public:
  State number(const lang::Value& position);
  lang::Value position(State state) const { return positions_[state]; }
  /// The final states that have been found so far.
  const std::vector<State>& finals() const { return finals_; }
  std::size_t bytes() const;
  /// All that has been listed, for every call.
  user_states::Extent extent() const { return {positions_.size(), state_bytes_, listed_moves_}; }

  /// All that play can reach from the start. A state where `stops` holds counts as final, and one
  /// that is `depth` moves away and not final stays put. Past the limits it throws LimitError,
  /// or Crowded if the game held states before.
  Region explore(const lang::Call& call, State start, const std::function<bool(State)>& stops = {},
                 std::size_t depth = std::numeric_limits<std::size_t>::max());
  /// Adds the states up to `depth` moves away, with the same limits.
  void deepen(const lang::Call& call, Neighbourhood& near, std::size_t depth);

 private:
  static constexpr State unexplored = ~State{0};

  /// The state's row in `rows_`.
  State row_of(const lang::Call& call, State state);
  void add_row(const lang::Value& moves);
  void copy_row(State row, Region& region);
  bool is_fresh() const { return positions_.size() == 1 && rows_.size() == 0; }
  /// Throws unless the first `states` of the region are within the limits.
  void require_room(const Region& region, std::size_t states, bool was_fresh) const;

  solve::StateIndex<lang::Value, lang::ValueHash> positions_;
  /// The moves of the explored states, in the order of exploration.
  solve::Chain rows_;
  std::vector<State> row_numbers_;
  std::vector<State> finals_;
  std::size_t state_bytes_ = 0;
  std::size_t listed_moves_ = 0;
  std::vector<solve::Move> scratch_;
};

}  // namespace exacta::catalog::user_chain
