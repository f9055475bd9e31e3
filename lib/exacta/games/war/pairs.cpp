#include "exacta/games/war/pairs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/solve/chain/absorption.hpp"

namespace exacta::war {
namespace {

constexpr double max_pair_work = 1.5e12;

/// The state in which the walkers have met.
constexpr solve::State met = 0;

solve::State pair_state(int a, int b) {
  const auto [low, high] = std::minmax(a, b);
  return low == high ? met : static_cast<solve::State>((high - 1) * (high - 2) / 2 + low);
}

/// Walkers that meet start again on any pair alike, so that the stationary law is in proportion
/// to the visits from all starting pairs together.
solve::Chain walkers_chain(const Game& game) {
  const int n = game.n();
  solve::Chain chain;
  std::vector<solve::RationalMove> moves;
  for (solve::State pair = 1; pair <= pair_state(n - 1, n); ++pair) moves.push_back({pair, 1});
  chain.add_state(moves);
  for (int high = 2; high <= n; ++high) {
    for (int low = 1; low < high; ++low) {
      throw_if_cancelled();
      moves.clear();
      for (int card = std::max(1, low - game.window()); card <= n; ++card) {
        moves.push_back({pair_state(card, high), game.beats(card, low)});
        moves.push_back({pair_state(low, card), game.beats(card, high)});
      }
      chain.add_state(moves);
    }
  }
  return chain;
}

}  // namespace

PairLengths::PairLengths(const Game& game) : game_(game), denominator_(1) {
  const int n = game.n();
  if (n > max_pair_cards || std::pow(n, 5) * std::pow(game.weight_bits(), 2) > max_pair_work) {
    throw LimitError(fmt::format(
        "the length for {} cards is past the limit: {} cards, and fewer with a long upset", n,
        max_pair_cards));
  }
  if (n == 1) return;
  const std::vector<Rational> law = solve::stationary_law(walkers_chain(game));
  // A visit to a pair lasts q / (beaten(low) + beaten(high)) on average.
  std::vector<Rational> times(law.size());
  for (int high = 2; high <= n; ++high) {
    for (int low = 1; low < high; ++low) {
      throw_if_cancelled();
      const solve::State pair = pair_state(low, high);
      times[pair] = law[pair] * ratio(game.q(), game.beaten(low) + game.beaten(high));
    }
  }
  const Integer common = common_denominator(times);
  const Rational scale = (law.size() - 1) / (law[met] * common);
  shares_.reserve(times.size());
  for (const Rational& time : times) {
    throw_if_cancelled();
    shares_.emplace_back(common / time.get_den() * scale.get_num() * time.get_num());
  }
  denominator_ = scale.get_den();
}

Rational PairLengths::length(const Hand& hand) const {
  game_.require_hand(hand);
  std::vector<bool> held(game_.n() + 1);
  for (const int card : hand) held[card] = true;
  Integer sum = 0;
  for (int other = 1; other <= game_.n(); ++other) {
    if (held[other]) continue;
    for (const int card : hand) sum += shares_[pair_state(card, other)];
  }
  return ratio(sum, denominator_);
}

}  // namespace exacta::war
