#include "exacta/games/death/teams.hpp"

#include <fmt/format.h>

#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/games/death/arrows.hpp"

namespace exacta::death {
namespace {

/// K modulo 1, 2, 3, ..., each found once and only when it is needed.
class Remainders {
 public:
  Remainders(int n, const Integer& k) : k_(k) {
    if (n > max_team_size) {
      throw LimitError(fmt::format("a team of {} is past the limit of {}", n, max_team_size));
    }
    if (n * static_cast<double>(bit_length(k)) > max_team_work) {
      throw LimitError(fmt::format("{} players times the {} bits of K is past the limit of {:g}", n,
                                   bit_length(k), max_team_work));
    }
  }

  int modulo(int p) {
    while (std::ssize(known_) < p) {
      throw_if_cancelled();
      known_.push_back(static_cast<int>(mpz_fdiv_ui(k_.get_mpz_t(), known_.size() + 1)));
    }
    return known_[p - 1];
  }

 private:
  const Integer& k_;
  std::vector<int> known_;
};

// The best cycle of P players has as many starters as it can: the last min(S, P - 1) of the line.
// With P - 1 of them, the one opponent says 0 when P divides K - S. With all S, the cycle begins at
// player 1, and a starter says 0 when K mod P is below S. P = S + 1 also covers every K < S.
bool has_winning_cycle(int n, int s, Remainders& k) {
  for (int p = 2; p <= n + s; ++p) {
    if (p <= s + 1 ? k.modulo(p) != s % p : k.modulo(p) < s) return true;
  }
  return false;
}

}  // namespace

void require_teams(int n, int s, const Integer& k) {
  if (n < 1) throw InputError(fmt::format("a team needs at least 1 player, not {}", n));
  if (s < 1 || s > n) {
    throw InputError(fmt::format("S counts starters, so it must be from 1 to {}, not {}", n, s));
  }
  require_count(k);
}

void require_players(int players, const Integer& k) {
  if (players < 2)
    throw InputError(fmt::format("the game needs at least 2 players, not {}", players));
  require_count(k);
}

bool second_wins(int n, int s, const Integer& k) {
  require_teams(n, s, k);
  Remainders remainders(n, k);
  return has_winning_cycle(n, s, remainders);
}

bool starter_wins(int n, const Integer& k) { return !second_wins(n, 1, k); }

bool starter_can_win(int n, const Integer& k) {
  require_teams(n, 1, k);
  Remainders remainders(n, k);
  for (int s = 1; s <= n; ++s) {
    throw_if_cancelled();
    if (!has_winning_cycle(n, s, remainders)) return true;
  }
  return false;
}

bool starter_safe(int players, const Integer& k) {
  require_players(players, k);
  return starter_wins(players - 1, k);
}

}  // namespace exacta::death
