// The answers to one question about a chain, from the states that have been solved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "exacta/model/chain_graph.hpp"
#include "exacta/solve/chain/state_values.hpp"
#include "exacta/solve/chain/symbolic/system.hpp"

namespace exacta::model {

class Answers {
 public:
  bool is_empty() const { return solves_.empty(); }
  bool has(State state) const { return state < places_.size() && places_[state].solve != none; }
  Expectation operator[](State state) const {
    return solves_[places_[state].solve][places_[state].state];
  }
  /// The known answers for a region's states, or for its final ones, and 0 for the others.
  solve::StateValues within(const Region& region) const { return copy(region, false); }
  solve::StateValues at_ends(const Region& region) const { return copy(region, true); }
  void add(const Region& region, solve::StateValues values);
  std::size_t bytes() const { return 256 + value_bytes_ + sizeof(Place) * places_.size(); }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  struct Place {
    std::uint32_t solve = none;
    State state = 0;
  };
  solve::StateValues copy(const Region& region, bool only_ends) const;

  std::vector<Place> places_;
  std::vector<solve::StateValues> solves_;
  std::size_t value_bytes_ = 0;
};

/// The same for a question with symbols.
class SymbolicAnswers {
 public:
  std::optional<RationalFunction> find(State state) const;
  void add(const Region& region, solve::SymbolicValues values);
  std::size_t bytes() const;

 private:
  /// A solve, and the state's number in it.
  std::unordered_map<State, std::pair<std::size_t, State>> places_;
  std::vector<solve::SymbolicValues> solves_;
  std::size_t value_bytes_ = 256;
};

}  // namespace exacta::model
