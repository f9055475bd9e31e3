#include "exacta/games/poker/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <unordered_map>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/games/poker/all_decks.hpp"

namespace exacta::poker {
namespace {

/// Where a deck stands in the order: whether it has a flush, which rank counts, which suiting.
using Place = std::tuple<bool, std::size_t, std::size_t>;

struct PlacedDeck {
  Place place;
  Deck deck;
};

/// The first deck found for each family of winning turns.
using FirstDecks = std::unordered_map<SetFamily, PlacedDeck, SetFamily::Hash>;

void keep_if_first(FirstDecks& firsts, const SetFamily& winning_turns, const PlacedDeck& placed) {
  PlacedDeck& kept = firsts.try_emplace(winning_turns, placed).first->second;
  if (placed.place < kept.place) kept = placed;
}

void require_census_size(int n, Method method) {
  if (n < 1) throw InputError(fmt::format("a deck has at least one card, not {}", n));
  if (n > max_census_size(method)) {
    throw LimitError(fmt::format("this needs all decks of {} cards, and the limit is {}", n,
                                 max_census_size(method)));
  }
}

FirstDecks first_decks(int n, Method method) {
  const std::vector<RankCounts> holdings =
      method == Method::fast ? unlike_rank_counts(n) : all_rank_counts(n);
  Progress progress(fmt::format("poker decks of {} cards", n), holdings.size());
  FirstDecks firsts;
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  constexpr std::size_t holdings_worth_a_thread = 64;
  parallel_team(static_cast<int>(1 + holdings.size() / holdings_worth_a_thread), [&](int, int) {
    Solver solver(method);
    FirstDecks own;
    for (std::size_t i = next++; i < holdings.size(); i = next++) {
      const std::vector<Deck> decks = all_suitings(holdings[i]);
      for (std::size_t j = 0; j < decks.size(); ++j) {
        keep_if_first(own, solver.winning_turns(decks[j]), {{j > 0, i, j}, decks[j]});
      }
      progress.advance();
    }
    const std::lock_guard lock(mutex);
    for (const auto& [winning_turns, placed] : own) keep_if_first(firsts, winning_turns, placed);
  });
  return firsts;
}

}  // namespace

std::vector<SolvedDeck> unlike_decks(int n, Method method) {
  require_census_size(n, method);
  std::map<Place, SolvedDeck> by_place;
  for (const auto& [winning_turns, placed] : first_decks(n, method)) {
    by_place.emplace(placed.place, SolvedDeck{placed.deck, winning_turns});
  }
  std::vector<SolvedDeck> decks;
  decks.reserve(by_place.size());
  for (auto& entry : by_place) decks.push_back(std::move(entry.second));
  return decks;
}

std::vector<CensusEntry> census(int k, Method method) {
  require_census_size(k, method);
  std::vector<CensusEntry> entries;
  std::set<Collection> seen;
  for (int n = 1; n <= k; ++n) {
    std::map<std::string, CensusEntry> by_text;
    for (const SolvedDeck& solved : unlike_decks(n, method)) {
      throw_if_cancelled();
      const Collection collection = collection_of(solved.winning_turns);
      if (!seen.insert(collection).second) continue;
      by_text.emplace(to_string(collection, n), CensusEntry{collection, solved.deck});
    }
    for (auto& entry : by_text) entries.push_back(std::move(entry.second));
  }
  return entries;
}

int fewest_cards(const Deck& deck, Method method) {
  if (deck.size() == 1) return 1;
  require_census_size(deck.size() - 1, method);
  const Collection wanted = collection_of(winning_turns(deck, method));
  // A collection names no turn that its deck lacks.
  int least = 1;
  for (const Turns& turns : wanted.minimal) least = std::max(least, turns.back());
  for (int n = least; n < deck.size(); ++n) {
    for (const SolvedDeck& solved : unlike_decks(n, method)) {
      throw_if_cancelled();
      if (collection_of(solved.winning_turns) == wanted) return n;
    }
  }
  return deck.size();
}

}  // namespace exacta::poker
