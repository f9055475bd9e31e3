#include "exacta/sweep/pacing.hpp"

#include <algorithm>
#include <utility>

#include "exacta/sweep/batch.hpp"

namespace exacta::sweep {
namespace {

/// A thread and its Session take about this long to start and to end.
constexpr double thread_seconds = 200e-6;
/// Fewer points or a quicker jump tells more of the processor's caches than of the formula.
constexpr std::uint64_t least_telling_points = 64;
constexpr double least_telling_jump_seconds = 20e-6;
/// Where two threads each repeat this share of the other's work, they save a sixth of the time, for
/// twice the memory.
constexpr double most_repeated_share = 2.0 / 3;
constexpr int enough_costly_jumps = 8;

}  // namespace

void StartUpCost::add(std::uint64_t points, double seconds) {
  if (points == 0) return;
  all_ = {all_.points + points, all_.seconds + seconds};
  before_last_ = std::exchange(last_, {points, seconds});
  if (seconds >= slowest_.seconds) slowest_ = last_;
}

bool StartUpCost::is_repaid_by(std::uint64_t left) const {
  // The mean suits costs that go up and down, and the last steps suit costs that grow.
  const Step others{all_.points - slowest_.points, all_.seconds - slowest_.seconds};
  const double pace = std::max(others.pace(), std::min(last_.pace(), before_last_.pace()));
  return pace * static_cast<double>(left == 0 ? all_.points : left) >
         std::max(slowest_.seconds, thread_seconds);
}

void SkippingCost::add_jump(std::uint64_t gap, double seconds) {
  const double pace = std::min(last_pace_, pace_before_);
  if (gap < least_telling_points || pace == 0) return;
  // More threads leave longer gaps, but each still does only one batch of its own after a gap.
  const double own_work = pace * static_cast<double>(std::min(gap, largest_batch));
  const bool costly =
      seconds > std::max(least_telling_jump_seconds, most_repeated_share * own_work);
  costly_jumps_ = std::max(0, costly_jumps_ + (costly ? 1 : -1));
}

void SkippingCost::add_run(std::uint64_t points, double seconds) {
  if (points < least_telling_points) return;
  pace_before_ = std::exchange(last_pace_, seconds / static_cast<double>(points));
}

bool SkippingCost::is_too_high() const { return costly_jumps_ >= enough_costly_jumps; }

}  // namespace exacta::sweep
