#include "exacta/games/war/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exacta/base/errors.hpp"

namespace exacta::war {

Game::Game(int n, const Rules& rules) : n_(n), rules_(rules) {
  if (n < 1) throw InputError("the deck needs at least 1 card");
  if (rules.upset < 0 || rules.upset > 1) throw InputError("upset must be a chance, from 0 to 1");
  if (rules.window < 0) throw InputError("window must be at least 0");
  rules_.window = std::min(rules.window, n - 1);
  if (rules_.window == 0 || rules_.upset == 0) rules_ = {0, 0};
}

Integer Game::beats(int card, int other) const {
  if (card == other) return 0;
  if (std::abs(card - other) > window()) return card > other ? q() : Integer(0);
  return card > other ? Integer(q() - p()) : p();
}

Integer Game::beaten(int card) const {
  const int above = n_ - card;
  return q() * above + p() * (std::min(window(), card - 1) - std::min(window(), above));
}

double Game::weight_bits() const { return std::log2(n_) + static_cast<double>(bit_length(q())); }

void Game::require_hand(const Hand& hand) const {
  for (const int card : hand) {
    if (card < 1 || card > n_) {
      throw InputError(fmt::format("the hand holds {}, but the cards are 1 to {}", card, n_));
    }
  }
  Hand sorted = hand;
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    throw InputError(fmt::format("card {} is in the hand twice", *twice));
  }
}

}  // namespace exacta::war
