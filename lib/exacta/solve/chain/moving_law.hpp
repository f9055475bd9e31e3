// The law of a chain's state, one move at a time.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "exacta/solve/chain/chain.hpp"

namespace exacta::solve {

/// The states that have a chance, each with that chance.
using SparseLaw = std::vector<std::pair<State, Rational>>;

/// Chances over one denominator, for the states that play can be in after `moves()` moves.
/// A final state stays put. The chain must have every state that play has reached.
class MovingLaw {
 public:
  MovingLaw(const Chain& chain, State start);

  std::size_t moves() const { return moves_; }
  bool is_over() const { return live_.empty(); }
  /// The states still in play.
  std::vector<State> live_states() const;
  /// In the order of the states.
  SparseLaw chances() const;
  /// The expected score, given one for each state.
  Rational mean(const std::vector<Rational>& scores) const;
  /// The chance that play is over is ended() / denominator(), not in lowest terms.
  const Integer& ended() const { return ended_; }
  const Integer& denominator() const { return denominator_; }
  std::size_t bytes() const;

  /// Space that `step` reuses, and that holds nothing between steps. A copy of a law needs none.
  struct Scratch {
    std::vector<Integer> arriving;
    std::vector<State> reached;
  };
  /// Makes one move, and returns about how many word operations it took.
  double step(const Chain& chain, Scratch& scratch);

 private:
  struct Share {
    State state;
    Integer mass;
  };
  Integer common_total(const Chain& chain) const;

  std::vector<Share> live_;
  std::vector<Share> finals_;
  Integer ended_ = 0;
  Integer denominator_ = 1;
  std::size_t moves_ = 0;
};

}  // namespace exacta::solve
