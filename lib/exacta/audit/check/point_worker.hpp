// One thread's part of a RangeCheck.
#pragma once

#include <memory>
#include <optional>

#include "exacta/audit/check/range_check.hpp"
#include "exacta/sweep/replay.hpp"

namespace exacta::audit {

/// A worker for sweep::Walk.
class PointWorker {
 public:
  /// Null for most points that hold, as they are only counted.
  using Result = std::unique_ptr<PointResult>;

  PointWorker(const lang::Setup& setup, const RangeCheck& check, std::optional<Shift> shift);

  lang::Session& session() { return session_; }
  sweep::Points points() const { return points_; }
  /// A limit or a missing answer is a result. Other errors pass through.
  std::size_t evaluate(const sweep::Point& point, Result& result);

 private:
  PointResult result_at(const sweep::Point& point);
  PointResult check_shifted(std::span<const lang::Value> point) const;

  lang::Session session_;
  sweep::Points points_;
  PointCheck check_;
  std::optional<Shift> shift_;
  sweep::Replay replay_;
};

}  // namespace exacta::audit
