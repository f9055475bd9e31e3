#include <set>

#include "exacta/base/errors.hpp"
#include "exacta/games/tag/chains.hpp"
#include "exacta/games/tag/endings.hpp"
#include "exacta/games/tag/score.hpp"
#include "exacta/games/tag/team.hpp"
#include "exacta/solve/chain/absorption.hpp"
#include "exacta/solve/chain/steps.hpp"
#include "support/catch.hpp"

using namespace exacta;
using namespace exacta::tag;

namespace {

std::vector<Rational> escapes() {
  return {0, 1, ratio(1, 2), ratio(1, 3), ratio(9, 10), power(ratio(2, 3), 45)};
}

}  // namespace

TEST_CASE("tag has its known values") {
  CHECK(length(Game(1)) == Rational(0));
  CHECK(length(Game(12)) == Rational(2047));
  CHECK(length(Game(5, ratio(1, 3))) == ratio(609, 16));
  CHECK(length(Game(1000, ratio(1, 2))) == Rational(power(3, 999) - 1));
  CHECK(variance(Game(9)) == Rational(59648));
  CHECK(remaining(partition_of({0, 1, 3})) == Rational(55));
  CHECK(Endings(Game(4)).ends_by(5) == ratio(53, 108));
  CHECK(team_length(9) == 64);
  CHECK(team_variance(5) == ratio(890, 9));
}

TEST_CASE("the cursor meets each partition once, in the order of its numbers") {
  PartitionCursor cursor({{1, 20}});
  std::set<Partition> seen;
  do {
    REQUIRE(cursor.number() == seen.size());
    REQUIRE(players_of(cursor.partition()) == 20);
    seen.insert(cursor.partition());
  } while (cursor.advance());
  CHECK(seen.size() == 627);
  CHECK(partition_count(max_chain_players) == 1741630);
}

TEST_CASE("the score gives the chain's length from every state, and its variance") {
  for (int n = 1; n <= 9; ++n) {
    for (const Rational& escape : escapes()) {
      CAPTURE(n, escape);
      const Game game(n, escape);
      const solve::Chain chain = chaos_chain(game);
      const solve::StateValues lengths = solve::lengths(chain);
      PartitionCursor cursor({{1, n}});
      do {
        REQUIRE(remaining(cursor.partition(), escape) == lengths[cursor.number()]);
      } while (cursor.advance());
      REQUIRE(length(game) == lengths[0]);
      REQUIRE(variance(game) == solve::variance(chain, 0));
    }
  }
}

TEST_CASE("a large chain's variance, which the solver finds from the visits, is the score's") {
  // From 128 states on, the solver tries the visits too. Here they are the shorter numbers.
  const Game game(GENERATE(14, 20), GENERATE(Rational(0), ratio(1, 2)));
  CHECK(solve::variance(chaos_chain(game), 0) == variance(game));
}

TEST_CASE("only the right score has drift 1 in every state") {
  const Game game(14, ratio(1, 3));
  std::vector<Rational> scores(game.n());
  for (int k = 0; k < game.n(); ++k) scores[k] = score(k, game.escape()).value();
  CHECK(solve::drifts(chaos_chain(game), total_scores(scores)) == std::vector<Rational>{1});
  scores[9] += 1;
  CHECK(solve::drifts(chaos_chain(game), total_scores(scores)).size() > 1);
}

TEST_CASE("each way to the chance of ending agrees with the chain") {
  for (const int n : {1, 2, 3, 6}) {
    for (const Rational& escape : escapes()) {
      const Game game(n, escape);
      const solve::Chain chain = chaos_chain(game);
      Endings endings(game);
      // Up and down, and far enough for a jump to be the cheapest way.
      for (const int t : {0, 1, 2, 5, 6, 7, 20, 8, 1500, 21, 1100, 1101}) {
        if (t > 100 && bit_length(game.outcomes()) > 2) continue;
        CAPTURE(n, escape, t);
        const Rational chance = solve::ends_by(chain, 0, t);
        REQUIRE(endings.ends_by(t) == chance);
        if (t <= 21) REQUIRE(ends_soon(game, t) == chance);
      }
    }
  }
  CHECK(Endings(Game(22)).ends_by(25) == solve::ends_by(chaos_chain(Game(22)), 0, 25));
}

TEST_CASE("the shortest game is one player tagging all the others") {
  Integer factorial;
  mpz_fac_ui(factorial.get_mpz_t(), 199);
  CHECK(Endings(Game(200)).ends_by(199) == ratio(1, factorial));
  CHECK(Endings(Game(200)).ends_by(198) == 0);
}

TEST_CASE("team tag's waits agree with its chain") {
  for (int n = 1; n <= 11; ++n) {
    CAPTURE(n);
    const solve::Chain chain = team_chain(n);
    CHECK(solve::lengths(chain)[0] == team_length(n));
    CHECK(solve::variance(chain, 0) == team_variance(n));
    CHECK(solve::lengths(team_chain(n, Draw::opponents))[0] == opponents_length(n));
    for (const int t : {0, n - 1, n, 40}) CHECK(solve::ends_by(chain, 0, t) == team_ends_by(n, t));
    TeamEndings endings(n);
    for (const int t : {40, 41, 50, 49, 35, 35, 12, 0, 13}) {
      CHECK(solve::ends_by(chain, 0, t) == endings.ends_by(t));
    }
  }
}

TEST_CASE("tag refuses bad input and sizes past its limits") {
  CHECK_THROWS_AS(Game(0), InputError);
  CHECK_THROWS_AS(Game(3, 2), InputError);
  CHECK_THROWS_AS(partition_of({}), InputError);
  CHECK_THROWS_WITH(partition_of({1, -2}), test::has("-2"));
  CHECK_THROWS_AS(partition_of({2'000'000'000, 2'000'000'000}), LimitError);
  CHECK_THROWS_AS(chaos_chain(Game(max_chain_players + 1)), LimitError);
  CHECK_THROWS_AS(team_chain(0), InputError);
  CHECK_THROWS_AS(variance(Game(100'000, power(10, -50))), LimitError);
  CHECK_THROWS_AS(Endings(Game(30)).ends_by(1'000'000), LimitError);
  CHECK_THROWS_AS(team_ends_by(1000, 1'000'000), LimitError);
}
