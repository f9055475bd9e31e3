// The files in data/examples/ against the built-in games and against published answers.
#include <algorithm>

#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/session.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace exacta::catalog {
namespace {

std::string in_example(const std::string& name, const std::string& expression) {
  const std::string text = test::contents(test::source_dir() / "data/examples" / (name + ".exa"));
  lang::Session session({.registry = &registry(), .definitions = {{text, name}}});
  return lang::to_text(session.evaluate(expression));
}

TEST_CASE("each example has fewer than 15 lines") {
  for (const auto& file :
       std::filesystem::directory_iterator(test::source_dir() / "data/examples")) {
    const std::string text = test::contents(file.path());
    CAPTURE(file.path());
    CHECK(std::count(text.begin(), text.end(), '\n') < 15);
  }
}

TEST_CASE("the war example agrees with the built-in game") {
  CHECK(in_example("war",
                   "[h for h in subsets(1..7) if [chance(7, h), length(7, h)] != "
                   "[war.chance(7, h), war.length(7, h)]]") == "[]");
  CHECK(in_example("war", "length(12, [12]) == war.length(12, [12])") == "true");
  CHECK(in_example("war", "[w / sum(values(8)) for w in values(8)] == war.cards(8)") == "true");
}

TEST_CASE("the tag examples agree with the built-in games") {
  CHECK(in_example("chaos-tag",
                   "[n for n in 1..16 if [length(n), variance(n)] != "
                   "[tag.length(n), tag.variance(n)]]") == "[]");
  CHECK(in_example("chaos-tag", "scores(moves, 12) == [2^k - 1 for k in 1..11]") == "true");
  CHECK(in_example("chaos-tag", "scores(break_free, 12) == [3^k - 1 for k in 1..11]") == "true");
  CHECK(in_example("team-tag",
                   "[n for n in 1..12 if [length(n), variance(n)] != "
                   "[team_tag.length(n), team_tag.variance(n)]]") == "[]");
}

TEST_CASE("the Josephus example agrees with the built-in game") {
  CHECK(in_example("josephus", "[n for n in 1..10 if chances(n) != josephus.chances(n)]") == "[]");
}

TEST_CASE("the classics have their published answers") {
  CHECK(in_example("ruin", "[length(20), chance(20)]") == "[19, 1/20]");
  CHECK(in_example("die-from-coins", "[tosses(6), [face[1] for face in faces(6)]]") ==
        "[11/3, [1/6, 1/6, 1/6, 1/6, 1/6, 1/6]]");
  CHECK(in_example("snakes-and-ladders", "turns") ==
        "225837582538403273407117496273279920181931269186581786048583/"
        "5757472998140039232950575874628786131130999406013041613400");
  CHECK(in_example("ehrenfest", "law(9) == [[binomial(9, k) / 2^9, k] for k in 0..9]") == "true");
  CHECK(in_example("ehrenfest", "comeback(300) == 2^300") == "true");
  CHECK(in_example("craps", "[chance, rolls]") == "[244/495, 557/165]");
  CHECK(in_example("penney", "[beats([T, H, H], [H, H, H]), wait([H, H, H])]") == "[7/8, 14]");
  CHECK(in_example("tennis", "hold == p^4 * (15 - 34p + 28p^2 - 8p^3) / (1 - 2p + 2p^2)") ==
        "true");
}

}  // namespace
}  // namespace exacta::catalog
