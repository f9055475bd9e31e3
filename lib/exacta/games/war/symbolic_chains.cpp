// The chains of hands.cpp and pairs.cpp, with weights that are linear in the upset.
#include <algorithm>
#include <numeric>

#include "exacta/games/war/symbolic.hpp"
#include "exacta/solve/chain/symbolic/absorption.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::war {
namespace {

using solve::State;

/// Bit i is card i + 1.
State bits_of(const Hand& hand) {
  State bits = 0;
  for (const int card : hand) bits |= State{1} << (card - 1);
  return bits;
}

State whole_deck(int n) { return (State{1} << n) - 1; }
/// Of the two players' hands, the one without the top card.
State lower_hand(int n, State hand) { return std::min(hand, whole_deck(n) - hand); }

solve::SymbolicChain chain_of_hands(const SymbolicGame& game, bool folded) {
  game.require_at_most(max_symbolic_hand_cards, "the chain of all hands");
  const int n = game.n();
  solve::AffineChain chain(game.upset());
  for (State hand = 0; hand <= (folded ? whole_deck(n) / 2 : whole_deck(n)); ++hand) {
    std::vector<solve::AffineMove> moves;
    for (int loser = 0; loser < n; ++loser) {
      const State next = hand ^ State { 1 } << loser;
      for (int winner = 0; winner < n; ++winner) {
        if ((hand >> winner & 1U) == (hand >> loser & 1U)) continue;
        moves.push_back(game.beats(winner + 1, loser + 1, folded ? lower_hand(n, next) : next));
      }
    }
    chain.add_state(moves);
  }
  return chain.finish();
}

std::vector<State> every_hand(const solve::SymbolicChain& chain) {
  std::vector<State> hands(chain.size());
  std::iota(hands.begin(), hands.end(), 0);
  return hands;
}

solve::SymbolicValues chances_of_hands(const SymbolicGame& game) {
  const solve::SymbolicChain chain = chain_of_hands(game, false);
  const std::vector<solve::Payoff> win{{whole_deck(game.n()), RationalFunction(1)}};
  return solve::mean_payoffs(chain, win, every_hand(chain));
}

solve::SymbolicValues lengths_of_hands(const SymbolicGame& game) {
  const solve::SymbolicChain chain = chain_of_hands(game, true);
  return solve::lengths(chain, every_hand(chain)).value_or(solve::SymbolicValues(chain.size()));
}

/// State 0 is where the two walkers have met.
State walkers_at(int a, int b) {
  const auto [low, high] = std::minmax(a, b);
  return low == high ? 0 : static_cast<State>((high - 1) * (high - 2) / 2 + low);
}

/// A step picks one of the walkers and any card, so it stands for a time of 1 / (2n). Walkers that
/// meet start again on any pair alike.
solve::SymbolicChain chain_of_walkers(const SymbolicGame& game) {
  const int n = game.n();
  solve::AffineChain chain(game.upset());
  std::vector<solve::AffineMove> moves;
  for (State pair = 1; pair <= walkers_at(n - 1, n); ++pair) moves.push_back({pair, 1, 0});
  chain.add_state(moves);
  for (int high = 2; high <= n; ++high) {
    for (int low = 1; low < high; ++low) {
      moves.clear();
      for (int card = 1; card <= n; ++card) {
        for (const solve::AffineMove step : {game.beats(card, low, walkers_at(card, high)),
                                             game.beats(card, high, walkers_at(low, card))}) {
          moves.push_back(step);
          moves.push_back({walkers_at(low, high), 1 - step.constant, -step.slope});
        }
      }
      chain.add_state(moves);
    }
  }
  return chain.finish();
}

}  // namespace

SymbolicHandChances::SymbolicHandChances(const SymbolicGame& game)
    : n_(game.n()), chances_(chances_of_hands(game)) {}

RationalFunction SymbolicHandChances::chance(const Hand& hand) const {
  return chances_[bits_of(hand)];
}

std::vector<RationalFunction> SymbolicHandChances::cards() const {
  std::vector<RationalFunction> values;
  for (int card = 1; card <= n_; ++card) values.push_back(chance({card}));
  return values;
}

bool SymbolicHandChances::is_additive() const {
  for (State hand = 1; hand <= whole_deck(n_); ++hand) {
    const State rest = hand & (hand - 1);
    if (chances_[hand] != chances_[rest] + chances_[hand - rest]) return false;
  }
  return true;
}

SymbolicHandLengths::SymbolicHandLengths(const SymbolicGame& game)
    : n_(game.n()), lengths_(lengths_of_hands(game)) {}

RationalFunction SymbolicHandLengths::length(const Hand& hand) const {
  return lengths_[lower_hand(n_, bits_of(hand))];
}

SymbolicPairLengths::SymbolicPairLengths(const SymbolicGame& game) : n_(game.n()) {
  game.require_at_most(max_symbolic_pair_cards, "the length");
  if (n_ == 1) return;
  shares_ = solve::visits_between_returns(chain_of_walkers(game), 0);
  const RationalFunction common = solve::common_denominator(shares_);
  for (RationalFunction& share : shares_) share = share * common;
  denominator_ = common * RationalFunction(ratio(2 * n_, walkers_at(n_ - 1, n_)));
}

RationalFunction SymbolicPairLengths::length(const Hand& hand) const {
  RationalFunction sum;
  for (int other = 1; other <= n_; ++other) {
    if (std::ranges::count(hand, other) > 0) continue;
    for (const int card : hand) sum = sum + shares_[walkers_at(card, other)];
  }
  return sum / denominator_;
}

}  // namespace exacta::war
