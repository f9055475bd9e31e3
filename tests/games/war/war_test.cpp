#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/exact/ball.hpp"
#include "exacta/games/war/hands.hpp"
#include "exacta/games/war/pairs.hpp"
#include "exacta/games/war/values.hpp"
#include "support/catch.hpp"

using namespace exacta;
using namespace exacta::war;

namespace {

/// The ends of the range, a plain value, numerators above 1, and one that is longer than a word.
std::vector<Rational> upsets() {
  return {0, 1, ratio(1, 2), ratio(2, 3), ratio(6, 7), power(ratio(2, 3), 45)};
}

Hand hand_of(unsigned bits) {
  Hand hand;
  for (int card = 1; bits != 0; ++card, bits /= 2) {
    if (bits % 2 == 1) hand.push_back(card);
  }
  return hand;
}

}  // namespace

TEST_CASE("war has its known values") {
  NeighbourSweep sweep;
  CHECK(Values(Game(1)).cards() == std::vector<Rational>{1});
  CHECK(Values(Game(3)).cards() == std::vector{ratio(1, 9), ratio(1, 3), ratio(5, 9)});
  CHECK(Values(Game(30)).denominator(sweep) == Integer("5958290267196000223569027896725531730370"));
  CHECK(Values(Game(5)).chance({4, 2}, sweep) == ratio(162, 457));
  CHECK(Values(Game(5, {ratio(1, 3), 2})).chance({2}, sweep) == ratio(47, 843));
  CHECK(PairLengths(Game(7)).length({7}) ==
        Rational("91485663076634958504/6497449110573131093", 10));
}

TEST_CASE("every hand has the chance and length that the chain of all hands gives") {
  NeighbourSweep sweep;
  for (int n = 1; n <= 6; ++n) {
    for (int window = 0; window <= n; ++window) {
      for (const Rational& upset : upsets()) {
        CAPTURE(n, window, upset);
        const Game game(n, {upset, window});
        const HandChances chances(game);
        const HandLengths lengths(game);
        const PairLengths pairs(game);
        Values values(game);
        REQUIRE(chances.is_additive());
        REQUIRE(Values(game).cards() == chances.cards());
        for (unsigned bits = 0; bits < 1U << n; ++bits) {
          CAPTURE(bits);
          REQUIRE(values.chance(hand_of(bits), sweep) == chances.chance(hand_of(bits)));
          REQUIRE(pairs.length(hand_of(bits)) == lengths.length(hand_of(bits)));
        }
      }
    }
  }
}

TEST_CASE("rows agree with the chain of cards for any window") {
  NeighbourSweep sweep;
  for (const int n : {1, 2, 9, 24}) {
    for (const int window : {0, 1, 2, 5, 12, 17, 22, 23, 1000}) {
      for (const Rational& upset : upsets()) {
        CAPTURE(n, window, upset);
        const Game game(n, {upset, window});
        const std::vector<Rational> cards = card_row_by_chain(game).values();
        REQUIRE(Values(game).cards() == cards);
        REQUIRE(Values(game).denominator(sweep) == common_denominator(cards));
      }
    }
  }
}

TEST_CASE("single cards by binary splitting are those of the row, in lowest terms") {
  for (const Rational& upset : {ratio(1, 2), ratio(1, 1), ratio(4, 9)}) {
    const Game game(300, {upset, 1});
    const Row row = card_row(game);
    const std::vector<Rational> cards = row.values();
    Values values(game);
    NeighbourSweep sweep;
    for (int card = 1; card <= game.n(); ++card) {
      REQUIRE(cards[card - 1] == values.chance({card}, sweep));
      CAPTURE(upset, card);
      REQUIRE(cards[card - 1] == row.sum({card}));
      REQUIRE(cards[card - 1] == neighbours_chance(game, {card}));
    }
    CHECK(neighbours_chance(game, {7, 299, 150}) == row.sum({7, 299, 150}));
  }
}

TEST_CASE("a sweep gives the same values in any order") {
  std::mt19937 random(2);
  NeighbourSweep sweep;
  int n = 100;
  for (int step = 0; step < 300; ++step) {
    n = std::max(1, step % 40 == 0 ? static_cast<int>(random() % 200)
                                   : n + static_cast<int>(random() % 9) - 4);
    const Game game(n, {upsets()[1 + step / 25 % 4], 1});
    CAPTURE(step, n);
    const Row row = card_row(game);
    REQUIRE(Values(game).chance({n}, sweep) == row.sum({n}));
    REQUIRE(Values(game).denominator(sweep) == row.denominator());
  }
}

TEST_CASE("a large denominator obeys its recurrence modulo a prime") {
  constexpr unsigned long prime = 1'000'000'007;
  constexpr int n = 60'000;
  unsigned long before = 0;
  unsigned long last = 1;
  for (unsigned long k = 1; k < n; ++k)
    before = std::exchange(last, (2 * k * last + before) % prime);
  NeighbourSweep sweep;
  CHECK(Values(Game(n)).denominator(sweep) % prime == last);
  CHECK(Values(Game(n)).chance({n}, sweep).get_den() % prime == last);
}

TEST_CASE("the ball of a limit is tight and holds the value of a far larger deck") {
  const Row row = card_row(Game(400));
  for (const int k : {1, 2, 3, 50}) {
    for (const long bits : {2L, 30L, 64L, 1000L}) {
      CAPTURE(k, bits);
      const Ball ball = limit(k).enclose(bits);
      CHECK(arb_contains_fmpq(ball, to_fmpq(row.sum({401 - k}))) != 0);
      CHECK(arb_rel_accuracy_bits(ball) >= bits - 5);
    }
  }
}

TEST_CASE("war refuses bad input and sizes past its limits") {
  NeighbourSweep sweep;
  CHECK_THROWS_AS(Game(0), InputError);
  CHECK_THROWS_AS(Game(3, {ratio(3, 2), 1}), InputError);
  CHECK_THROWS_AS(Game(3, {0, -1}), InputError);
  CHECK_THROWS_WITH(Values(Game(5)).chance({2, 4, 2}, sweep),
                    test::has("card 2 is in the hand twice"));
  CHECK_THROWS_WITH(PairLengths(Game(3)).length({4}), test::has("1 to 3"));
  CHECK_THROWS_AS(card_row(Game(max_row_cards + 1)), LimitError);
  CHECK_THROWS_AS(card_row_by_chain(Game(max_chain_cards + 1)), LimitError);
  CHECK_THROWS_AS(HandChances(Game(max_hand_cards + 1)), LimitError);
  CHECK_THROWS_AS(PairLengths(Game(40, {power(10, -100), 1})), LimitError);
  CHECK_THROWS_AS(limit(0), InputError);
}
