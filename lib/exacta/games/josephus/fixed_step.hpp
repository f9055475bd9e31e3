// The Josephus game when every move takes the same step.
#pragma once

#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::josephus {

inline constexpr int max_order = 20'000'000;

/// The last player left. The winner's seat wraps round the circle about L times, where L is n if
/// n <= step, and step (1 + ln(n/step)) otherwise. Throws LimitError at once unless:
/// - L <= 5*10^9, if n and step are below 2^62;
/// - L (d + 300) <= 3.1*10^11 otherwise, where the larger of them has d digits;
/// - n has at most 1,000 digits, if step >= 10^5.
Integer winner(const Integer& n, const Integer& step = 2);

/// All the players in the order they leave, so that the winner is last. O(n log n).
std::vector<int> order(int n, const Integer& step = 2);

}  // namespace exacta::josephus
