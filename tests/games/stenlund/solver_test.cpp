#include "exacta/games/stenlund/solver.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/games/stenlund/minimax.hpp"
#include "support/catch.hpp"

namespace exacta::stenlund {
namespace {

Hand hand_of(unsigned cards) {
  Hand hand;
  for (int card = 1; cards != 0; ++card, cards >>= 1U) {
    if ((cards & 1U) != 0) hand.push_back(card);
  }
  return hand;
}

TEMPLATE_TEST_CASE("known values of Stenlund's game", "", Solver, Minimax) {
  TestType solver;
  CHECK(solver.value({{}, {}}) == 0);
  CHECK(solver.value({{}, {4}}) == -1);
  CHECK(solver.value({{3}, {1, 4}}) == 1);
  CHECK(solver.value({{1, 2, 3}, {2, 3, 4}}) == Rational(-5, 9));
  CHECK(solver.value({{1, 3, 5}, {2, 4, 6}}) == Rational(-1, 4));
  const int top = std::numeric_limits<int>::max();
  CHECK(solver.value({{top - 1}, {1, top}}) == 1);
  CHECK(solver.payoffs(start(4))[0] == std::vector<Rational>{0, 1, {-39, 67}, {-39, 67}});
  CHECK(solve::to_chances(solver.equilibrium(start(4)).rows) ==
        std::vector<Rational>{0, {27, 97}, {35, 97}, {35, 97}});
}

TEST_CASE("the solvers agree on every pair of hands from six cards") {
  Solver fast;
  Minimax plain;
  CHECK(fast.payoffs(start(6)) == plain.payoffs(start(6)));
  for (unsigned hands = 0; hands < 64 * 64; ++hands) {
    const Position position{hand_of(hands / 64), hand_of(hands % 64)};
    CAPTURE(position.mine, position.theirs);
    REQUIRE(fast.value(position) == plain.value(position));
  }
}

TEST_CASE("the solvers agree on shuffled hands with gaps, and the fast mix is optimal") {
  std::mt19937 random(GENERATE(range(0U, 40U)));
  const auto deal = [&] {
    Hand hand = start(11).mine;
    for (std::size_t i = 1; i < hand.size(); ++i) std::swap(hand[i], hand[random() % (i + 1)]);
    hand.resize(1 + random() % 5);
    return hand;
  };
  const Position position{deal(), deal()};
  CAPTURE(position.mine, position.theirs);
  const solve::PayoffRows rows = Minimax().payoffs(position);
  CHECK(Solver().payoffs(position) == rows);
  CHECK(solve::is_proved(solve::Payoffs(rows), Solver().equilibrium(position)));
}

TEMPLATE_TEST_CASE("impossible and oversized hands are refused", "", Solver, Minimax) {
  TestType solver;
  CHECK_THROWS_WITH(solver.value({{1}, {2, 3, 2}}), test::has("theirs holds the card 2 twice"));
  CHECK_THROWS_AS(solver.value({{0}, {1}}), InputError);
  CHECK_THROWS_AS(solver.equilibrium({{1}, {}}), InputError);
  CHECK_THROWS_AS(solver.value(start(TestType::max_cards / 2 + 1)), LimitError);
}

}  // namespace
}  // namespace exacta::stenlund
