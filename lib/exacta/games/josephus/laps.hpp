// Graham, Knuth and Patashnik's sequence for the step q: D becomes ceil(D q / (q - 1)) with each
// lap of the circle. The winner of n players is q n + 1 - D, for the first D above (q - 1) n.
#pragma once

#include <cstdint>

#include "exacta/base/progress.hpp"
#include "exacta/exact/numbers.hpp"

namespace exacta::josephus::detail {

/// The first D above `bound` that follows from `start`, for a step from 2 to 2^62 and a start
/// of at most its square.
Integer first_lap_past(Integer start, const Integer& bound, std::uint64_t step, Progress& progress);

}  // namespace exacta::josephus::detail
