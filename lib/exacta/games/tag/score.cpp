#include "exacta/games/tag/score.hpp"

#include <fmt/format.h>

#include <bit>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"

namespace exacta::tag {
namespace {

constexpr double max_variance_work = 2e11;
constexpr double max_remaining_bits = 2e8;

/// The map s -> (times s + plus) / over.
struct ScoreStep {
  Integer times;
  Integer plus;
  Integer over;

  ScoreStep then(const ScoreStep& next) const {
    return {next.times * times, next.times * plus + next.plus * over, next.over * over};
  }
};

/// The drift equation, solved for s(k + 1).
ScoreStep one_more_captive(const Game& game) {
  return {game.stays() + game.outcomes(), game.outcomes(), game.stays()};
}

double score_bits(const Game& game) {
  return game.n() * static_cast<double>(bit_length(one_more_captive(game).times));
}

}  // namespace

Expectation score(int k, const Rational& escape) {
  if (k < 0) throw InputError("k must be at least 0");
  if (k >= max_score_players) {
    throw LimitError(
        fmt::format("the number of players is past the limit of {}", max_score_players));
  }
  const Game game(k + 1, escape);
  if (k == 0) return 0;
  if (escape == 1) return std::nullopt;
  require_bits(score_bits(game), "the score");
  const ScoreStep step = one_more_captive(game);
  ScoreStep steps{1, 0, 1};
  for (unsigned bit = std::bit_floor(static_cast<unsigned>(k)); bit != 0; bit /= 2) {
    throw_if_cancelled();
    steps = steps.then(steps);
    if ((k & bit) != 0) steps = steps.then(step);
  }
  // Modulo a prime of `over`, `plus` is a power of the escape's denominator, so nothing cancels.
  return Rational(steps.plus, steps.over);
}

Expectation remaining(const Partition& state, const Rational& escape) {
  const Game game(players_of(state), escape);
  if (state.back().size == game.n()) return 0;
  const auto sizes = static_cast<double>(state.size() - 1);
  if (game.stays() > 1 && sizes * score_bits(game) > max_remaining_bits) {
    throw LimitError(
        "the scores of so many players are past the limit of 60 million digits in all");
  }
  const Expectation winner = length(game);
  if (!winner) return std::nullopt;
  Rational total = 0;
  for (const Groups groups : state) {
    total += score(groups.size - 1, escape).value() * groups.count;
  }
  return Rational(*winner - total);
}

Expectation length(const Game& game) { return score(game.n() - 1, game.escape()); }

// With y = 1 / (1 - escape) and r = 1 + y, play visits each ordered list of m groups y^(m - 1)
// times on average. Summed over all visits, a group with k captives and j = n - 1 - k players
// outside it is therefore seen y r^(j - 2) (2 r + (j - 1) y) times. That gives W, the expected sum
// of the total score over the game, and with the mean F the variance is F^2 - F - 2 W.
Expectation variance(const Game& game) {
  const int n = game.n();
  const ScoreStep step = one_more_captive(game);
  const auto words = static_cast<double>(mpz_size(step.times.get_mpz_t()));
  if (n > max_variance_players || n * score_bits(game) * words > max_variance_work) {
    throw LimitError(fmt::format(
        "the variance for {} players is past the limit: {} players, and fewer with a long escape",
        n, max_variance_players));
  }
  const Expectation mean = length(game);
  if (!mean) return std::nullopt;
  Progress progress("summing the visits", n - 1);
  // After k steps the score is held / scale.
  Integer held = 0;
  Integer scale = 1;
  Integer sum = 0;
  for (int k = 0; k < n - 1; ++k) {
    const Integer seen = 2 * step.times + (n - 2 - k) * step.plus;
    sum *= step.times;
    mpz_addmul(sum.get_mpz_t(), held.get_mpz_t(), seen.get_mpz_t());
    held *= step.times;
    mpz_addmul(held.get_mpz_t(), scale.get_mpz_t(), step.plus.get_mpz_t());
    scale *= step.over;
    progress.advance();
  }
  return Rational(*mean * (*mean - 1) - 2 * ratio(step.plus * sum, step.times * scale));
}

}  // namespace exacta::tag
