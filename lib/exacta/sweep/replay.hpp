// A recursion such as a(n) = a(n - 1) + n is shallow when the points come in order, because a(n -
// 1) is remembered. A Session that has skipped points may find it too deep. It then evaluates the
// points that it skipped, so neither more threads nor a resumed table fail where one pass would
// not.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "exacta/base/context.hpp"
#include "exacta/base/stack.hpp"
#include "exacta/sweep/points.hpp"

namespace exacta::sweep {

/// For one formula in one Session.
class Replay {
 public:
  /// The points must be at their start, and belong to that Session.
  explicit Replay(Points points) : earlier_(std::move(points)) {}

  /// `formula(point)`, for the point that has this position.
  template <class Formula>
  auto evaluate(std::span<const lang::Value> point, std::uint64_t position,
                const Formula& formula) {
    if (position > evaluated_) {
      try {
        return formula(point);
      } catch (const DepthError&) {
        evaluate_skipped(position, formula);
      }
    }
    evaluated_ = std::max(evaluated_, position + 1);
    return formula(point);
  }

 private:
  template <class Formula>
  void evaluate_skipped(std::uint64_t end, const Formula& formula) {
    while (listed_ < end) {
      throw_if_cancelled();
      const lang::List* point = earlier_.next();
      if (point == nullptr) return;
      if (listed_++ < evaluated_) continue;
      try {
        formula(std::span<const lang::Value>(*point));
      } catch (const Error&) {
        // The thread that was given this point reports it.
      }
    }
  }

  Points earlier_;
  /// How many points `earlier_` has given.
  std::uint64_t listed_ = 0;
  /// The Session has evaluated every point before this position.
  std::uint64_t evaluated_ = 0;
};

}  // namespace exacta::sweep
