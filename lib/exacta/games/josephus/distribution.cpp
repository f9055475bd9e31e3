#include "exacta/games/josephus/distribution.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/games/josephus/fixed_step.hpp"
#include "exacta/games/josephus/seat_runs.hpp"
#include "exacta/games/josephus/strips.hpp"

namespace exacta::josephus {
namespace {

/// Below either of these, cutting the numbers into strips costs more than it saves.
constexpr int least_strip_circle = 200;
constexpr int least_strip_moves = 24;

void require_reach(int n, const StepLaw& law) {
  require_players(n, max_distribution);
  const auto steps = static_cast<double>(law.steps().size());
  require_step(law.steps().back().length, 100 * steps * n);
  const double bits = law.bits_a_move() * n * n;
  if (bits > 1e10) {
    throw LimitError(
        "the chances would pass the limit of 10^10 bits in all: n^2 log2(W) bits, "
        "where W is the sum of the weights as coprime integers");
  }
  const double slowness = detail::suits_strips(law) ? 1 : 20 * (1 + law.bits_a_move() / 64);
  if (slowness * std::min<double>(steps, n) * n * bits > 2e15 || steps * n > 2e7) {
    throw LimitError("n is past the limit for so many steps, or such long weights");
  }
}

/// Sets `next` to the wins in a circle of one more player.
void add_player(const std::vector<Integer>& wins, const StepLaw& law, std::vector<Integer>& next) {
  const std::size_t n = wins.size() + 1;
  const std::vector<Step> steps = law.modulo(static_cast<int>(n));
  next.resize(n);
  const double bits = law.bits_a_move() * static_cast<double>(n * steps.size());
  detail::for_seat_runs(n, bits / 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t seat = begin; seat < end; ++seat) {
      Integer& sum = next[seat];
      sum = 0;
      for (const Step& step : steps) {
        const std::size_t shift = step.length.get_ui();
        const std::size_t before = seat >= shift ? seat - shift : seat + n - shift;
        if (before == n - 1) continue;
        mpz_addmul(sum.get_mpz_t(), wins[before].get_mpz_t(), step.weight.get_mpz_t());
      }
    }
  });
}

/// Cancels fractions over base^exponent without a gcd of two long numbers: gcd(x, base^j) is the
/// whole common factor as soon as it divides base^(j-1).
class PowerDenominator {
 public:
  PowerDenominator(const Integer& base, int exponent) : whole_(power(base, exponent).get_num()) {
    const int in_a_word = std::max(2, static_cast<int>(63 / bit_length(base)));
    for (int j = in_a_word; j < exponent; j *= 4) {
      const Integer below = power(base, j - 1).get_num();
      trials_.push_back({below * base, below});
    }
  }

  void divide(const Integer& x, Rational& result) const {
    if (x == 0) return;
    const Integer common = common_factor(x);
    mpz_divexact(result.get_num_mpz_t(), x.get_mpz_t(), common.get_mpz_t());
    mpz_divexact(result.get_den_mpz_t(), whole_.get_mpz_t(), common.get_mpz_t());
  }

 private:
  struct Trial {
    Integer power;
    Integer below;
  };

  Integer common_factor(const Integer& x) const {
    for (const Trial& trial : trials_) {
      Integer common = gcd(x, trial.power);
      if (mpz_divisible_p(trial.below.get_mpz_t(), common.get_mpz_t()) != 0) return common;
    }
    return gcd(x, whole_);
  }

  Integer whole_;
  std::vector<Trial> trials_;
};

}  // namespace

void Distribution::resize(int n) {
  require_reach(n, law_);
  if (law_.steps().size() == 1) {
    const std::size_t seat = winner(n, law_.steps().front().length).get_ui();
    wins_.assign(n, Integer());
    wins_[seat - 1] = 1;
    return;
  }
  if (n < players()) wins_ = {1};
  if (n >= least_strip_circle && n - players() >= least_strip_moves && detail::suits_strips(law_)) {
    spare_.clear();
    wins_ = detail::grow_in_strips(wins_, n, law_, detail::lane_counts().front());
    return;
  }
  const auto work_to = [](std::uint64_t size) { return size * size * size; };
  Progress progress("Josephus chances", work_to(n) - work_to(players()));
  while (players() < n) {
    add_player(wins_, law_, spare_);
    wins_.swap(spare_);
    progress.advance(work_to(players()) - work_to(players() - 1));
  }
}

double Distribution::bytes() const {
  return static_cast<double>(wins_.size() + spare_.size()) *
         (32 + law_.bits_a_move() * players() / 8);
}

std::vector<Rational> Distribution::chances() const {
  const PowerDenominator denominator(law_.total(), players() - 1);
  std::vector<Rational> result(wins_.size());
  const double words = law_.bits_a_move() * players() / 64;
  detail::for_seat_runs(wins_.size(), 8 * words, [&](std::size_t begin, std::size_t end) {
    for (std::size_t seat = begin; seat < end; ++seat) {
      denominator.divide(wins_[seat], result[seat]);
    }
  });
  return result;
}

int Distribution::favourite() const {
  return static_cast<int>(std::max_element(wins_.begin(), wins_.end()) - wins_.begin()) + 1;
}

}  // namespace exacta::josephus
