#include "exacta/solve/matrix/equilibrium.hpp"

#include <random>

#include "exacta/base/errors.hpp"
#include "support/catch.hpp"

namespace exacta::solve {
namespace {

using Chances = std::vector<Rational>;

Rational ten_to(int exponent) { return power(10, exponent); }

template <class Entry>
PayoffRows filled(std::size_t rows, std::size_t columns, Entry entry) {
  PayoffRows matrix(rows);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) matrix[i].emplace_back(entry(i, j));
  }
  return matrix;
}

/// The proof again in plain rationals, sharing no code with `is_proved`.
void require_optimal(const PayoffRows& rows, const Equilibrium& found) {
  const Chances x = to_chances(found.rows);
  const Chances y = to_chances(found.columns);
  Chances earned(y.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    Rational paid;
    for (std::size_t j = 0; j < y.size(); ++j) {
      paid += rows[i][j] * y[j];
      earned[j] += rows[i][j] * x[i];
    }
    REQUIRE((x[i] >= 0 && paid <= found.value));
  }
  for (std::size_t j = 0; j < y.size(); ++j) REQUIRE((y[j] >= 0 && earned[j] >= found.value));
}

TEST_CASE("textbook matrix games") {
  const auto solve = GENERATE(&solve_by_simplex, &solve_by_support);
  const PayoffRows morra = {{2, -3}, {-3, 4}};
  CHECK(solve(Payoffs(morra)).value == Rational(-1, 12));
  CHECK(to_chances(solve(Payoffs(morra)).rows) == Chances{{7, 12}, {5, 12}});
  const PayoffRows saddle = {{4, 1, -3}, {3, 2, 5}, {0, 1, 6}};
  CHECK(solve(Payoffs(saddle)).value == 2);
  CHECK(to_chances(solve(Payoffs(saddle)).columns) == Chances{0, 1, 0});
  // A diagonal game is worth 1 / Sum 1/d.
  const PayoffRows diagonal = filled(4, 4, [](auto i, auto j) { return i == j ? i + 1 : 0; });
  CHECK(solve(Payoffs(diagonal)).value == Rational(12, 25));
  const PayoffRows flat = {{7, 7}, {7, 7}, {7, 7}};
  CHECK(solve(Payoffs(flat)).value == 7);
}

TEST_CASE("both solvers are optimal on random games, full of ties or beyond doubles") {
  const unsigned seed = GENERATE(range(0U, 400U));
  std::mt19937 random(seed);
  const auto small = [&] { return static_cast<int>(random() % 3) - 1; };
  const auto entry = [&](std::size_t, std::size_t) -> Rational {
    const int digit = small();
    switch (seed % 5) {
      case 0:
        return digit;
      case 1:
        return ratio(digit * 7 + 2, random() % 50 + 1);
      case 2:
        return digit + small() * ten_to(-200);
      case 3:
        return digit * ten_to(static_cast<int>(random() % 5) * 200 - 400);
      default:
        return digit * ten_to(1500) + small();
    }
  };
  const std::size_t height = 1 + random() % 6;
  const PayoffRows rows = filled(height, 1 + random() % 6, entry);
  CAPTURE(seed);
  require_optimal(rows, solve_by_simplex(Payoffs(rows)));
  require_optimal(rows, solve_by_support(Payoffs(rows)));
}

TEST_CASE("large games, one of them degenerate and one ill-conditioned") {
  std::mt19937 random(1);
  for (const PayoffRows& rows :
       {filled(60, 70, [&](auto, auto) { return random() % 1000; }),
        filled(60, 60, [](auto i, auto j) { return (i * j + i / 3) % 3; }),
        filled(25, 25, [](auto i, auto j) { return ratio((i + j) % 2 ? -1 : 1, i + j + 1); })}) {
    require_optimal(rows, solve_by_support(Payoffs(rows)));
  }
}

TEST_CASE("the proof refuses what is not an equilibrium, however close") {
  const PayoffRows rows = {{1, -1, 5}, {-1, 1, 5}};
  const Payoffs game(rows);
  const Integer big = ten_to(GENERATE(0, 400)).get_num();
  CHECK(is_proved(game, {0, {big, big}, {big, big, 0}}));
  CHECK_FALSE(is_proved(game, {0, {big + 1, big}, {big, big, 0}}));
  CHECK_FALSE(is_proved(game, {0, {big, big}, {big, big, 1}}));
  CHECK_FALSE(is_proved(game, {0, {big, 0}, {big, big, 0}}));
  CHECK_FALSE(is_proved(game, {ten_to(-500), {big, big}, {big, big, 0}}));
  CHECK_FALSE(is_proved(game, {0, {0, 0}, {big, big, 0}}));
  CHECK_FALSE(is_proved(game, {0, {big, big}, {big, big, -1}}));
  CHECK_FALSE(is_proved(game, {0, {big, big}, {big, big}}));
  CHECK(secures(game, {{1, 2}, {1, 2}}, 0));
  CHECK_FALSE(secures(game, {1, 1}, 0));
}

TEST_CASE("an empty or ragged matrix is refused") {
  const PayoffRows rows = GENERATE(PayoffRows(), PayoffRows(1), PayoffRows{{1, 2}, {3}});
  CHECK_THROWS_AS(Payoffs(rows), InputError);
}

}  // namespace
}  // namespace exacta::solve
