#include "exacta/games/death/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/games/death/teams.hpp"

namespace exacta::death {
namespace {

/// The players first..last.
struct Side {
  int first;
  int last;
};

void require_playable(std::int64_t players) {
  if (players > max_players_in_play) {
    throw LimitError(fmt::format("play over all pointings is limited to {} players, not {}",
                                 max_players_in_play, players));
  }
}

Arrows all_open(std::int64_t players) {
  require_playable(players);
  return Arrows(players, open_arrow);
}

class Play {
 public:
  Play(Arrows arrows, const Integer& k) : arrows_(std::move(arrows)) {
    for (std::size_t length = 2; length <= arrows_.size(); ++length) {
      for (std::size_t tail = 0; tail + 2 <= length; ++tail) {
        loser_at_[length][tail] = place_of_loser(k, tail, length - tail);
      }
    }
  }

  /// Whether some choice of the open arrows makes one of `side` say 0.
  bool can_lose(Side side) { return can_lose_from(1, 0, side); }

  /// Whether `side`, whose arrows are open, has a pointing with which it cannot lose.
  bool can_force_win(Side side) { return can_force_win_from(side.first, side); }

 private:
  int players() const { return static_cast<int>(arrows_.size()); }

  /// `speaker` is pointed at after `length` players have spoken, none of them twice.
  bool can_lose_from(int speaker, int length, Side side) {
    if (order_[speaker] != 0) {
      const int loser = path_[loser_at_[length][order_[speaker] - 1]];
      return side.first <= loser && loser <= side.last;
    }
    path_[length] = speaker;
    order_[speaker] = length + 1;
    const int arrow = arrows_[speaker - 1];
    bool found = arrow != open_arrow && can_lose_from(arrow, length + 1, side);
    for (int target = 1; arrow == open_arrow && target <= players() && !found; ++target) {
      found = target != speaker && can_lose_from(target, length + 1, side);
    }
    order_[speaker] = 0;
    return found;
  }

  bool can_force_win_from(int chooser, Side side) {
    if (chooser > side.last) return !can_lose(side);
    throw_if_cancelled();
    for (int target = 1; target <= players(); ++target) {
      arrows_[chooser - 1] = target;
      if (target != chooser && can_force_win_from(chooser + 1, side)) return true;
    }
    return false;
  }

  template <class T>
  using ByPlayer = std::array<T, max_players_in_play + 1>;

  Arrows arrows_;
  /// place_of_loser, by the length of the path and of its tail.
  ByPlayer<ByPlayer<std::size_t>> loser_at_{};
  ByPlayer<int> path_{};
  /// When each player spoke, from 1, or 0 for one who has not.
  ByPlayer<int> order_{};
};

}  // namespace

std::vector<int> losers(const Arrows& arrows, const Integer& k) {
  require_arrows(arrows, true);
  require_count(k);
  require_playable(std::ssize(arrows));
  Play play(arrows, k);
  std::vector<int> found;
  for (int player = 1; player <= std::ssize(arrows); ++player) {
    if (play.can_lose({player, player})) found.push_back(player);
  }
  return found;
}

bool starter_wins_by_play(int n, const Integer& k) {
  require_teams(n, 1, k);
  Arrows arrows = all_open(2 * std::int64_t{n});
  std::fill_n(arrows.begin(), n, n + 1);
  return !Play(arrows, k).can_lose({1, n});
}

bool starter_can_win_by_play(int n, const Integer& k) {
  require_teams(n, 1, k);
  return Play(all_open(2 * std::int64_t{n}), k).can_force_win({1, n});
}

bool second_wins_by_play(int n, int s, const Integer& k) {
  require_teams(n, s, k);
  Arrows arrows = all_open(2 * std::int64_t{n});
  std::iota(arrows.begin(), arrows.begin() + s, 2);
  arrows[s - 1] = n + 1;
  return Play(arrows, k).can_force_win({n + 1, 2 * n});
}

bool starter_safe_by_play(int players, const Integer& k) {
  require_players(players, k);
  return Play(all_open(players), k).can_force_win({1, 1});
}

}  // namespace exacta::death
