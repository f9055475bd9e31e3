#include "exacta/games/war/hands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/solve/chain/absorption.hpp"

namespace exacta::war {
namespace {

/// Bit i is card i + 1.
using Cards = solve::State;

constexpr double max_hand_work = 1e8;

Cards lowest_cards(int count) { return (Cards{1} << std::max(count, 0)) - 1; }

Cards cards_of(const Game& game, const Hand& hand) {
  game.require_hand(hand);
  Cards cards = 0;
  for (const int card : hand) cards |= Cards{1} << (card - 1);
  return cards;
}

/// Of the two players' hands, the one without the top card.
Cards without_top(int n, Cards hand) { return std::min(hand, lowest_cards(n) - hand); }

/// Each card changes hands with the summed weight of the opposing cards that beat it.
template <class Move, class Weight>
solve::Chain hands_chain(const Game& game, bool folded, const Weight& p, const Weight& q) {
  const int n = game.n();
  const Cards deck = lowest_cards(n);
  solve::Chain chain;
  std::vector<Move> moves;
  for (Cards hand = 0; hand <= (folded ? deck / 2 : deck); ++hand) {
    throw_if_cancelled();
    moves.clear();
    for (int i = 0; i < n; ++i) {
      const Cards card = Cards{1} << i;
      const Cards opposing = (hand & card) != 0 ? deck - hand : hand;
      const Cards near = opposing & (lowest_cards(std::min(n, i + 1 + game.window())) -
                                     lowest_cards(i - game.window()));
      const auto count = [](Cards cards) { return static_cast<unsigned>(std::popcount(cards)); };
      const Weight weight =
          q * count(opposing >> i) + p * count(near & (card - 1)) - p * count(near >> i);
      moves.push_back({folded ? without_top(n, hand ^ card) : hand ^ card, weight});
    }
    chain.add_state(moves);
  }
  return chain;
}

solve::Chain hands_chain(const Game& game, bool folded) {
  if (game.n() > max_hand_cards ||
      std::ldexp(std::pow(game.weight_bits(), 2), game.n()) > max_hand_work) {
    throw LimitError(
        fmt::format("the chain of all hands of {} cards is past the limit: {} cards, and fewer "
                    "with a long upset",
                    game.n(), max_hand_cards));
  }
  if (!game.q().fits_uint_p()) {
    return hands_chain<solve::RationalMove>(game, folded, game.p(), game.q());
  }
  return hands_chain<solve::Move, std::uint64_t>(game, folded, game.p().get_ui(),
                                                 game.q().get_ui());
}

solve::StateValues winning_chances(const Game& game) {
  const solve::Chain chain = hands_chain(game, false);
  std::vector<bool> won(chain.size());
  won.back() = true;
  return solve::hitting_chances(chain, won);
}

}  // namespace

HandChances::HandChances(const Game& game) : game_(game), chances_(winning_chances(game)) {}

Rational HandChances::chance(const Hand& hand) const {
  return chances_.finite(cards_of(game_, hand));
}

std::vector<Rational> HandChances::cards() const {
  std::vector<Rational> result(game_.n());
  for (int card = 1; card <= game_.n(); ++card) result[card - 1] = chance({card});
  return result;
}

bool HandChances::is_additive() const {
  for (Cards hand = 1; hand < chances_.size(); ++hand) {
    throw_if_cancelled();
    const Cards rest = hand & (hand - 1);
    if (chances_.finite(hand) != chances_.finite(rest) + chances_.finite(hand - rest)) return false;
  }
  return true;
}

HandLengths::HandLengths(const Game& game)
    : game_(game), lengths_(solve::lengths(hands_chain(game, true))) {}

Rational HandLengths::length(const Hand& hand) const {
  return lengths_.finite(without_top(game_.n(), cards_of(game_, hand)));
}

}  // namespace exacta::war
