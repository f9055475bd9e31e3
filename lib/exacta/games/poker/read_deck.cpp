#include "exacta/games/poker/read_deck.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"
#include "exacta/games/poker/hand.hpp"

namespace exacta::poker {
namespace {

using Signs = std::array<std::string_view, suit_count>;
constexpr Signs black_signs = {"♠", "♥", "♦", "♣"};
constexpr Signs white_signs = {"♤", "♡", "♢", "♧"};
constexpr std::array<std::string_view, rank_count> rank_names = {
    "two",  "three", "four", "five",  "six",  "seven", "eight",
    "nine", "ten",   "jack", "queen", "king", "ace"};

[[noreturn]] void refuse_at(std::size_t place, const std::string& cause) {
  throw InputError(fmt::format("character {} of the deck: {}", place, cause));
}

/// A card as it is written: a rank, a suit, or both.
struct WrittenCard {
  std::optional<int> rank;
  std::optional<int> suit;
  std::size_t place;
};

class CardScanner {
 public:
  explicit CardScanner(std::string_view text) : rest_(text) {}

  std::optional<WrittenCard> next() {
    while (take(" ") || take(",") || take("\t") || take("\n") || take("\r") || take("\u00A0")) {
    }
    if (rest_.empty()) return std::nullopt;
    const std::size_t place = place_;
    if (const auto suit = take_sign()) return WrittenCard{std::nullopt, suit, place};
    const auto rank = take("10") ? rank_of_ten : take_letter(rank_letters);
    if (!rank) {
      refuse_at(place, fmt::format("{} is not a rank; the ranks are A K Q J T 9 8 7 6 5 4 3 2, and "
                                   "each may be followed by a suit, s h d c or ♠ ♥ ♦ ♣",
                                   next_character()));
    }
    if (const auto suit = take_letter(suit_letters)) return WrittenCard{rank, suit, place};
    // One sign is the suit of this card. Several are cards of their own.
    CardScanner ahead = *this;
    if (ahead.take_sign() && ahead.take_sign()) return WrittenCard{rank, std::nullopt, place};
    return WrittenCard{rank, take_sign(), place};
  }

 private:
  static constexpr std::optional<int> rank_of_ten = static_cast<int>(rank_letters.find('T'));

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    place_ += character_count(text);
    return true;
  }

  std::optional<int> take_letter(std::string_view letters) {
    for (int i = 0; i < std::ssize(letters); ++i) {
      const char other_case = letters[i] < 'A' ? letters[i] : static_cast<char>(letters[i] ^ 0x20);
      if (take(letters.substr(i, 1)) || take({&other_case, 1})) return i;
    }
    return std::nullopt;
  }

  std::optional<int> take_sign() {
    for (int suit = 0; suit < suit_count; ++suit) {
      if (!take(black_signs[suit]) && !take(white_signs[suit])) continue;
      // A pasted sign often brings the unseen mark that makes it an emoji, or stops it being one.
      if (take("\uFE0F") || take("\uFE0E")) --place_;
      return suit;
    }
    return std::nullopt;
  }

  /// For a message, which must stay printable whatever the text holds.
  std::string next_character() const {
    const auto first = static_cast<unsigned char>(rest_.front());
    if (first > ' ' && first < 0x7F) return fmt::format("'{}'", rest_.front());
    std::string_view after = rest_;
    const char32_t code = take_character(after);
    if (after.size() + 1 == rest_.size()) return fmt::format("the byte 0x{:02X}", first);
    return fmt::format("U+{:04X}", static_cast<unsigned>(code));
  }

  std::string_view rest_;
  std::size_t place_ = 1;
};

/// The highest `count` ranks below all of `named` that complete no straight.
Ranks lower_ranks(Ranks named, std::size_t count) {
  Ranks lower = 0;
  std::size_t found = 0;
  for (int rank = std::countr_zero(named | 1U << rank_count) - 1; rank >= 0; --rank) {
    const Ranks held = named | lower | 1U << rank;
    const auto completed = [&](Ranks run) { return (run >> rank & 1U) != 0 && (run & ~held) == 0; };
    if (std::any_of(straights.begin(), straights.end(), completed)) continue;
    lower |= 1U << rank;
    if (++found == count) return lower;
  }
  throw InputError(fmt::format(
      "the deck has {} suit signs without a rank, but only {} lower ranks make no straight: "
      "write every card with its rank and suit",
      count, found));
}

class DeckBuilder {
 public:
  void add(const WrittenCard& written) {
    if (size_++ > 0 && (written.rank && written.suit) != (suited_ != 0)) {
      refuse_at(written.place, "give every card both a rank and a suit, or give no card both");
    }
    if (!written.rank) {
      add_sign(*written.suit, written.place);
      return;
    }
    if (signs_ > 0) refuse_at(written.place, "suit signs without a rank must come after all ranks");
    const int rank = *written.rank;
    if (++counts_[rank] > suit_count) {
      refuse_at(written.place, fmt::format("a fifth {}; the pack has four", rank_names[rank]));
    }
    if (!written.suit) return;
    if ((suited_ & card(rank, *written.suit)) != 0) {
      refuse_at(written.place, fmt::format("a second {}{}; the pack has one", rank_letters[rank],
                                           suit_letters[*written.suit]));
    }
    suited_ |= card(rank, *written.suit);
  }

  Deck finish() const {
    require_deck_size(size_);
    if (suited_ != 0) return Deck(suited_);
    if (signs_ == 0) return Deck(deal(counts_, {}));
    const std::array given = {lower_ranks(ranks_of(counts_), signs_)};
    RankCounts counts = counts_;
    for (int rank = 0; rank < rank_count; ++rank) {
      if ((given[0] >> rank & 1U) != 0) counts[rank] = 1;
    }
    if (!can_deal(counts, given)) {
      throw InputError(
          "four cards of one rank cannot all lie outside the suit of the signs: write every card "
          "with its rank and suit");
    }
    // The dealt suit is spades. Turning the four suits round makes it the suit that was written.
    return Deck(std::rotl(deal(counts, given), 16 * suit_of_signs_));
  }

 private:
  void add_sign(int suit, std::size_t place) {
    if (signs_++ > 0 && suit != suit_of_signs_) {
      refuse_at(place, "suit signs without a rank must all be of one suit");
    }
    suit_of_signs_ = suit;
  }

  std::size_t size_ = 0;
  RankCounts counts_{};
  Cards suited_ = 0;
  std::size_t signs_ = 0;
  int suit_of_signs_ = 0;
};

}  // namespace

Deck read_deck(std::string_view text) {
  CardScanner scanner(text);
  // A stray character is reported first: in `Ah Kx` the fault is the x, not a king without a suit.
  std::vector<WrittenCard> cards;
  while (const auto written = scanner.next()) cards.push_back(*written);
  DeckBuilder builder;
  for (const WrittenCard& written : cards) builder.add(written);
  return builder.finish();
}

}  // namespace exacta::poker
