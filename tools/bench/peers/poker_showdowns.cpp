// Every collection of Uneven Poker for up to k <= 9 cards, with the size of its smallest deck. It
// tries every deck, and runs minimax once for each table of showdowns.
#include <algorithm>
#include <array>
#include <bitset>
#include <functional>
#include <iostream>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

namespace {

constexpr int ace = 12;
constexpr int most_cards = 9;

/// The ranks of a deck's cards, highest first. A set of cards has one bit for each.
using Deck = std::vector<int>;
/// One bit for each set of cards, or for each set of turns.
using Table = std::bitset<1U << most_cards>;
using Turns = std::vector<int>;

int count(unsigned set) { return __builtin_popcount(set); }

unsigned highest(unsigned ranks, int wanted) {
  while (count(ranks) > wanted) ranks &= ranks - 1;
  return ranks;
}

/// Higher for a better straight, and 0 for none.
unsigned straight(unsigned ranks) {
  const unsigned line = ranks << 1U | ranks >> ace;
  return highest(line & line >> 1U & line >> 2U & line >> 3U & line >> 4U, 1);
}

unsigned score(unsigned kind, unsigned ranks, unsigned kickers = 0) {
  return kind << 26U | ranks << 13U | kickers;
}

/// Element i has the ranks that the hand holds more than i times.
std::array<unsigned, 4> ranks_held(const Deck& deck, unsigned hand) {
  std::array<unsigned, 4> held{};
  for (; hand != 0; hand &= hand - 1) {
    const unsigned rank = 1U << deck[__builtin_ctz(hand)];
    *std::find_if(held.begin(), held.end(), [&](unsigned set) { return (set & rank) == 0; }) |=
        rank;
  }
  return held;
}

unsigned score_of_ranks(const std::array<unsigned, 4>& held) {
  const auto [all, pairs, threes, fours] = held;
  const unsigned four = highest(fours, 1);
  const unsigned three = highest(threes, 1);
  const unsigned two = highest(pairs, 2);
  if (four != 0) return score(7, four, highest(all ^ four, 1));
  if (three != 0 && pairs != three) return score(6, three, highest(pairs ^ three, 1));
  if (straight(all) != 0) return score(4, straight(all));
  if (three != 0) return score(3, three, highest(all ^ three, 2));
  return score(count(two), two, highest(all ^ two, 5 - 2 * count(two)));
}

unsigned score_of_flush(unsigned ranks) {
  if (count(ranks) < 5) return 0;
  return straight(ranks) != 0 ? score(8, straight(ranks)) : score(5, highest(ranks, 5));
}

/// Adds the showdowns of these ranks, with no flush and with each choice of the flush suit's cards.
void add_tables(const Deck& deck, std::unordered_set<Table>& tables) {
  const unsigned all = (1U << deck.size()) - 1;
  std::vector<unsigned> plain(all + 1);
  std::vector<unsigned> suited(all + 1);
  for (unsigned hand = 0; hand <= all; ++hand) {
    const std::array<unsigned, 4> held = ranks_held(deck, hand);
    plain[hand] = score_of_ranks(held);
    suited[hand] = score_of_flush(held[0]);
  }
  // The suit has at most the first card of each rank, and must have that of four equal ones.
  unsigned firsts = 0;
  unsigned needed = 0;
  for (std::size_t i = 0; i < deck.size(); ++i) {
    if (i == 0 || deck[i] != deck[i - 1]) firsts |= 1U << i;
    if (i + 3 < deck.size() && deck[i] == deck[i + 3]) needed |= 1U << i;
  }
  for (unsigned suit = 0; suit <= all; ++suit) {
    if (suit != 0 && (count(suit) < 5 || (suit & ~firsts) != 0 || (needed & ~suit) != 0)) continue;
    const auto best = [&](unsigned hand) { return std::max(plain[hand], suited[hand & suit]); };
    Table table;
    for (unsigned hand = 0; hand <= all; ++hand) table[hand] = best(hand) > best(all ^ hand);
    tables.insert(table);
  }
}

void add_decks(Deck deck, std::size_t size, std::unordered_set<Table>& tables) {
  if (deck.size() == size) return add_tables(deck, tables);
  deck.push_back(deck.empty() ? ace : deck.back());
  for (; deck.back() >= 0; --deck.back()) {
    if (std::count(deck.begin(), deck.end(), deck.back()) <= 4) add_decks(deck, size, tables);
  }
}

/// The game of one table and one set of turns.
struct Minimax {
  const Table& showdowns;
  int size;
  unsigned turns;
  /// By position, which has a digit in base 3 for each card: 0 unknown, 1 lost, 2 won.
  std::vector<char> known;

  bool wins(unsigned mine, unsigned taken, std::size_t position) {
    if (count(taken) == size) return showdowns[mine];
    if (known[position] != 0) return known[position] == 2;
    const bool my_turn = (turns >> count(taken) & 1U) != 0;
    bool result = !my_turn;
    std::size_t place = 1;
    for (unsigned card = 1; card < 1U << size && result != my_turn; card *= 2, place *= 3) {
      if ((taken & card) != 0) continue;
      result =
          wins(my_turn ? mine | card : mine, taken | card, position + (my_turn ? 1 : 2) * place);
    }
    known[position] = result ? 2 : 1;
    return result;
  }
};

Table winning_turns(const Table& showdowns, int size) {
  std::size_t positions = 1;
  for (int i = 0; i < size; ++i) positions *= 3;
  Table winners;
  for (unsigned turns = 0; turns < 1U << size; ++turns) {
    winners[turns] = Minimax{showdowns, size, turns, std::vector<char>(positions)}.wins(0, 0, 0);
  }
  return winners;
}

/// All sets of turns, by length and then by their turns, each with its bits.
std::vector<std::pair<Turns, unsigned>> all_turns(int size) {
  std::vector<std::pair<Turns, unsigned>> sets(1U << size);
  for (unsigned bits = 0; bits < sets.size(); ++bits) {
    sets[bits].second = bits;
    for (int turn = 1; turn <= size; ++turn) {
      if ((bits >> (turn - 1) & 1U) != 0) sets[bits].first.push_back(turn);
    }
  }
  std::sort(sets.begin(), sets.end(), [](const auto& a, const auto& b) {
    return a.first.size() != b.first.size() ? a.first.size() < b.first.size() : a < b;
  });
  return sets;
}

bool dominates(const Turns& a, const Turns& b) {
  return a != b && a.size() >= b.size() &&
         std::equal(b.begin(), b.end(), a.begin(), std::greater_equal<>());
}

std::string collection(const Table& winners, int size) {
  const auto sets = all_turns(size);
  std::string minimal;
  std::string exceptions;
  for (const auto& set : sets) {
    const bool above = std::any_of(sets.begin(), sets.end(), [&](const auto& other) {
      return winners[other.second] && dominates(set.first, other.first);
    });
    if (above == winners[set.second]) continue;
    std::string& text = above ? exceptions : minimal;
    if (!text.empty()) text += '/';
    for (const int turn : set.first) text += std::to_string(turn);
  }
  return exceptions.empty() ? minimal : minimal + " except " + exceptions;
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const int largest = std::stoi(arguments[1]);
  if (largest > most_cards) return 2;
  std::set<std::string> seen;
  for (int size = 1; size <= largest; ++size) {
    std::unordered_set<Table> tables;
    add_decks({}, size, tables);
    std::unordered_set<Table> families;
    for (const Table& table : tables) families.insert(winning_turns(table, size));
    for (const Table& family : families) {
      const std::string text = collection(family, size);
      if (seen.insert(text).second) std::cout << size << ' ' << text << '\n';
    }
  }
}
