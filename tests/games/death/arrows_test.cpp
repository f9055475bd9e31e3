#include "exacta/games/death/arrows.hpp"

#include <random>

#include "exacta/base/errors.hpp"
#include "support/catch.hpp"

namespace exacta::death {
namespace {

TEST_CASE("the loser is K arrows from the starter") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const int players = 2 + trial % 20;
    Arrows arrows;
    for (int i = 0; i < players; ++i) {
      arrows.push_back(1 + (i + 1 + static_cast<int>(random() % (players - 1))) % players);
    }
    CAPTURE(arrows);
    for (int k = 0, speaker = 1; k < 60; ++k, speaker = arrows[speaker - 1]) {
      REQUIRE(loser(arrows, k) == speaker);
      REQUIRE(loser_by_following(arrows, k) == speaker);
    }
    const Integer huge = (Integer(random()) << 300) + trial;
    REQUIRE(loser(arrows, huge) == loser_by_following(arrows, huge));
  }
}

TEST_CASE("the cycle leaves out those who speak once or never") {
  CHECK(cycle({2, 1}) == std::vector{1, 2});
  CHECK(cycle({5, 1, 4, 5, 3}) == std::vector{5, 3, 4});
}

TEST_CASE("impossible arrows and counts are refused") {
  using test::has;
  CHECK_THROWS_WITH(loser({2, 2, 1}, 5), has("player 2 points at themselves"));
  CHECK_THROWS_WITH(loser({2, 1, 3}, 5), has("player 3 points at themselves"));
  CHECK_THROWS_WITH(loser({2, 3}, 5), has("player 2 points at 3, but the players are 1 to 2"));
  CHECK_THROWS_WITH(loser_by_following({2, 0}, 5), has("player 2 points at 0"));
  CHECK_THROWS_WITH(loser({}, 5), has("at least 2 players"));
  CHECK_THROWS_WITH(loser({2, 1}, -1), has("K must not be negative"));
  Arrows crowd(100'000, 1);
  crowd[0] = 2;
  CHECK_THROWS_AS(loser_by_following(crowd, Integer(1) << 10'000), LimitError);
}

}  // namespace
}  // namespace exacta::death
