// Answers about a fixed number of moves of a chain with symbols.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "exacta/solve/chain/symbolic/chain.hpp"

namespace exacta::solve {

/// The law of play from one start, where a final state stays put. A later time goes on from the
/// last.
class SymbolicLaw {
 public:
  explicit SymbolicLaw(State start) : start_(start) { restart(); }

  /// The chain must have the states within so many moves of the start. It may grow between calls.
  /// Throws LimitError as soon as it is clear that this would take too long.
  const std::map<State, RationalFunction>& after(const SymbolicChain& chain, std::size_t moves);
  RationalFunction ends_by(const SymbolicChain& chain, std::size_t moves);
  std::size_t bytes() const;

 private:
  void restart();

  State start_;
  std::size_t time_ = 0;
  std::map<State, RationalFunction> law_;
  /// The work that the law has taken, which counts towards the limit of a later time.
  double work_ = 0;
};

/// The expected change of a score in one move from a state, and 0 in a final state.
RationalFunction drift(const SymbolicChain& chain, State state,
                       std::span<const RationalFunction> scores);

/// The distinct drifts over the states that are not final: numbers in increasing order, and then
/// formulas in a fixed order. Scores that share a denominator are quicker to give without it.
std::vector<RationalFunction> drifts(const SymbolicChain& chain,
                                     std::span<const RationalFunction> scores,
                                     const RationalFunction& denominator = RationalFunction(1));

}  // namespace exacta::solve
