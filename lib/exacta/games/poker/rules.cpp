#include "exacta/games/poker/rules.hpp"

#include <array>
#include <bit>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/games/poker/hand.hpp"

namespace exacta::poker {
namespace {

constexpr auto powers_of_three = [] {
  std::array<std::size_t, max_deck_size + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 3 * powers[i - 1];
  return powers;
}();

class Minimax {
 public:
  Minimax(const SetFamily& showdowns, Subset turns, bool greedy)
      : showdowns_(showdowns),
        turns_(turns),
        greedy_(greedy),
        known_(powers_of_three.at(showdowns.things())) {}

  bool wins() { return wins_from(0, showdowns_.everything(), showdowns_.things(), 0); }

 private:
  enum class Result : std::uint8_t { unknown, win, no_win };

  /// `position` has a base-3 digit for each card: 0 if it is left, 1 if mine, 2 if theirs.
  bool wins_from(Subset mine, Subset left, int turns_left, std::size_t position) {
    if (turns_left == 0) return showdowns_.contains(mine);
    if (known_[position] != Result::unknown) return known_[position] == Result::win;
    const bool my_turn = (turns_ >> (turns_left - 1) & 1U) != 0;
    bool wins = !my_turn;
    for (int i = 0; i < showdowns_.things() && wins != my_turn; ++i) {
      const Subset taken = left & 1U << i;
      if (taken == 0) continue;
      wins = wins_from(my_turn ? mine | taken : mine, left ^ taken, turns_left - 1,
                       position + (my_turn ? 1 : 2) * powers_of_three[i]);
      if (my_turn && greedy_) break;
    }
    known_[position] = wins ? Result::win : Result::no_win;
    return wins;
  }

  const SetFamily& showdowns_;
  Subset turns_;
  bool greedy_;
  std::vector<Result> known_;
};

}  // namespace

SetFamily showdowns(const Deck& deck) {
  const std::vector<Cards> cards = deck.in_order();
  SetFamily winners(deck.size());
  // Each split is met once, in Gray-code order, with the last card always in the other hand.
  Cards hand = 0;
  for (Subset step = 1; step <= 1U << (deck.size() - 1); ++step) {
    const Subset subset = (step - 1) ^ (step - 1) >> 1U;
    const Strength mine = strength(hand);
    const Strength theirs = strength(deck.cards() ^ hand);
    winners.add_if(mine > theirs, subset);
    winners.add_if(theirs > mine, winners.everything() ^ subset);
    hand ^= cards[std::countr_zero(step)];
  }
  return winners;
}

bool wins_by_minimax(const SetFamily& showdowns, Subset turns) {
  return Minimax(showdowns, turns, false).wins();
}

bool wins_greedily(const SetFamily& showdowns, Subset turns) {
  return Minimax(showdowns, turns, true).wins();
}

SetFamily winning_turns_by_minimax(const SetFamily& showdowns) {
  SetFamily winners(showdowns.things());
  for (Subset turns = 0; turns <= winners.everything(); ++turns) {
    throw_if_cancelled();
    winners.add_if(wins_by_minimax(showdowns, turns), turns);
  }
  return winners;
}

}  // namespace exacta::poker
