// Whether another thread pays. Each thread has its own Session, so it computes again whatever the
// others remember. These rules read the clock, and so decide only who evaluates a point.
#pragma once

#include <cstdint>

namespace exacta::sweep {

/// Judges, from the work of one thread alone, whether the points that are left will take longer
/// than a new Session needs to get going. The slowest step so far stands for that need: it is the
/// one that solved the game, or computed the constant, which later points only look up.
class StartUpCost {
 public:
  /// One step of the work, of one point or more.
  void add(std::uint64_t points, double seconds);
  /// `left` is 0 if it is not known.
  bool is_repaid_by(std::uint64_t left) const;

 private:
  struct Step {
    std::uint64_t points = 0;
    double seconds = 0;

    double pace() const { return points == 0 ? 0 : seconds / static_cast<double>(points); }
  };

  Step all_;
  Step slowest_;
  Step last_;
  Step before_last_;
};

/// Notices a thread that gains little by skipping the points of others. With a(n) = a(n - 1) + n,
/// its first point after a gap works through the whole gap.
class SkippingCost {
 public:
  /// The time for the first point after the thread has skipped `gap` points.
  void add_jump(std::uint64_t gap, double seconds);
  /// The time for points that each follow the one before.
  void add_run(std::uint64_t points, double seconds);
  bool is_too_high() const;

 private:
  /// The time for a point in the last two runs, or 0. The lesser is trusted, as a thread may have
  /// been held up in the other.
  double last_pace_ = 0;
  double pace_before_ = 0;
  /// By how many the costly jumps lead the cheap ones. One alone may be an accident of timing.
  int costly_jumps_ = 0;
};

}  // namespace exacta::sweep
