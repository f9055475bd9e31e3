#include "exacta/games/death/teams.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "exacta/base/errors.hpp"
#include "exacta/games/death/play.hpp"
#include "support/catch.hpp"

namespace exacta::death {
namespace {

/// Every way to fill the open arrows.
std::vector<Arrows> completions(const Arrows& arrows) {
  const auto open = std::find(arrows.begin(), arrows.end(), open_arrow) - arrows.begin();
  if (open == std::ssize(arrows)) return {arrows};
  std::vector<Arrows> all;
  for (int target = 1; target <= std::ssize(arrows); ++target) {
    if (target == open + 1) continue;
    Arrows chosen = arrows;
    chosen[open] = target;
    for (Arrows& whole : completions(chosen)) all.push_back(std::move(whole));
  }
  return all;
}

int counted_out(const Arrows& arrows, int k) {
  int speaker = 1;
  for (; k > 0; --k) speaker = arrows[speaker - 1];
  return speaker;
}

/// Whether one pointing of a team of n wins in all of these games in which it appears.
bool has_sure_pointing(const std::vector<Arrows>& games, int n, bool starters, int k) {
  std::map<Arrows, bool> can_lose;
  for (const Arrows& arrows : games) {
    const auto first = arrows.begin() + (starters ? 0 : n);
    can_lose[Arrows(first, first + n)] |= (counted_out(arrows, k) <= n) == starters;
  }
  return std::any_of(can_lose.begin(), can_lose.end(), [](auto& entry) { return !entry.second; });
}

TEST_CASE("play agrees with counting out every complete pointing") {
  for (int n = 1; n <= 3; ++n) {
    const Arrows open(2 * std::size_t(n), open_arrow);
    const std::vector<Arrows> every_game = completions(open);
    for (int k = 0; k <= 66; ++k) {
      CAPTURE(n, k);
      REQUIRE(starter_can_win_by_play(n, k) == has_sure_pointing(every_game, n, true, k));
      Arrows line = open;
      for (int s = 1; s <= n; ++s) {
        line[s - 1] = n + 1;
        REQUIRE(second_wins_by_play(n, s, k) == has_sure_pointing(completions(line), n, false, k));
        line[s - 1] = s + 1;
      }
    }
  }
}

TEST_CASE("the possible losers are those of the complete pointings") {
  for (const Arrows& arrows : {Arrows{0, 0}, {4, 4, 4, 0, 0, 0}, {2, 0, 5, 3, 0}, {2, 3, 2}}) {
    for (int k = 0; k <= 30; ++k) {
      std::set<int> found;
      for (const Arrows& whole : completions(arrows)) found.insert(counted_out(whole, k));
      CAPTURE(arrows, k);
      REQUIRE(losers(arrows, k) == std::vector(found.begin(), found.end()));
    }
  }
}

void require_methods_agree(int n, const Integer& k) {
  INFO("N = " << n << ", K = " << k.get_str());
  REQUIRE(starter_wins(n, k) == starter_wins_by_play(n, k));
  REQUIRE(starter_can_win(n, k) == starter_can_win_by_play(n, k));
  REQUIRE(starter_safe(n + 3, k) == starter_safe_by_play(n + 3, k));
  for (int s = 1; s <= n; ++s) REQUIRE(second_wins(n, s, k) == second_wins_by_play(n, s, k));
}

TEST_CASE("the remainders of K agree with play") {
  // Play repeats with period lcm(2..2N) from K = 2N on, so this is every K for N <= 4.
  for (int n = 1; n <= 4; ++n) {
    for (int k = 0; k <= 848; ++k) require_methods_agree(n, k);
  }
  for (int k = 0; k < 16; ++k) require_methods_agree(4, (Integer(840) << 200) + k);
  for (const int k : {4, 5, 6, 7, 14, 38, 39, 49, 62, 123, 124, 125}) require_methods_agree(5, k);
}

TEST_CASE("the starters have wins beyond pointing at one opponent") {
  std::vector<int> further;
  for (int k = 1; k <= 50; ++k) {
    if (starter_can_win(4, k) && !starter_wins(4, k)) further.push_back(k);
  }
  CHECK(further == std::vector{2, 3, 4, 14, 38, 39});
}

TEST_CASE("large teams and huge counts") {
  Integer factorial;
  mpz_fac_ui(factorial.get_mpz_t(), 2000);
  CHECK(starter_wins(1999, factorial + 1));
  CHECK_FALSE(starter_can_win(1999, factorial));
  CHECK(starter_can_win(1000, factorial + 1000));
  CHECK(starter_wins(1'000'001, 1'000'003));
  CHECK_FALSE(starter_wins(1'000'002, 1'000'003));
  CHECK(starter_can_win(1'000'000, 999'998));
}

TEST_CASE("impossible teams and sizes past the limits are refused") {
  CHECK_THROWS_AS(starter_wins(0, 7), InputError);
  CHECK_THROWS_AS(second_wins(3, 4, 7), InputError);
  CHECK_THROWS_AS(second_wins_by_play(3, 0, 7), InputError);
  CHECK_THROWS_AS(starter_can_win(3, -1), InputError);
  CHECK_THROWS_AS(starter_safe(1, 7), InputError);
  CHECK_THROWS_AS(starter_wins(max_team_size + 1, 7), LimitError);
  CHECK_THROWS_AS(starter_wins(max_team_size, Integer(1) << 100'000), LimitError);
  CHECK_THROWS_AS(starter_can_win_by_play(2'000'000'000, 7), LimitError);
  CHECK_THROWS_AS(losers(Arrows(11, open_arrow), 7), LimitError);
}

}  // namespace
}  // namespace exacta::death
