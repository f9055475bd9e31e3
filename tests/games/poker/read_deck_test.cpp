#include "exacta/games/poker/read_deck.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "games/poker/random_deck.hpp"
#include "support/catch.hpp"

namespace exacta::poker {
namespace {

std::string as_read(std::string_view text) { return to_string(read_deck(text)); }

TEST_CASE("suited decks are read however they are spelled") {
  for (const char* text : {"Ah Ks Ts", "A♥ K♠ T♠", "AhKs10s", " ts, aH,KS ", "A♡K♤10♤",
                           "A♥\uFE0F\u00A0K♠\uFE0E\tT♠\r\n"}) {
    CHECK(as_read(text) == "Ah Ks Ts");
  }
}

TEST_CASE("ranks alone get suits that make no flush") {
  CHECK(as_read("AAKKQ") == "As Ah Kd Kc Qs");
  CHECK(as_read("AKQJ10 98765 43") == "As Kh Qd Jc Ts 9h 8d 7c 6s 5h 4d 3c");
  CHECK(as_read("2222") == "2s 2h 2d 2c");
}

TEST_CASE("suit signs alone are lower cards that complete no straight") {
  CHECK(as_read("A♠♠♠♠♠♠") == "Ah Ks Qs Js 9s 8s 7s");
  CHECK(as_read("99 ♣ ♣ ♣ ♣ ♣") == "9s 9h 8c 7c 6c 4c 3c");
  CHECK(as_read("♥♥") == "Ah Kh");
  CHECK(as_read("A♠") == "As");
}

TEST_CASE("a faulty deck is refused with its cause and place") {
  using test::has;
  const std::vector<std::pair<const char*, const char*>> faults = {
      {"", "no cards"},
      {" , ", "no cards"},
      {"AKX", "character 3 of the deck: 'X' is not a rank"},
      {"A♥ 1♥", "character 4 of the deck: '1' is not a rank"},
      {"Ah Kx", "character 5 of the deck: 'x' is not a rank"},
      {"A€", "U+20AC is not a rank"},
      {"A\xE2\x99", "the byte 0xE2 is not a rank"},
      {"AAKAAA", "character 6 of the deck: a fifth ace"},
      {"Ah Ks A♥", "character 7 of the deck: a second Ah"},
      {"Ah K", "character 4 of the deck: give every card both"},
      {"A Kh", "character 3 of the deck: give every card both"},
      {"Ah ♠♠", "character 4 of the deck: give every card both"},
      {"♠♠A", "must come after all ranks"},
      {"A♠♠♥", "character 4 of the deck: suit signs without a rank must all be of one suit"},
      {"3♠♠", "only 1 lower ranks"},
      {"AAAA♠♠", "four cards of one rank"}};
  for (const auto& fault : faults) {
    INFO(fault.first);
    CHECK_THROWS_AS(read_deck(fault.first), InputError);
    CHECK_THROWS_WITH(read_deck(fault.first), has(fault.second));
  }
  CHECK_THROWS_AS(read_deck("AKQJT98765432"), LimitError);
  CHECK_THROWS_AS(Deck(Cards{1} << 13U), InputError);
}

TEST_CASE("a deck reads back from its own text") {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 600; ++trial) {
    const Deck deck = random_deck(1 + trial % max_deck_size, random);
    REQUIRE(read_deck(to_string(deck)) == deck);
  }
}

TEST_CASE("any text gives a deck or a printable error") {
  const std::vector<std::string> pieces = {"A",    "k",    "10",   "1",      "2",   "5", "s",
                                           "H",    "♠",    "♠",    "♠",      "♦",   " ", ",",
                                           "\xE2", "\x99", "\xFF", "\uFE0F", {'\0'}};
  std::mt19937_64 random(3);
  int decks = 0;
  for (int trial = 0; trial < 10000; ++trial) {
    std::string text;
    for (auto length = random() % 8; length > 0; --length) text += pieces[random() % pieces.size()];
    try {
      const Deck deck = read_deck(text);
      REQUIRE(read_deck(to_string(deck)) == deck);
      ++decks;
    } catch (const InputError& error) {
      const std::string_view message = error.what();
      const std::string_view cause = message.substr(0, message.find(';'));
      REQUIRE(std::all_of(cause.begin(), cause.end(), [](char c) { return c >= ' ' && c <= '~'; }));
    }
  }
  CHECK(decks > 300);
}

}  // namespace
}  // namespace exacta::poker
