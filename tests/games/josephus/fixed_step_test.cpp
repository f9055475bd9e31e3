#include "exacta/games/josephus/fixed_step.hpp"

#include "exacta/base/errors.hpp"
#include "exacta/games/josephus/circle.hpp"
#include "support/catch.hpp"

namespace exacta::josephus {

TEST_CASE("the Josephus permutation of seven players by threes") {
  const std::vector<int> known{3, 6, 2, 7, 5, 1, 4};
  CHECK(order(7, 3) == known);
  CHECK(order_by_rules(7, 3) == known);
  CHECK(winner(41, 3) == 31);
}

TEST_CASE("the winner and the order agree with play for steps of every size") {
  std::vector<Integer> steps{1, 2, 3, 4, 5, 7, 16, 63, 64, 65, 1000};
  for (const int bits : {32, 61, 62, 63, 64, 200}) {
    for (const int offset : {-1, 0, 1}) steps.emplace_back((Integer(1) << bits) + offset);
  }
  for (const Integer& step : steps) {
    for (int n = 1; n <= 140; ++n) {
      CAPTURE(n, step);
      const std::vector<int> played = order_by_rules(n, step);
      REQUIRE(order(n, step) == played);
      REQUIRE(winner(n, step) == played.back());
    }
  }
  CHECK(order(300'000, 12'345).back() == winner(300'000, 12'345));
}

TEST_CASE("one more player moves the winner of a huge circle on by the step") {
  for (const int bits : {61, 62, 64, 3400}) {
    for (const int step : {2, 3, 10}) {
      CAPTURE(bits, step);
      const Integer n = Integer(1) << bits;
      CHECK(winner(n, step) == (winner(n - 1, step) + step - 1) % n + 1);
    }
    CHECK(winner((Integer(1) << bits) + 12'345) == 2 * 12'345 + 1);
  }
}

TEST_CASE("many laps at once agree with one lap at a time") {
  gmp_randclass random(gmp_randinit_default);
  // From digits of a few bits to blocks of thousands, and from words of 62 laps to words of 3.
  const auto [step, bits] = GENERATE(table<int, int>(
      {{2, 9000}, {3, 6000}, {4, 200}, {17, 2500}, {1000, 400}, {9000, 100}, {100'000, 20}}));
  for (const int share : {1, 2, 5}) {
    const Integer n = random.get_z_bits(bits / share) + 1;
    CAPTURE(step, n);
    Integer d = 1;
    for (const Integer bound = (step - 1) * n; d <= bound;) d += (d + step - 2) / (step - 1);
    CHECK(winner(n, step) == step * n + 1 - d);
  }
}

TEST_CASE("the winner is right on both sides of each wrap") {
  for (const unsigned step : {2U, 3U, 7U, 200U, 5000U}) {
    Integer d = step;
    for (unsigned lap = 0; bit_length(d) < 80 + 400 / step; ++lap) {
      if (lap % (1 + step * step / 5000) == 0) {
        const Integer n = d / (step - 1);
        CAPTURE(step, n);
        REQUIRE(winner(n + 1, step) == (winner(n, step) + step - 1) % (n + 1) + 1);
      }
      d += (d + step - 2) / (step - 1);
    }
  }
}

TEST_CASE("the circle is listed from the last gap") {
  CHECK(circle_after(3, {}) == std::vector{1, 2, 3});
  CHECK(circle_after(6, {2, 3}) == std::vector{6, 1, 3, 4});
  CHECK(circle_after(4, {4}) == std::vector{1, 2, 3});
  CHECK(circle_after(2, {3}) == std::vector{2});
}

TEST_CASE("impossible and endless games with one step are refused") {
  CHECK_THROWS_AS(winner(0), InputError);
  CHECK_THROWS_AS(winner(5, 0), InputError);
  CHECK_THROWS_AS(order(-1), InputError);
  CHECK_THROWS_AS(circle_after(2, {1, 1}), InputError);
  CHECK_THROWS_AS(order(max_order + 1), LimitError);
  CHECK_THROWS_AS(winner(Integer(1) << 50, Integer(1) << 40), LimitError);
  CHECK_THROWS_AS(winner(Integer(1) << 2000, Integer(1) << 1500), LimitError);
  CHECK_THROWS_AS(winner(Integer(1) << 10'000'000), LimitError);
  CHECK_THROWS_AS(winner(power(10, 1000).get_num(), 100'000), LimitError);
  CHECK_THROWS_AS(winner(power(10, 1100).get_num(), 99'999), LimitError);
  CHECK_THROWS_AS(winner(5'000'000'001, Integer(1) << 61), LimitError);
  CHECK_THROWS_AS(winner(250'000'000, power(10, 999).get_num()), LimitError);
}

}  // namespace exacta::josephus
