// Consecutive points of a walk, with room for their results.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "exacta/sweep/points.hpp"

namespace exacta::sweep {

inline constexpr std::uint64_t largest_batch = 512;

struct Batch {
  Point point(std::size_t index) const {
    return {std::span(values).subspan(index * width, width), first + index, index + 1 == size};
  }

  // These are fixed once the batch is in the queue.
  /// The position of its first point.
  std::uint64_t first = 0;
  /// It has `size` points, of `width` values each.
  std::size_t size = 0;
  std::size_t width = 0;
  lang::List values;
  bool for_first_thread = false;
  /// One for each point, of a type that only the Walk knows.
  std::shared_ptr<void> results;

  /// The index of the next point to evaluate. It may run past `size`.
  std::atomic<std::size_t> claimed = 0;
  std::vector<std::atomic<bool>> finished;
  /// The memory that its large values and results hold.
  std::atomic<std::size_t> bytes = 0;

  // The queue's mutex guards these.
  std::optional<std::chrono::steady_clock::time_point> started;
  std::size_t taken = 0;
};

}  // namespace exacta::sweep
