// Earlier laws of one play, kept in bounded memory so that going back in time is cheap.
#pragma once

#include <cstddef>
#include <map>

#include "exacta/solve/chain/moving_law.hpp"

namespace exacta::solve {

/// Laws at even spacing serve times in any order; the spacing doubles whenever they fill their
/// room. Laws 1, 2, 4, ... moves before the last goal serve a falling sweep, which then costs about
/// log2(spacing)/2 passes.
class Checkpoints {
 public:
  explicit Checkpoints(std::size_t room) : room_(room) {}

  /// Keeps a copy if it is one of those, for a law on its way to `goal` moves.
  void offer(const MovingLaw& law, std::size_t goal);
  /// The latest law of at most so many moves, or null.
  const MovingLaw* latest(std::size_t moves) const;
  std::size_t bytes() const { return spaced_.bytes + near_.bytes; }

 private:
  struct Laws {
    std::map<std::size_t, MovingLaw> by_moves;
    std::size_t bytes = 0;

    void add(const MovingLaw& law);
    template <class Test>
    void drop_if(const Test& is_dropped);
  };

  std::size_t room_;
  std::size_t spacing_ = 1;
  Laws spaced_;
  Laws near_;
};

}  // namespace exacta::solve
