#include "exacta/games/death/arrows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"

namespace exacta::death {
namespace {

/// The players up to the first who would speak twice, and how many of them precede the cycle.
struct Path {
  std::vector<int> speakers;
  std::size_t tail;
};

Path path_from_starter(const Arrows& arrows) {
  require_arrows(arrows);
  std::vector<int> speakers;
  std::vector<bool> spoke(arrows.size() + 1);
  int player = 1;
  for (; !spoke[player]; player = arrows[player - 1]) {
    spoke[player] = true;
    speakers.push_back(player);
  }
  const std::size_t tail = std::find(speakers.begin(), speakers.end(), player) - speakers.begin();
  return {std::move(speakers), tail};
}

}  // namespace

void require_arrows(const Arrows& arrows, bool may_be_open) {
  const auto players = std::ssize(arrows);
  if (players < 2) {
    throw InputError(
        fmt::format("the game needs the arrows of at least 2 players, not {}", players));
  }
  for (int player = 1; player <= players; ++player) {
    const int target = arrows[player - 1];
    if (target == player) {
      throw InputError(fmt::format("player {} points at themselves, which nobody may", player));
    }
    if ((target < 1 || target > players) && !(may_be_open && target == open_arrow)) {
      throw InputError(fmt::format("player {} points at {}, but the players are 1 to {}", player,
                                   target, players));
    }
  }
}

void require_count(const Integer& k) {
  if (k < 0) throw InputError("K must not be negative, as the players count down from it to 0");
}

std::size_t place_of_loser(const Integer& k, std::size_t tail, std::size_t period) {
  if (k < tail) return k.get_ui();
  return tail + (mpz_fdiv_ui(k.get_mpz_t(), period) + period - tail % period) % period;
}

std::vector<int> cycle(const Arrows& arrows) {
  const Path path = path_from_starter(arrows);
  return {path.speakers.begin() + static_cast<std::ptrdiff_t>(path.tail), path.speakers.end()};
}

int loser(const Arrows& arrows, const Integer& k) {
  const Path path = path_from_starter(arrows);
  require_count(k);
  return path.speakers[place_of_loser(k, path.tail, path.speakers.size() - path.tail)];
}

int loser_by_following(const Arrows& arrows, const Integer& k) {
  require_arrows(arrows);
  require_count(k);
  const std::size_t bits = bit_length(k);
  if (arrows.size() * bits > 1'000'000'000) {
    throw LimitError(fmt::format("{} players times the {} bits of K is past the limit of 10^9",
                                 arrows.size(), bits));
  }
  Arrows leap = arrows;
  Arrows doubled(arrows.size());
  int player = 1;
  for (std::size_t bit = 0; bit < bits; ++bit) {
    throw_if_cancelled();
    if (mpz_tstbit(k.get_mpz_t(), bit) != 0) player = leap[player - 1];
    std::transform(leap.begin(), leap.end(), doubled.begin(), [&](int to) { return leap[to - 1]; });
    leap.swap(doubled);
  }
  return player;
}

}  // namespace exacta::death
