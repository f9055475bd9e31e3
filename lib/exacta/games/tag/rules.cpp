#include "exacta/games/tag/rules.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "exacta/base/errors.hpp"

namespace exacta::tag {

Game::Game(int n, const Rational& escape) : n_(n), escape_(escape) {
  require_players(n);
  if (escape < 0 || escape > 1) throw InputError("escape must be a chance, from 0 to 1");
}

void require_players(int n) {
  if (n < 1) throw InputError("the game needs at least 1 player");
}

Partition partition_of(const std::vector<int>& captives) {
  if (captives.empty()) throw InputError("captives needs an entry for at least 1 active player");
  std::map<int, int> counts;
  std::int64_t players = 0;
  for (const int held : captives) {
    if (held < 0) throw InputError("nobody can hold " + std::to_string(held) + " captives");
    players += std::int64_t{held} + 1;
    if (players > std::numeric_limits<int>::max()) {
      throw LimitError("the number of players is past the limit");
    }
    ++counts[held + 1];
  }
  Partition state;
  for (const auto& [size, count] : counts) state.push_back({size, count});
  return state;
}

Partition changed(Partition state, const Change& change) {
  for (const Groups edit : {Groups{change.tagger, -1}, Groups{change.tagged, -1},
                            Groups{change.tagger_after, 1}, change.tagged_after}) {
    const auto place = std::ranges::lower_bound(state, edit.size, {}, &Groups::size);
    if (place != state.end() && place->size == edit.size) {
      place->count += edit.count;
    } else {
      state.insert(place, edit);
    }
  }
  std::erase_if(state, [](Groups groups) { return groups.count == 0; });
  return state;
}

int players_of(const Partition& state) {
  int players = 0;
  for (const Groups groups : state) players += groups.size * groups.count;
  return players;
}

}  // namespace exacta::tag
