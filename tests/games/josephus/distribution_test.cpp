#include "exacta/games/josephus/distribution.hpp"

#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/games/josephus/binomial_kernel.hpp"
#include "exacta/games/josephus/circle.hpp"
#include "exacta/games/josephus/strips.hpp"
#include "support/catch.hpp"

namespace exacta::josephus {
namespace {

std::vector<Rational> chances_of(int n, const StepLaw& law) {
  Distribution distribution(law);
  distribution.resize(n);
  return distribution.chances();
}

/// The chances times W^(n-1), one player at a time so that no strips are used.
std::vector<Integer> plain_wins(int n, const StepLaw& law) {
  Distribution distribution(law);
  for (int size = 2; size <= n; ++size) distribution.resize(size);
  const Rational all = power(law.total(), n - 1);
  std::vector<Integer> wins;
  for (const Rational& chance : distribution.chances()) {
    wins.push_back(Rational(chance * all).get_num());
  }
  return wins;
}

StepLaw random_law(std::mt19937_64& random, std::uint64_t longest, std::uint64_t heaviest) {
  std::vector<Integer> steps;
  std::vector<Rational> weights;
  for (std::uint64_t count = 2 + random() % 3; count > 0; --count) {
    steps.emplace_back(1 + random() % longest + steps.size() * longest);
    weights.emplace_back(1 + random() % heaviest);
  }
  return {steps, weights};
}

}  // namespace

TEST_CASE("the recursion and all 2^19 games give seat 18 of 20 the best chance") {
  const StepLaw law({2, 3});
  Distribution distribution(law);
  distribution.resize(20);
  CHECK(distribution.favourite() == 18);
  CHECK(distribution.chances()[17] == ratio(35'531, 1 << 19));
  CHECK(distribution.chances() == chances_by_rules(20, law));
  distribution.resize(2000);
  CHECK(distribution.favourite() == 1768);
  distribution.resize(2);
  CHECK(distribution.favourite() == 1);
}

TEST_CASE("the recursion agrees with playing every game") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const StepLaw law = random_law(random, trial % 2 == 0 ? 4 : 1ULL << 60, 1ULL << (trial % 63));
    const int n = 1 + trial % 8;
    CAPTURE(trial);
    REQUIRE(chances_of(n, law) == chances_by_rules(n, law));
  }
  CHECK(chances_of(500, StepLaw({7})) == chances_by_rules(500, StepLaw({7})));
}

TEST_CASE("strips of every width agree with the plain recursion") {
  std::mt19937_64 random(2);
  std::vector<StepLaw> laws{StepLaw({2, 3}), StepLaw({1, 2}, {1, (1 << 24) - 1}),
                            StepLaw({1, 2, 3, 4, 5, 6}), StepLaw({1, Integer(1) << 100})};
  for (const std::uint64_t longest : {1, 3, 20, 150, 1'000'000}) {
    for (const std::uint64_t heaviest : {1, 4, 1000, 4'000'000}) {
      laws.push_back(random_law(random, longest, heaviest));
    }
  }
  for (std::size_t i = 0; i < laws.size(); ++i) {
    const int n = 200 + static_cast<int>(random() % 250);
    const int from = 1 + static_cast<int>(random() % (n - 1));
    const std::vector<Integer> expected = plain_wins(n, laws[i]);
    const std::vector<Integer> part = plain_wins(from, laws[i]);
    for (const int lanes : detail::lane_counts()) {
      CAPTURE(i, n, from, lanes);
      REQUIRE((detail::grow_in_strips({1}, n, laws[i], lanes) == expected));
      REQUIRE((detail::grow_in_strips(part, n, laws[i], lanes) == expected));
    }
  }
}

TEST_CASE("Pascal's rule on strips agrees with the plain recursion, whatever the gap") {
  const int n = 557;
  for (const auto& [shorter, longer] :
       {std::pair{1, 2}, {1, 3}, {2, 7}, {3, 11}, {1, 11}, {4, 11}, {10, 11}}) {
    const StepLaw law({shorter, longer});
    REQUIRE(detail::suits_binomial_kernel(law, n));
    const std::vector<Integer> expected = plain_wins(n, law);
    const std::vector<Integer> part = plain_wins(200 + longer, law);
    for (const int lanes : detail::lane_counts()) {
      CAPTURE(shorter, longer, lanes);
      REQUIRE((detail::grow_in_strips({1}, n, law, lanes) == expected));
      REQUIRE((detail::grow_in_strips(part, n, law, lanes) == expected));
    }
  }
}

TEST_CASE("the chances do not depend on the number of threads") {
  const StepLaw law({1, 4}, {1, 2});
  const int usual = jobs();
  set_jobs(1);
  const std::vector<Rational> alone = chances_of(1500, law);
  set_jobs(5);
  CHECK((chances_of(1500, law) == alone));
  set_jobs(usual);
}

TEST_CASE("chances are in lowest terms when much of the denominator cancels") {
  // Steps that agree modulo every size up to 100 make the last 99 moves certain.
  Integer period = 1;
  for (int size = 2; size <= 100; ++size) period = lcm(period, size);
  for (const int n : {100, 101, 130, 260}) {
    Rational sum = 0;
    for (const Rational& chance : chances_of(n, StepLaw({2, 2 + period}, {5, 7}))) {
      REQUIRE(gcd(chance.get_num(), chance.get_den()) == 1);
      sum += chance;
    }
    CHECK(sum == 1);
  }
}

TEST_CASE("weights count only by their ratios") {
  CHECK(StepLaw({4, 1}, {ratio(1, 3), ratio(1, 6)}) == StepLaw({1, 4}, {1, 2}));
  CHECK(StepLaw({4, 1, 4}) == StepLaw({1, 4, 9}, {1, 2, 0}));
}

TEST_CASE("impossible and endless games with random steps are refused") {
  CHECK_THROWS_AS(StepLaw(std::vector<Integer>{}), InputError);
  CHECK_THROWS_AS(StepLaw({0, 1}), InputError);
  CHECK_THROWS_AS(StepLaw({1, 2}, {1}), InputError);
  CHECK_THROWS_AS(StepLaw({1, 2}, {2, -1}), InputError);
  CHECK_THROWS_AS(StepLaw({1, 2}, {0, 0}), InputError);
  CHECK_THROWS_AS(chances_of(0, StepLaw({2, 3})), InputError);
  CHECK_THROWS_AS(chances_of(max_distribution + 1, StepLaw({2, 3})), LimitError);
  CHECK_THROWS_AS(chances_of(50'000, StepLaw({2, 3}, {1, 1'000'000})), LimitError);
  CHECK_THROWS_AS(chances_by_rules(28, StepLaw({2, 3})), LimitError);
}

}  // namespace exacta::josephus
