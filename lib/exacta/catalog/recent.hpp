// The solutions of the last few games that a Session asked about, so that a sweep over the states
// of one game costs one solve.
#pragma once

#include <algorithm>
#include <list>
#include <utility>

#include "exacta/lang/call.hpp"

namespace exacta::catalog {

/// Whether the solutions are small enough to keep one more, where they can tell their size.
template <class Game, class Solution>
bool have_room(const std::list<std::pair<Game, Solution>>& entries) {
  constexpr std::size_t games_always_kept = 4;
  if (entries.size() < games_always_kept) return true;
  if constexpr (requires(const Solution& solution) { solution.bytes(); }) {
    constexpr std::size_t most_games = 64;
    constexpr std::size_t most_bytes = 150'000'000;
    std::size_t bytes = 0;
    for (const auto& entry : entries) bytes += entry.second.bytes();
    return entries.size() < most_games && bytes < most_bytes;
  }
  return false;
}

/// The Solution made from this game. It lasts at least until four other games have been asked
/// about.
template <class Solution, class Game>
Solution& recent(const lang::Call& call, const Game& game) {
  using Entry = std::pair<Game, Solution>;
  auto& entries = call.state<std::list<Entry>>();
  const auto found = std::ranges::find(entries, game, &Entry::first);
  if (found != entries.end()) {
    entries.splice(entries.begin(), entries, found);
  } else {
    while (!have_room(entries)) entries.pop_back();
    entries.emplace_front(game, Solution(game));
  }
  return entries.front().second;
}

}  // namespace exacta::catalog
