#include "exacta/games/poker/deck.hpp"

#include <fmt/format.h>

#include <bit>

#include "exacta/base/errors.hpp"

namespace exacta::poker {
namespace {

constexpr Cards whole_pack = 0x1FFF'1FFF'1FFF'1FFF;

int not_given(const RankCounts& counts, std::span<const Ranks> given, int rank) {
  int left = counts[rank];
  for (const Ranks suit : given) left -= static_cast<int>((suit >> rank) & 1U);
  return left;
}

}  // namespace

void require_deck_size(std::size_t size) {
  if (size > max_deck_size) {
    throw LimitError(
        fmt::format("the deck has {} cards, and the limit is {}", size, max_deck_size));
  }
}

Deck::Deck(Cards cards) : cards_(cards) {
  if (cards == 0) throw InputError("the deck has no cards: write one like AAKKQ or Ah Ks 9s");
  if ((cards & ~whole_pack) != 0) throw InputError("the deck has a card that is not in the pack");
  require_deck_size(std::popcount(cards));
}

int Deck::size() const { return std::popcount(cards_); }

std::vector<Cards> Deck::in_order() const {
  constexpr Cards twos = card(0, 0) | card(0, 1) | card(0, 2) | card(0, 3);
  std::vector<Cards> order;
  order.reserve(max_deck_size);
  for (int rank = rank_count - 1; rank >= 0; --rank) {
    for (Cards left = cards_ & (twos << rank); left != 0; left &= left - 1) {
      order.push_back(left & -left);
    }
  }
  return order;
}

std::string to_string(const Deck& deck) {
  std::string text;
  for (const Cards one : deck.in_order()) {
    const int bit = std::countr_zero(one);
    if (!text.empty()) text += ' ';
    text += rank_letters[bit % 16];
    text += suit_letters[bit / 16];
  }
  return text;
}

Ranks ranks_of(const RankCounts& counts) {
  Ranks ranks = 0;
  for (int rank = 0; rank < rank_count; ++rank) ranks |= (counts[rank] > 0 ? 1U : 0U) << rank;
  return ranks;
}

bool can_deal(const RankCounts& counts, std::span<const Ranks> given) {
  for (int rank = 0; rank < rank_count; ++rank) {
    const int left = not_given(counts, given, rank);
    if (left < 0 || left + std::ssize(given) > suit_count) return false;
  }
  return true;
}

Cards deal(const RankCounts& counts, std::span<const Ranks> given) {
  const auto first_free = static_cast<int>(given.size());
  Cards cards = 0;
  for (int suit = 0; suit < first_free; ++suit) cards |= in_suit(given[suit], suit);
  int suit = first_free;
  for (int rank = rank_count - 1; rank >= 0; --rank) {
    for (int left = not_given(counts, given, rank); left > 0; --left) {
      cards |= card(rank, suit);
      if (++suit == suit_count) suit = first_free;
    }
  }
  return cards;
}

}  // namespace exacta::poker
