#include "exacta/games/war/neighbours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exacta/base/errors.hpp"
#include "exacta/exact/ball.hpp"

namespace exacta::war {
namespace {

/// The most bits of all the products behind a value that needs a long gcd: about a minute.
constexpr double max_reduced_bits = 1e8;

/// Term k is k q / p.
TermAt terms_of(const Game& game) {
  return [&game](std::size_t k, Integer& a, Integer& b) {
    a = game.q() * k;
    b = game.p();
  };
}

void require_neighbours(const Game& game) {
  if (game.window() != 1) throw InputError("the continued fractions need a window of 1");
  require_bits(game.n() * game.weight_bits(), "the denominator");
}

void require_reducible(const Game& game, std::size_t cards) {
  if (static_cast<double>(cards) * game.n() * game.weight_bits() <= max_reduced_bits) return;
  throw LimitError(fmt::format(
      "a hand of {} out of {} cards is past the limit of 30 million digits in all its values",
      cards, game.n()));
}

/// The terms on each side of a card. With `low` = (S(i), S(i - 1)) and `high` = (A, B),
/// S(n) = A S(i) + B S(i - 1), all times powers of p.
struct Cut {
  Convergent low;
  Convergent high;

  Cut(const Game& game, int card) {
    const TermAt term = terms_of(game);
    const std::size_t above = game.n() - card;
    const TermAt downwards = [&](std::size_t k, Integer& a, Integer& b) { term(above - k, a, b); };
    low = convergent(term, above + 1, game.n());
    high = convergent(downwards, 0, above);
  }

  Integer value() const { return low.p - low.q; }
  Integer total() const { return high.p * low.p + high.q * low.q; }
};

/// 1 - S(n - 1) / S(n).
Rational top_value(const Game& game, const Convergent& sums) {
  const Integer value = sums.p - sums.q;
  // Convergents of whole terms are in lowest terms.
  return game.p() == 1 ? Rational(value, sums.p) : ratio(value, sums.p);
}

/// The product without the terms of `tail`, with which it ends.
Convergents without(const Convergents& product, const Convergents& tail) {
  const Convergents adjugate{{tail.before.q, -tail.last.q}, {-tail.before.p, tail.last.p}};
  const Integer determinant = tail.last.p * tail.before.q - tail.before.p * tail.last.q;
  Convergents head = product * adjugate;
  for (Integer* entry : {&head.last.p, &head.last.q, &head.before.p, &head.before.q}) {
    mpz_divexact(entry->get_mpz_t(), entry->get_mpz_t(), determinant.get_mpz_t());
  }
  return head;
}

Ball quotient_ball(const Integer& numerator, const Integer& denominator, long bits) {
  Ball result;
  arb_fmpz_div_fmpz(result, to_fmpz(numerator), to_fmpz(denominator), bits);
  return result;
}

}  // namespace

Rational neighbours_chance(const Game& game, const Hand& hand) {
  require_neighbours(game);
  game.require_hand(hand);
  require_reducible(game, hand.size());
  if (hand.empty()) return 0;
  if (hand.size() == 1 && game.p() == 1) {
    // S(i) is coprime to the value, so a factor of both the value and S(n) divides A + B.
    const Cut cut(game, hand.front());
    const Integer common = gcd(cut.value(), cut.high.p + cut.high.q);
    return {cut.value() / common, cut.total() / common};
  }
  Integer sum = 0;
  Integer total = 0;
  for (const int card : hand) {
    const Cut cut(game, card);
    sum += cut.value() * power(game.p(), game.n() - card).get_num();
    if (total == 0) total = cut.total();
  }
  return ratio(sum, total);
}

bool NeighbourSweep::move_to(const Game& game) {
  require_neighbours(game);
  const int n = game.n();
  const Convergents empty{{1, 0}, {0, 1}};
  if (upset_ != game.upset()) {
    *this = {};
    upset_ = game.upset();
    product_ = empty;
  }
  const int last = std::exchange(last_asked_, n);
  const auto near = [n](int other) { return std::abs(n - other) <= n / 4; };
  if (!near(n_) && !near(last)) return false;
  if (!near(n_)) {
    product_ = empty;
    n_ = 1;
  }
  const Convergents between = convergents(terms_of(game), std::min(n, n_), std::max(n, n_));
  product_ = n >= n_ ? product_ * between : without(product_, between);
  n_ = n;
  return true;
}

Rational NeighbourSweep::top_card(const Game& game) {
  if (game.p() != 1) require_reducible(game, 1);
  if (move_to(game)) return top_value(game, product_.last);
  return top_value(game, convergent(terms_of(game), 1, game.n()));
}

Integer NeighbourSweep::denominator(const Game& game) {
  if (game.p() != 1) throw InputError("the denominator is a continuant only for an upset of 1/q");
  return move_to(game) ? product_.last.p : continuant(terms_of(game), 1, game.n());
}

// The k-th highest value is a Moebius function of the tail [2n; 2n + 2, ...], with no pole for a
// positive tail. A tail of infinity gives the value for n cards, and one of 2n that for n + 1, so
// the limit lies between the two.
Real limit(int k) {
  if (k < 1) throw InputError("k must be at least 1");
  if (k > max_limit_rank)
    throw LimitError(fmt::format("k is past the limit of {}", max_limit_rank));
  return Real([k](long bits) {
    int n = k + 1;
    for (double gained = 0; gained < static_cast<double>(bits); ++n) {
      gained += 2 * std::log2(2.0 * (n - 1));
    }
    const Game game(n);
    const TermAt term = terms_of(game);
    const TermAt downwards = [&](std::size_t i, Integer& a, Integer& b) { term(k - 1 - i, a, b); };
    const Convergent high = convergent(downwards, 0, k - 1);
    const Convergents low = convergents(term, k, n + 1);
    const auto value = [&](const Convergent& sums) {
      return quotient_ball(sums.p - sums.q, high.p * sums.p + high.q * sums.q, bits);
    };
    Ball result = value(low.last);
    arb_union(result, result, value(low.before), bits);
    return result;
  });
}

}  // namespace exacta::war
