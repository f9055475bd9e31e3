#include "exacta/games/josephus/fixed_step.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/games/josephus/laps.hpp"
#include "exacta/games/josephus/step_law.hpp"

namespace exacta::josephus {
namespace {

/// The limits of `winner`, as its header states them.
constexpr std::size_t word_bits = 62;
constexpr double max_word_laps = 5e9;
constexpr double max_lap_digits = 3.1e11;
constexpr double digits_of_overhead = 300;
constexpr unsigned long long_step = 100'000;
constexpr std::size_t max_digits_for_long_step = 1000;

/// The winner's place among n players, counted from 0. One more player moves it on by the step
/// modulo the new size.
std::uint64_t winning_place(std::uint64_t n, const Integer& step, Progress& progress) {
  constexpr std::uint64_t sizes_a_round = 1U << 20U;
  std::uint64_t place = 0;
  const auto add_player = [&place](std::uint64_t shift, std::uint64_t size) {
    place = std::min(place + shift, place + shift - size);
  };
  const bool is_word = step.fits_ulong_p();
  const std::uint64_t word = step.get_ui();
  for (std::uint64_t size = 2; size <= n; progress.advance(sizes_a_round)) {
    const std::uint64_t last = std::min(n, size + sizes_a_round - 1);
    // One pass over a long step serves two sizes. The limit keeps their product within a word.
    for (; !is_word && size < last; size += 2) {
      const std::uint64_t rest = mpz_fdiv_ui(step.get_mpz_t(), size * (size + 1));
      add_player(rest % size, size);
      add_player(rest % (size + 1), size + 1);
    }
    for (; size <= last; ++size) {
      add_player(is_word ? word % size : mpz_fdiv_ui(step.get_mpz_t(), size), size);
    }
  }
  return place;
}

/// About how often the winner's place wraps: with each player up to `step`, and then each time the
/// circle grows by the factor step / (step - 1).
double lap_count(const Integer& n, const Integer& step) {
  if (bit_length(std::min(n, step)) > word_bits) return HUGE_VAL;
  if (n <= step) return n.get_d();
  return step.get_d() * (1 + (log2_of(n) - log2_of(step)) * std::numbers::ln2);
}

void require_within_limit(const Integer& n, const Integer& step, double laps) {
  const Integer& larger = std::max(n, step);
  const bool fits_word = bit_length(larger) <= word_bits;
  const double digits = std::floor(log2_of(larger) * std::log10(2.0)) + 1;
  if (fits_word ? laps > max_word_laps : laps * (digits + digits_of_overhead) > max_lap_digits) {
    throw LimitError("n and step are past the limit together: one of them must be smaller");
  }
  if (step >= long_step && n >= power(10, max_digits_for_long_step)) {
    throw LimitError("n is past the limit of 1,000 digits for a step of 10^5 or more");
  }
}

}  // namespace

Integer winner(const Integer& n, const Integer& step) {
  require_players(n, n);
  require_step(step);
  if (step == 1) return n;
  const double laps = lap_count(n, step);
  require_within_limit(n, step, laps);
  Progress progress("Josephus winner", static_cast<std::uint64_t>(laps));
  const std::uint64_t place = winning_place(std::min(n, step).get_ui(), step, progress);
  if (n <= step) return place + 1;
  return step * n + 1 -
         detail::first_lap_past(step * step - place, (step - 1) * n, step.get_ui(), progress);
}

std::vector<int> order(int n, const Integer& step) {
  require_players(n, max_order);
  require_step(step, n);
  // A Fenwick tree of seats. Those past n count as taken, and no rank ever reaches them.
  const unsigned span = std::bit_ceil(static_cast<unsigned>(n));
  std::vector<unsigned> taken(span);
  for (unsigned i = 1; i < span; ++i) taken[i] = i & -i;

  std::vector<int> result;
  result.reserve(n);
  unsigned gap = 0;
  for (unsigned size = n; size > 0; --size) {
    throw_if_cancelled();
    gap = (gap + static_cast<unsigned>(mpz_fdiv_ui(step.get_mpz_t(), size)) + size - 1) % size;
    unsigned seat = 0;
    for (unsigned rank = gap, half = span / 2; half > 0; half /= 2) {
      unsigned& before = taken[seat + half];
      if (rank < before) {
        --before;
      } else {
        rank -= before;
        seat += half;
      }
    }
    result.push_back(static_cast<int>(seat) + 1);
  }
  return result;
}

}  // namespace exacta::josephus
