// A chain that grows as its states are asked for. The rules list each state's moves once.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/model/explorer.hpp"
#include "exacta/solve/chain/state_index.hpp"
#include "exacta/solve/chain/symbolic/chain.hpp"

namespace exacta::model {

/// Work on numbers has met a symbol, so the question needs its twin for symbols.
struct HasSymbols : InputError {
  HasSymbols() : InputError("this needs numbers, but the game holds symbols") {}
};

/// The part of a game that one question needs, as a chain of its own whose state 0 is the start.
class Region {
 public:
  explicit Region(State start) { numbers_.emplace().number(start); }
  Region(solve::Chain chain, solve::StateIndex<State> numbers)
      : chain_(std::make_shared<solve::Chain>(std::move(chain))), numbers_(std::move(numbers)) {}

  /// Throws HasSymbols if a chance holds one.
  const solve::Chain& chain() const {
    if (has_symbols_) throw HasSymbols();
    return *chain_;
  }
  /// Where its moves lead, whatever the chances are.
  const solve::Chain& shape() const { return *chain_; }
  bool has_symbols() const { return has_symbols_; }
  /// While it grows, this counts the states whose moves are not yet in the chain too.
  std::size_t size() const { return numbers_ ? numbers_->size() : size_; }
  /// A state's number in the game.
  State state(State local) const { return numbers_ ? (*numbers_)[local] : local; }
  /// The states that are final because they are goals.
  const std::vector<State>& goals() const { return goals_; }

 private:
  friend class ChainGraph;
  Region(std::shared_ptr<solve::Chain> chain, std::size_t size)
      : chain_(std::move(chain)), size_(size) {}

  std::shared_ptr<solve::Chain> chain_ = std::make_shared<solve::Chain>();
  /// A game's first region has the game's own numbers, and shares its chain with the game.
  std::optional<solve::StateIndex<State>> numbers_;
  std::size_t size_ = 0;
  std::vector<State> goals_;
  bool has_symbols_ = false;
};

/// A region that grows outwards from its start. Its chain has the states of the first `levels`
/// distances, and their moves lead to one level more.
struct Neighbourhood {
  explicit Neighbourhood(State start) : region(start) {}

  Region region;
  std::size_t levels = 0;
};

/// The states that a region takes as final, whatever their moves are.
struct Stops {
  /// Those whose answers are known. It is asked first.
  std::function<bool(State)> solved{};
  bool goals = false;
};

/// A rule may itself ask about the graph, so nothing is held by reference across a call of one.
class ChainGraph {
 public:
  State number(PackedState state, std::size_t held_bytes = 0) {
    return space_.number(state, hash_of(state), held_bytes);
  }
  PackedState packed(State state) const { return space_.table()[state]; }
  /// The final states that have been found so far.
  const std::vector<State>& finals() const { return finals_; }
  std::size_t bytes() const;
  /// All that has been listed, for every question.
  const Extent& extent() const { return space_.extent(); }

  /// All that play can reach from the start. Past the limits it throws LimitError, or CacheFull if
  /// the graph held other states before.
  Region explore(Rules& rules, State start, const Stops& stops = {});
  /// Adds the states up to `depth` moves away, with the same limits.
  void deepen(Rules& rules, Neighbourhood& near, std::size_t depth, const Stops& stops = {});
  /// A region of this game with its chances as functions, whether or not they hold symbols.
  solve::SymbolicChain with_symbols(const Region& region) const;
  /// Frees the moves and keeps the states. No search may be running.
  void drop_moves();

 private:
  class RegionSearch;

  /// What `rows_` has for a state whose moves are unknown, or are its own row of `first_`.
  static constexpr State unexplored = ~State{0};
  static constexpr State in_first = unexplored - 1;

  bool is_fresh() const { return space_.size() == 1 && rows_.empty() && !first_; }
  State row_of(State state) const { return state < rows_.size() ? rows_[state] : unexplored; }
  void set_row(State state, State row, bool is_final);
  void set_chances(const Expansion& expansion);

  StateSpace space_;
  /// The chain of the first region, and the moves of the states that were explored later.
  std::shared_ptr<const solve::Chain> first_;
  solve::Chain later_;
  /// For each state, its row in `later_`.
  std::vector<State> rows_;
  std::vector<State> finals_;
  /// Whether `first_` has all that state 0 can reach.
  bool first_is_whole_ = false;
  bool first_has_symbols_ = false;
  /// For a state whose chances hold symbols, its row in `chances_`. Its moves have the same order.
  std::unordered_map<State, State> symbolic_rows_;
  solve::SymbolicChain chances_;
};

}  // namespace exacta::model
