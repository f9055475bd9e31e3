// Checks something at each of many points, on all cores, and adds up what happened.
// A check may stop early only after 1, 3, 7, 15, ... points, so the result never depends on the
// number of cores.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "exacta/audit/check/check_result.hpp"
#include "exacta/sweep/points.hpp"

namespace exacta::audit {

struct CheckOptions {
  /// How many points of each OutcomeCount to keep: at least one.
  std::size_t kept = 10;
  /// Receives the result so far wherever the check could stop, on one thread at a time.
  std::function<void(const CheckResult&)> on_batch{};
};

/// Checks a point. `moved` is the same point after the shift, and is empty if there is none.
using PointCheck = std::function<PointResult(std::span<const lang::Value> point,
                                             std::span<const lang::Value> moved)>;

struct RangeCheck {
  lang::Setup setup;
  /// The text that the point checks compile.
  lang::Source formula;
  // Both are called once for each thread's Session, in this order.
  std::function<sweep::Points(lang::Session&)> points;
  std::function<PointCheck(lang::Session&, const std::vector<std::string>& names)> point_check;
  /// Whether the result at a point may depend on which values the Session remembers.
  bool needs_one_session = false;
};

/// Whether definitions may come before the formula's last statement.
bool has_definitions(const lang::Source& formula);

/// Checks every point, and if some fail, looks for a shift. An InputError or a SelfCheckError at a
/// point is thrown with the point's name: that of the first such point.
CheckResult check_points(const RangeCheck& check, const CheckOptions& options);

}  // namespace exacta::audit
