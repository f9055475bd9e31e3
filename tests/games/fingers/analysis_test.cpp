#include "exacta/games/fingers/analysis.hpp"

#include <algorithm>
#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/games/fingers/table.hpp"
#include "support/catch.hpp"

namespace exacta::fingers {
namespace {

using solve::Outcome;

Analysis fast(int n, const Position& root) {
  std::shared_ptr<const Table> none;
  return Analysis::fast(n, root, none);
}

Position random_position(std::mt19937& random, int m, int n) {
  const auto hands = [&] {
    std::vector<int> shown(m);
    for (int& fingers : shown) fingers = static_cast<int>(random() % n);
    return Hands(shown);
  };
  Position position{hands(), hands()};
  if (position.theirs.live() == 0) position.theirs.add(1, 1);
  return position;
}

TEST_CASE("both methods give the published lengths of Fingers") {
  const auto analyse = GENERATE(&fast, &Analysis::by_rules);
  CHECK(analyse(6, start(1)).outcome() == Outcome{10});
  CHECK(analyse(4, start(2)).outcome() == Outcome{7});
  CHECK(analyse(5, start(2)).outcome() == Outcome{});
  CHECK(analyse(3, start(4)).outcome() == Outcome{14});
  CHECK(analyse(4, start(7)).outcome() == Outcome{31});
  CHECK(analyse(2, start(50'000)).outcome() == Outcome{99'999});
  // The Fibonacci entry point of 10^4 is 7500 (OEIS A001177).
  CHECK(analyse(10'000, start(1)).outcome() == Outcome{7498});
}

TEST_CASE("the methods agree on outcomes, best touches and lines from random positions") {
  const auto size = GENERATE(table<int, int>(
      {{1, 11}, {1, 30}, {5, 2}, {6, 3}, {4, 4}, {3, 5}, {3, 6}, {2, 7}, {2, 8}, {2, 12}}));
  const int m = std::get<0>(size);
  const int n = std::get<1>(size);
  std::mt19937 random(100 * m + n);
  std::shared_ptr<const Table> kept;
  for (int trial = 0; trial < 25; ++trial) {
    const Position root = random_position(random, m, n);
    CAPTURE(n, root.mine.shown(m), root.theirs.shown(m));
    const Analysis plain = Analysis::by_rules(n, root);
    const Analysis quick = Analysis::fast(n, root, kept);
    REQUIRE(quick.outcome() == plain.outcome());
    REQUIRE(quick.best_touches() == plain.best_touches());
    REQUIRE(quick.line(10'000) == plain.line(10'000));
  }
}

TEST_CASE("a table large enough for threads obeys minimax, for any number of them") {
  set_jobs(GENERATE(1, 3));
  const Table table(7, 7);
  set_jobs(0);
  std::mt19937 random(7);
  for (int trial = 0; trial < 3000; ++trial) {
    const Position position = random_position(random, 7, 7);
    const auto merit = [](Outcome o) {
      return o.turns ? (o.winner() == 1 ? 1 : -1) * (1000 - static_cast<int>(*o.turns)) : 0;
    };
    int best = merit(Outcome{0});
    for (const Touch touch : touches(position)) {
      Position next = position;
      play(7, next, touch);
      best = std::max(best, merit(table.outcome(next).one_turn_earlier()));
    }
    CAPTURE(position.mine.shown(7), position.theirs.shown(7));
    REQUIRE(merit(table.outcome(position)) == best);
  }
}

TEST_CASE("a line ends with the loser out of hands, or with a repeat") {
  const std::vector<Position> won = fast(4, start(3)).line(100);
  CHECK(won.size() == 16);
  CHECK(won.back().mine.live() == 0);
  const std::vector<Position> tied = fast(5, start(2)).line(1000);
  CHECK(std::count(tied.begin(), tied.end(), tied.back()) >= 2);
  CHECK_THROWS_AS(fast(4, start(3)).line(15), LimitError);
}

TEST_CASE("one hand against many needs no table") {
  Position position = start(60);
  position.mine = Hands({1});
  CHECK(table_bytes(60, 4) > max_table_bytes);
  CHECK(fast(4, position).outcome().winner() == 2);
}

TEST_CASE("impossible and oversized games of Fingers are refused") {
  CHECK_THROWS_AS(start(0), InputError);
  CHECK_THROWS_AS(fast(1, start(1)), InputError);
  CHECK_THROWS_WITH(fast(5, {Hands({5}), Hands({1})}), test::has("0 to 4 fingers, not 5"));
  CHECK_THROWS_AS(fast(5, {Hands({-1}), Hands({1})}), InputError);
  CHECK_THROWS_AS(fast(5, {Hands({1}), Hands({0})}), InputError);
  CHECK_THROWS_AS(fast(7, start(16)), LimitError);
  CHECK_THROWS_AS(fast(max_forced_size, start(2)), LimitError);
  CHECK_THROWS_AS(fast(max_forced_size, start(max_forced_size)), LimitError);
  CHECK_THROWS_AS(Analysis::by_rules(7, start(8)), LimitError);
  CHECK(table_bytes(15, 7) <= max_table_bytes);
}

}  // namespace
}  // namespace exacta::fingers
