#include "exacta/games/tag/team.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/games/tag/rules.hpp"

namespace exacta::tag {
namespace {

/// The most bits in all the powers of team_ends_by, and in each.
constexpr double max_power_bits_in_all = 1e10;
constexpr double max_power_bits = 5e7;
/// Longer powers are not kept from one call to the next.
constexpr double most_kept_bits = 5e8;

void require_team(int n) {
  require_players(n);
  if (n <= max_team_players) return;
  throw LimitError(fmt::format("the number of players is past the limit of {}", max_team_players));
}

Integer ordered_pairs(int j) { return Integer(j) * (j - 1); }

/// The sum of term(mean wait) from j = first to last, in halves to keep the denominators short.
template <class Term>
Rational sum_over_waits(int n, int first, int last, const Term& term) {
  if (first > last) return 0;
  throw_if_cancelled();
  if (first == last) return term(ratio(ordered_pairs(n), ordered_pairs(first)));
  const int middle = first + (last - first) / 2;
  return sum_over_waits(n, first, middle, term) + sum_over_waits(n, middle + 1, last, term);
}

}  // namespace

Rational team_length(int n) {
  require_team(n);
  return sum_over_waits(n, 2, n, [](const Rational& wait) { return wait; });
}

Rational team_variance(int n) {
  require_team(n);
  return sum_over_waits(n, 2, n, [](const Rational& wait) { return Rational(wait * (wait - 1)); });
}

Rational team_ends_by(int n, int t) { return TeamEndings(n).ends_by(t); }

// By partial fractions, the chance is the sum over j = 1..n of (1 - chance of wait j)^t times
// (-1)^(j - 1) (2 j - 1) binomial(2 n - 1, n - j) / binomial(2 n - 1, n - 1). Wait n is certain, so
// its summand is 0, and the summand for j = 1 is the common denominator.
Rational TeamEndings::ends_by(int t) {
  const int n = n_;
  require_team(n);
  if (t < 0) throw InputError("t must be at least 0");
  if (t < n - 1) return 0;
  if (n <= 2) return 1;
  const double bits = 2 * std::log2(n) * t;
  if (bits > max_power_bits || bits * n > max_power_bits_in_all) {
    throw LimitError(fmt::format("{} tags among {} players are past the limit", t, n));
  }
  const auto staying = [&](int j, int tags) -> Integer {
    return power(Integer((ordered_pairs(n) - ordered_pairs(j)) / 2), tags).get_num();
  };
  std::vector<Integer> earlier = std::exchange(summands_, {});
  if (std::abs(t - time_) > t / 2) earlier.clear();
  std::vector<Integer> kept(bits * n <= most_kept_bits ? n - 1 : 0);
  Progress progress("summing the waits", n);
  Integer sum = 0;
  Integer summand;
  Integer binomial = 1;
  for (int j = n - 1; j >= 1; --j) {
    if (earlier.empty()) {
      binomial = binomial * (n + j) / (n - j);
      summand = binomial * (2 * j - 1) * staying(j, t);
    } else if (t >= time_) {
      summand = earlier[j - 1] * staying(j, t - time_);
    } else {
      mpz_divexact(summand.get_mpz_t(), earlier[j - 1].get_mpz_t(),
                   staying(j, time_ - t).get_mpz_t());
    }
    sum = summand - sum;
    if (!kept.empty()) kept[j - 1] = summand;
    progress.advance();
  }
  summands_ = std::move(kept);
  time_ = t;
  return ratio(sum, summand);
}

std::size_t TeamEndings::bytes() const {
  return summands_.empty() ? 0 : summands_.size() * (bit_length(summands_[0]) / 8 + 32);
}

// Two teams of a and b players become a + 1 and b - 1 or, as likely, a - 1 and b + 1. So each tag
// adds 2 to the expected sum of the squares of the sizes, which goes from n to n^2.
Rational opponents_length(int n) {
  require_team(n);
  return ratio(Integer(n) * n - n, 2);
}

}  // namespace exacta::tag
