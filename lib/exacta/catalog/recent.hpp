// The solutions of the last few games that a Session asked about, so that a sweep over the states
// of one game costs one solve.
#pragma once

#include <algorithm>
#include <cstddef>

#include "exacta/base/cache.hpp"
#include "exacta/lang/call.hpp"

namespace exacta::catalog {

template <class Solution, class Game>
class RecentSolutions {
 public:
  Solution& of(const Game& game) {
    cache_.remeasure_newest(bytes_of);
    if (Solution* known = cache_.find(game)) return *known;
    return cache_.put(game, Solution(game), budget / most_games);
  }

 private:
  static constexpr std::size_t budget = 150'000'000;
  static constexpr std::size_t always_kept = 4;
  /// Games have no hash, so they are compared one by one, and must be few.
  static constexpr std::size_t most_games = 64;
  struct NoHash {
    std::size_t operator()(const Game& /*game*/) const { return 0; }
  };

  static std::size_t bytes_of(const Solution& solution) {
    if constexpr (requires { solution.bytes(); }) {
      return std::max<std::size_t>(solution.bytes(), budget / most_games);
    }
    return budget;
  }

  Cache<Game, Solution, NoHash> cache_{budget, always_kept};
};

/// The Solution made from this game. It lasts at least until four other games have been asked
/// about.
template <class Solution, class Game>
Solution& recent(const lang::Call& call, const Game& game) {
  return call.state<RecentSolutions<Solution, Game>>().of(game);
}

}  // namespace exacta::catalog
