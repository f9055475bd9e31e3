// The winner needs n - 1 captives and gains at most one a tag, so a state whose largest group lacks
// more players than there are tags left can be dropped. With d = t - (n - 1) tags to spare, the
// captives outside the largest group number at most d, and few states remain however large n is.
#include <algorithm>
#include <cmath>
#include <map>

#include "exacta/base/context.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/games/tag/endings.hpp"
#include "exacta/games/tag/partitions.hpp"

namespace exacta::tag {
namespace {

/// Chances over one denominator.
using SparseLaw = std::map<Partition, Integer>;

/// The ordered pairs of active players, or 1 where play is over.
Integer active_pairs(const Partition& state) {
  int active = 0;
  for (const Groups groups : state) active += groups.count;
  return active == 1 ? Integer(1) : Integer(active) * (active - 1);
}

/// The law one tag later, without the states whose largest group is below `needed`.
SparseLaw law_after_tag(const Game& game, const SparseLaw& law, int needed, Integer& denominator) {
  Integer scale = 1;
  for (const auto& entry : law) scale = lcm(scale, active_pairs(entry.first));
  denominator *= scale * game.outcomes();
  SparseLaw next;
  for (const auto& entry : law) {
    throw_if_cancelled();
    const Partition& state = entry.first;
    const Integer share = entry.second * (scale / active_pairs(state));
    const auto move = [&](Partition to, const Integer& weight) {
      if (weight == 0 || to.back().size < needed) return;
      mpz_addmul(next[std::move(to)].get_mpz_t(), share.get_mpz_t(), weight.get_mpz_t());
    };
    if (state.back().size == game.n()) move(state, game.outcomes());
    for_each_pair(state, [&](int tagger, int tagged, unsigned long ways) {
      move(changed(state, capture(tagger, tagged)), game.stays() * ways);
      if (game.escapes() == 0) return;
      move(changed(state, break_free(tagger, tagged)), game.escapes() * ways);
    });
  }
  return next;
}

}  // namespace

Rational ends_soon(const Game& game, int t) {
  SparseLaw law{{{{1, game.n()}}, 1}};
  Integer denominator = 1;
  Progress progress("following the game", t);
  for (int left = t - 1; left >= 0; --left) {
    law = law_after_tag(game, law, game.n() - left, denominator);
    progress.advance();
  }
  return ratio(law[{{game.n(), 1}}], denominator);
}

double cost_of_ending_soon(const Game& game, int t) {
  const int spare = t - (game.n() - 1);
  if (spare > max_chain_players) return HUGE_VAL;
  double states = spare + 1;
  for (int outside = 1; outside <= spare; ++outside) {
    states += (spare - outside + 1) * static_cast<double>(partition_count(outside));
  }
  constexpr double cost_of_a_move = 300;
  const double step_words =
      ((spare + 2) * std::log2(game.n()) + static_cast<double>(bit_length(game.outcomes()))) / 64;
  const double moves = spare + 2;
  return t * states * (moves * cost_of_a_move + t * step_words / 2 * (moves + step_words));
}

}  // namespace exacta::tag
