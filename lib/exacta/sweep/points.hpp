// The points of a walk: those of nested ranges, or any others that can be listed in order.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "exacta/lang/sweep.hpp"

namespace exacta::sweep {

/// A cursor, for one thread. A copy goes on from the same place by itself.
struct Points {
  std::vector<std::string> names;
  /// The next point, or null after the last. All points have the same number of values. The first
  /// values belong to the names, and there may be more.
  std::function<const lang::List*()> next;
  /// How many points there are, or 0 if that is not known. It may evaluate every range.
  std::function<std::uint64_t()> count;
};

/// The points of the ranges, which are evaluated in their own Session.
Points points_of(const lang::Sweep& ranges);

struct Point {
  std::span<const lang::Value> values;
  /// Its place in the order of all points, from 0.
  std::uint64_t position = 0;
  /// True of the last point of each batch. What is needed only of the last point of the walk can
  /// be dropped for all others.
  bool may_be_last = false;
};

}  // namespace exacta::sweep
