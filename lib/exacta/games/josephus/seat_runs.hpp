// Internal. Shares the seats of a circle among the cores.
#pragma once

#include <algorithm>
#include <cstddef>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"

namespace exacta::josephus::detail {

/// Calls body(begin, end) on runs that cover the seats, each long enough to be worth a thread when
/// a seat costs about `words` word operations.
template <class Body>
void for_seat_runs(std::size_t seats, double words, const Body& body) {
  const auto run = static_cast<std::size_t>(1 + 3e5 / (words + 10));
  parallel_for((seats + run - 1) / run, [&](std::size_t i) {
    throw_if_cancelled();
    body(i * run, std::min(seats, (i + 1) * run));
  });
}

}  // namespace exacta::josephus::detail
