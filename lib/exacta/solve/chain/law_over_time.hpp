// The law of play from one start after any number of moves. It keeps its work, so that a sweep
// over the number of moves costs about one pass, in any order and in bounded memory.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "exacta/solve/chain/checkpoints.hpp"
#include "exacta/solve/chain/moving_law.hpp"

namespace exacta::solve {

/// Each call takes the same chain, which may have grown: it must have every state within `moves`
/// moves of the start. A call throws LimitError as soon as it is clear that it would take too long.
/// Whether it does never depends on earlier calls.
class LawOverTime {
 public:
  /// Besides the current law, it keeps at most `spare_bytes` of earlier ones.
  explicit LawOverTime(State start, std::size_t spare_bytes = 128'000'000)
      : start_(start), spare_bytes_(spare_bytes) {}

  /// The chance that play is over after at most so many moves.
  Rational ends_by(const Chain& chain, std::size_t moves);
  SparseLaw after(const Chain& chain, std::size_t moves);
  /// The expected score after so many moves, given a score for each state.
  Rational mean_after(const Chain& chain, std::size_t moves, const std::vector<Rational>& scores);

  std::size_t bytes() const;
  /// How many moves it has followed in all.
  std::size_t steps_taken() const { return steps_taken_; }

 private:
  const MovingLaw& move_to(const Chain& chain, std::size_t moves);
  /// Goes on from the latest law that is at hand and not past `moves`.
  void follow(const Chain& chain, std::size_t moves);
  void resume_before(const Chain& chain, std::size_t moves);
  /// Counts a move that no call had made, and refuses if the moves still ahead are too many.
  void charge(const Chain& chain, double cost, std::size_t moves);
  void forget();

  State start_;
  std::size_t spare_bytes_;
  std::size_t steps_taken_ = 0;
  std::optional<MovingLaw> law_;
  MovingLaw::Scratch scratch_;

  /// The most moves that have been followed, and the work of one pass over them.
  std::size_t furthest_ = 0;
  double work_ = 0;
  /// No move so far would have refused a call for up to this many moves.
  double surely_allowed_ = HUGE_VAL;
  /// The components of the chain, found when a call nears the limit.
  std::vector<std::size_t> component_of_;

  /// The chance of being over after 0, 1, 2, ... moves, as numerator and denominator.
  std::vector<std::pair<Integer, Integer>> endings_;
  std::size_t ending_bytes_ = 0;
  /// None are kept until a call goes back in time.
  std::optional<Checkpoints> checkpoints_;
};

}  // namespace exacta::solve
