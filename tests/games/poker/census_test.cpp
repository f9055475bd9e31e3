#include "exacta/games/poker/census.hpp"

#include <algorithm>
#include <sstream>
#include <unordered_set>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/games/poker/all_decks.hpp"
#include "exacta/games/poker/hand.hpp"
#include "exacta/games/poker/read_deck.hpp"
#include "exacta/games/poker/rules.hpp"
#include "games/poker/random_deck.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace exacta::poker {
namespace {

using Tables = std::unordered_set<SetFamily, SetFamily::Hash>;

std::vector<std::string> census_rows(int k, Method method) {
  std::vector<std::string> rows;
  for (const auto& [collection, deck] : census(k, method)) {
    rows.push_back(to_string(collection, deck.size()) + "," + to_string(deck));
  }
  return rows;
}

Tables tables_of(const std::vector<RankCounts>& holdings) {
  Tables tables;
  for (const RankCounts& counts : holdings) {
    for (const Deck& deck : all_suitings(counts)) tables.insert(showdowns(deck));
  }
  return tables;
}

RankCounts counts_of(const Deck& deck) {
  RankCounts counts{};
  for (const Cards one : deck.in_order()) ++counts[std::countr_zero(one) % 16];
  return counts;
}

/// The strengths of all hands, which no reordering of the cards changes.
std::vector<std::pair<Strength, Strength>> all_splits(const Deck& deck) {
  std::vector<std::pair<Strength, Strength>> splits;
  for (Cards part = deck.cards(); part != 0; part = (part - 1) & deck.cards()) {
    splits.emplace_back(strength(part), strength(deck.cards() ^ part));
  }
  std::sort(splits.begin(), splits.end());
  return splits;
}

std::vector<Ranks> flush_suits(const Deck& deck) {
  std::vector<Ranks> flushes;
  for (int suit = 0; suit < suit_count; ++suit) {
    const Ranks ranks = ranks_in(deck.cards(), suit);
    if (std::popcount(ranks) >= hand_size) flushes.push_back(ranks);
  }
  std::sort(flushes.begin(), flushes.end());
  return flushes;
}

/// The deck with its ranks replaced, in order, by those of `counts`.
Deck with_ranks_of(const RankCounts& counts, const Deck& deck) {
  Cards cards = 0;
  Ranks to = ranks_of(counts);
  for (Ranks from = ranks_of(counts_of(deck)); from != 0; from &= from - 1, to &= to - 1) {
    for (int suit = 0; suit < suit_count; ++suit) {
      if ((ranks_in(deck.cards(), suit) & from & -from) != 0) cards |= in_suit(to & -to, suit);
    }
  }
  return Deck(cards);
}

std::vector<int> pattern_of(const RankCounts& counts) {
  std::vector<int> pattern(counts.begin(), counts.end());
  std::erase(pattern, 0);
  return pattern;
}

TEST_CASE("the census of seven cards is the reference list, and each deck has its collection") {
  std::istringstream file(test::contents(test::source_dir() / "tests/data/poker-collections.csv"));
  std::string cards;
  std::string collection;
  std::string deck;
  std::getline(file, deck);
  for (const CensusEntry& entry : census(7)) {
    REQUIRE(std::getline(std::getline(std::getline(file, cards, ','), collection, ','), deck));
    INFO(deck);
    CHECK(to_string(entry.collection, entry.smallest_deck.size()) == collection);
    CHECK(entry.smallest_deck.size() == std::stoi(cards));
    for (const Deck& example : {read_deck(deck), entry.smallest_deck}) {
      CHECK(collection_of(winning_turns(example, Method::fast)) == entry.collection);
      CHECK(collection_of(winning_turns(example, Method::rules)) == entry.collection);
      CHECK(fewest_cards(example) == std::stoi(cards));
    }
  }
  CHECK_FALSE(std::getline(file, cards));
}

TEST_CASE("the census, decks included, is the same by both methods and for any number of jobs") {
  CHECK(census_rows(7, Method::fast) == census_rows(7, Method::rules));
  set_jobs(1);
  const std::vector<std::string> alone = census_rows(8, Method::fast);
  set_jobs(3);
  CHECK(census_rows(8, Method::fast) == alone);
  set_jobs(0);
}

TEST_CASE("every choice of ranks is listed") {
  // The coefficients of (1 + x + x^2 + x^3 + x^4)^13.
  CHECK(all_rank_counts(5).size() == 6175);
  CHECK(all_rank_counts(7).size() == 49205);
}

TEST_CASE("merging ranks loses no table of showdowns") {
  for (int n = 1; n <= 7; ++n) {
    INFO(n << " cards");
    CHECK((tables_of(unlike_rank_counts(n)) == tables_of(all_rank_counts(n))));
  }
  // Where both players can hold five cards.
  std::mt19937_64 random(7);
  const std::vector<RankCounts> unlike = unlike_rank_counts(10);
  for (int trial = 0; trial < 300; ++trial) {
    const Deck deck = random_deck(10, random);
    const std::vector<int> pattern = pattern_of(counts_of(deck));
    const SetFamily table = showdowns(deck);
    INFO(to_string(deck));
    REQUIRE(std::any_of(unlike.begin(), unlike.end(), [&](const RankCounts& counts) {
      return pattern_of(counts) == pattern && showdowns(with_ranks_of(counts, deck)) == table;
    }));
  }
}

TEST_CASE("any real deck has the hands of one of the listed suitings") {
  std::mt19937_64 random(8);
  int with_two_flushes = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const Deck deck = random_deck(5 + trial % 7, random);
    const std::vector<Ranks> flushes = flush_suits(deck);
    const std::vector<Deck> listed = all_suitings(counts_of(deck));
    const auto twin = std::find_if(listed.begin(), listed.end(), [&](const Deck& other) {
      return flush_suits(other) == flushes;
    });
    INFO(to_string(deck));
    REQUIRE(twin != listed.end());
    REQUIRE(all_splits(*twin) == all_splits(deck));
    with_two_flushes += flushes.size() == 2 ? 1 : 0;
  }
  CHECK(with_two_flushes > 10);
}

TEST_CASE("a smaller deck can have the same collection") {
  CHECK(fewest_cards(read_deck("AAAKK")) == 3);
  CHECK(fewest_cards(read_deck("AK"), Method::rules) == 1);
}

TEST_CASE("a census past its limits is refused") {
  CHECK_THROWS_AS(census(0), InputError);
  CHECK_THROWS_AS(census(11), LimitError);
  CHECK_THROWS_AS(unlike_decks(10, Method::rules), LimitError);
}

}  // namespace
}  // namespace exacta::poker
