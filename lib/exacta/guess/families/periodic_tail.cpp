#include "exacta/guess/families/periodic_tail.hpp"

#include <algorithm>
#include <vector>

#include "exacta/base/context.hpp"

namespace exacta::guess {
namespace {

constexpr long most_tail_v = 9;
/// With u above 1 each period is tried in turn, so those searches are the smaller.
constexpr long most_tail_u = 3;
constexpr long most_order_by_residue = 500;

/// For each lag, how many of the last values equal the one that far before them. This is the
/// Z-algorithm on the reversed values, and takes linear time.
std::vector<long> repeats_at_end(const Words& values) {
  const long size = std::ssize(values);
  const auto from_end = [&](long i) { return values[size - 1 - i]; };
  std::vector<long> repeats(size);
  for (long lag = 1, left = 0, right = 0; lag < size; ++lag) {
    long& count = repeats[lag];
    if (lag < right) count = std::min(right - lag, repeats[lag - left]);
    while (lag + count < size && from_end(count) == from_end(lag + count)) ++count;
    if (lag + count > right) {
      left = lag;
      right = lag + count;
    }
  }
  return repeats;
}

}  // namespace

Polynomial PeriodicTail::annihilator() const {
  return Polynomial::one_minus_power(period).to_the(u) * Polynomial::one_minus_power(1).to_the(v);
}

std::optional<PeriodicTail> periodic_tail(std::span<const Word> values, nmod_t mod,
                                          long least_predicted) {
  std::optional<PeriodicTail> best;
  const auto is_lower = [&](const PeriodicTail& tail) {
    return tail.order() <= max_order && (!best || tail.order() < best->order());
  };
  const auto consider = [&](PeriodicTail tail, long predicted) {
    tail.start = std::ssize(values) - predicted - tail.order();
    if (is_lower(tail) && predicted >= std::max(least_predicted, tail.order())) best = tail;
  };
  Words differences(values.begin(), values.end());
  for (long v = 0; v <= most_tail_v; ++v) {
    throw_if_cancelled();
    const std::vector<long> repeats = repeats_at_end(differences);
    for (long period = 1; period < std::ssize(repeats); ++period) {
      consider({period, 1, v}, repeats[period]);
    }
    take_differences(differences, 1, mod);
  }
  for (long u = 2; u <= most_tail_u; ++u) {
    for (PeriodicTail tail{2, u, 0}; tail.order() <= most_order_by_residue && is_lower(tail);
         ++tail.period) {
      throw_if_cancelled();
      // Nearly every period fails at once, so the last value is tried alone first.
      if (tail.order() >= std::ssize(values)) break;
      if (leftovers(values.last(tail.order() + 1), tail, mod).front() != 0) continue;
      const Words left = leftovers(values, tail, mod);
      const auto miss = std::find_if(left.rbegin(), left.rend(), [](Word x) { return x != 0; });
      consider(tail, miss - left.rbegin());
    }
  }
  return best;
}

Words leftovers(std::span<const Word> values, const PeriodicTail& tail, nmod_t mod) {
  Words result(values.begin(), values.end());
  for (long i = 0; i < tail.u; ++i) take_differences(result, tail.period, mod);
  for (long i = 0; i < tail.v; ++i) take_differences(result, 1, mod);
  return result;
}

}  // namespace exacta::guess
