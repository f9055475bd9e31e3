#include <algorithm>
#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/games/packing/loss.hpp"
#include "exacta/games/packing/rules.hpp"
#include "exacta/games/packing/strategy.hpp"
#include "exacta/games/packing/tilings.hpp"
#include "support/catch.hpp"

namespace exacta::packing {
namespace {

/// Squares with the board's area, which need not tile it, and few enough of them of side 1.
Squares random_list(std::mt19937& random, int n, int most_units) {
  for (;;) {
    Squares list{};
    for (int tries = 0; tries < 3 * n; ++tries) {
      const int side = 2 + static_cast<int>(random() % (n - 1));
      if (area_from(list, 2) + side * side <= n * n && random() % side < 2) ++list[side];
    }
    list[1] = static_cast<std::uint8_t>(n * n - area_from(list, 2));
    if (list[1] <= most_units) return list;
  }
}

Strategy fixed_order(const std::vector<int>& sides) {
  return [sides](const std::vector<int>& named, int /*room*/) {
    return named.empty() ? sides : std::vector<int>();
  };
}

/// Unit squares, then n - 1 if there is no room for it, and otherwise a 2 and then n - 2.
Strategy border_strategy(int n) {
  return [n](const std::vector<int>& named, int room) {
    if (named.empty()) return std::vector<int>(2 * n - 1, 1);
    if (static_cast<int>(named.size()) > 2 * n - 1) return std::vector{1};
    return room < n - 1 ? std::vector{n - 1} : std::vector{2, n - 2};
  };
}

}  // namespace

TEST_CASE("the numbers of tilings are the known ones") {
  const std::vector<std::size_t> known{1, 2, 3, 7, 11, 31, 57, 148, 312, 754, 1559};
  for (int n = 1; n <= 11; ++n) CHECK(tilings(n).size() == known[n - 1]);
  for (int n = 1; n <= 9; ++n) CHECK((tilings(n) == tilings_by_rules(n)));
}

TEST_CASE("the losses under best play are the known ones") {
  const std::vector<int> known{0, 0, 0, 4, 9, 18, 25, 36};
  for (int n = 1; n <= 8; ++n) {
    CAPTURE(n);
    CHECK(loss(n, Order::any) == known[n - 1]);
    CHECK(loss(n, Order::decreasing) == 0);
    CHECK(loss_by_rules(n, Order::decreasing, tilings(n)) == 0);
    if (n <= 6) CHECK(loss_by_rules(n, Order::any, tilings(n)) == known[n - 1]);
  }
  CHECK(loss(9, Order::any) == 49);
  CHECK(loss(9, Order::decreasing) == 4);
  CHECK(loss(10, Order::decreasing) == 8);
  CHECK(loss(11, Order::decreasing) == 9);
}

TEST_CASE("the search agrees with minimax when A has other lists to choose from") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 400; ++trial) {
    const Order order = trial % 2 == 0 ? Order::any : Order::decreasing;
    const int n = (order == Order::any ? 3 : 4) + static_cast<int>(random() % 4);
    const int most_units = order == Order::any && n == 6 ? 2 : 6;
    std::vector<Squares> lists(1 + random() % 4);
    for (Squares& list : lists) list = random_list(random, n, most_units);
    CAPTURE(trial, n);
    REQUIRE(loss(n, order, lists) == loss_by_rules(n, order, lists));
  }
}

TEST_CASE("the widest board is searched to its last row and column") {
  Squares threes{};
  threes[3] = 25;
  Squares twos{};
  twos[2] = 56;
  twos[1] = 1;
  Squares halves{};
  halves[8] = 1;
  halves[7] = 3;
  halves[1] = 14;
  CHECK(loss(max_side, Order::decreasing, {threes, halves}) == 0);
  CHECK(loss(max_side, Order::decreasing, {twos}) == 4 * (56 - 7 * 7));
}

TEST_CASE("a strategy loses B the same area on blocks as on cells") {
  std::mt19937 random(2);
  const std::vector<Squares> lists = tilings(4);
  for (int trial = 0; trial < 8; ++trial) {
    const std::size_t salt = random() % 1000;
    const Strategy strategy = [&](const std::vector<int>& named, int room) {
      std::vector<Squares> left = lists;
      for (const int side : named) left = after_naming(left, side, Order::any);
      std::mt19937 choice(salt + 1000 * (room + 5 * named.size()));
      for (;;) {
        const int side = std::max(1, static_cast<int>(choice() % 8) - 4);
        if (!after_naming(left, side, Order::any).empty()) return std::vector{side};
      }
    };
    CAPTURE(trial);
    const int lost = loss_with(4, strategy);
    REQUIRE(lost == loss_with_by_rules(4, strategy));
    REQUIRE(lost <= loss(4, Order::any));
  }
}

TEST_CASE("filling the border costs B a square of side n - 2") {
  for (int n = 4; n <= 5; ++n) CHECK(loss_with(n, border_strategy(n)) == (n - 2) * (n - 2));
  CHECK(loss_with_by_rules(4, border_strategy(4)) == 4);
}

TEST_CASE("bad boards and strategies are refused") {
  CHECK_THROWS_AS(loss(0, Order::any), InputError);
  CHECK_THROWS_AS(loss(max_side, Order::any), LimitError);
  CHECK_THROWS_AS(tilings(max_side + 1), LimitError);
  CHECK_THROWS_AS(loss_by_rules(8, Order::any, tilings(8)), LimitError);
  CHECK_THROWS_AS(loss(3, Order::any, tilings(2)), InputError);
  CHECK_THROWS_WITH(loss_with(3, fixed_order({2, 2, 1})), test::has("names [2, 2]"));
  CHECK_THROWS_WITH(loss_with(3, fixed_order({99})), test::has("names [99]"));
  CHECK_THROWS_WITH(loss_with(2, fixed_order({2, 1})), test::has("names [2, 1]"));
  CHECK_THROWS_WITH(loss_with(3, fixed_order({2})), test::has("an area of 5"));
}

}  // namespace exacta::packing
