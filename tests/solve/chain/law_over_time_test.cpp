#include "exacta/solve/chain/law_over_time.hpp"

#include <algorithm>
#include <numeric>

#include "exacta/base/errors.hpp"
#include "solve/chain/samples.hpp"
#include "support/catch.hpp"

namespace exacta::solve {
namespace {

/// The laws from state 0 after 0, 1, ... moves, by a matrix of rationals.
test::Matrix plain_laws(const Chain& chain, std::size_t count) {
  const test::Matrix chances = test::chances_of(chain);
  test::Matrix laws(count, std::vector<Rational>(chain.size()));
  laws[0][0] = 1;
  for (std::size_t t = 1; t < count; ++t) {
    for (State from = 0; from < chain.size(); ++from) {
      if (chain.is_final(from)) laws[t][from] += laws[t - 1][from];
      for (State to = 0; to < chain.size(); ++to)
        laws[t][to] += laws[t - 1][from] * chances[from][to];
    }
  }
  return laws;
}

std::vector<std::size_t> rising(std::size_t count) {
  std::vector<std::size_t> times(count);
  std::iota(times.begin(), times.end(), 0);
  return times;
}

}  // namespace

TEST_CASE("laws are the same in any order of times, whatever room there is to keep them") {
  std::mt19937 random(11);
  for (int round = 0; round < 60; ++round) {
    const Chain chain =
        test::random_chain(random, 1 + round % 9, 3, round % 4, round % 2 == 0 ? 2 : 40);
    const test::Matrix expected = plain_laws(chain, 24);
    std::vector<Rational> scores(chain.size());
    for (Rational& score : scores) score = ratio(random() % 9, 1 + random() % 5);
    LawOverTime laws(0, std::array{0, 3000, 10'000, 1'000'000}[round / 2 % 4]);
    for (int call = 0; call < 40; ++call) {
      const std::size_t t = random() % expected.size();
      CAPTURE(round, call, t);
      SparseLaw law;
      Rational ended = 0;
      for (State state = 0; state < chain.size(); ++state) {
        if (expected[t][state] != 0) law.emplace_back(state, expected[t][state]);
        if (chain.is_final(state)) ended += expected[t][state];
      }
      REQUIRE(laws.ends_by(chain, t) == ended);
      REQUIRE(laws.after(chain, t) == law);
      REQUIRE(laws.mean_after(chain, t, scores) ==
              std::inner_product(scores.begin(), scores.end(), expected[t].begin(), Rational(0)));
    }
  }
}

TEST_CASE("a sweep over the moves takes about one pass, in bounded memory") {
  constexpr std::size_t count = 1000;
  const Chain chain = test::walk(12, 1, 2);
  std::vector<std::size_t> falling = rising(count);
  std::ranges::reverse(falling);
  std::vector<std::size_t> shuffled = falling;
  std::ranges::shuffle(shuffled, std::mt19937(12));
  const auto passes = [&](const std::vector<std::size_t>& times, std::size_t room, bool whole_law) {
    LawOverTime laws(6, room);
    for (const std::size_t t : times) {
      whole_law ? static_cast<void>(laws.after(chain, t))
                : static_cast<void>(laws.ends_by(chain, t));
      REQUIRE(laws.bytes() < room + 10'000);
    }
    return static_cast<double>(laws.steps_taken()) / (count - 1);
  };
  CHECK(passes(rising(count), 0, true) == 1);
  CHECK(passes(falling, 10'000'000, false) == 1);
  CHECK(passes(shuffled, 10'000'000, false) == 1);
  CHECK(passes(falling, 10'000'000, true) < 2.1);
  CHECK(passes(shuffled, 10'000'000, true) < 3);
  // Room for about 40 of the 1,000 laws.
  CHECK(passes(falling, 100'000, true) < 8);
  CHECK(passes(shuffled, 100'000, true) < 60);
}

TEST_CASE("too many moves are refused whatever was asked before, and later calls go on") {
  const Chain chain = test::walk(12, 1, 2);
  LawOverTime laws(6);
  const Rational chance = laws.ends_by(chain, 300);
  CHECK_THROWS_AS(laws.ends_by(chain, 1'000'000'000'000), LimitError);
  CHECK(laws.steps_taken() == 301);
  CHECK(laws.ends_by(chain, 300) == chance);
}

}  // namespace exacta::solve
