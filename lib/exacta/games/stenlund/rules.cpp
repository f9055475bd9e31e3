#include "exacta/games/stenlund/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "exacta/base/errors.hpp"

namespace exacta::stenlund {
namespace {

void require_hand(Hand hand, const char* name) {
  std::sort(hand.begin(), hand.end());
  if (!hand.empty() && hand.front() < 1) {
    throw InputError(
        fmt::format("{} holds the card {}, but cards are numbered from 1", name, hand.front()));
  }
  const auto repeated = std::adjacent_find(hand.begin(), hand.end());
  if (repeated != hand.end()) {
    throw InputError(fmt::format("{} holds the card {} twice", name, *repeated));
  }
}

}  // namespace

Position start(int n) {
  Hand hand(std::max(n, 0));
  std::iota(hand.begin(), hand.end(), 1);
  return {hand, hand};
}

Position after(Position position, std::size_t i, std::size_t j) {
  const int mine = position.mine.at(i);
  const int theirs = position.theirs.at(j);
  if (is_discarded(mine, theirs)) std::erase(position.mine, mine);
  if (is_discarded(theirs, mine)) std::erase(position.theirs, theirs);
  return position;
}

std::optional<int> final_payoff(bool mine_empty, bool theirs_empty) {
  if (!mine_empty && !theirs_empty) return std::nullopt;
  return (theirs_empty ? 1 : 0) - (mine_empty ? 1 : 0);
}

void require_position(const Position& position, std::size_t max_cards) {
  require_hand(position.mine, "mine");
  require_hand(position.theirs, "theirs");
  const std::size_t cards = position.mine.size() + position.theirs.size();
  if (cards > max_cards) {
    throw LimitError(fmt::format("the two hands hold {} cards, past this method's limit of {}",
                                 cards, max_cards));
  }
}

void require_turn(const Position& position, std::size_t max_cards) {
  require_position(position, max_cards);
  if (position.mine.empty() || position.theirs.empty()) {
    throw InputError("a hand is empty, so the game is over and no card is played");
  }
}

}  // namespace exacta::stenlund
