#include "exacta/base/errors.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/session.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace exacta::catalog {
namespace {

using test::has;

/// Evaluates with every cross-check on, after these definitions in the file duel.exa.
std::string duel_answer(const std::string& expression, const std::string& definitions = "") {
  lang::Session session(
      {.registry = &registry(), .definitions = {{definitions, "duel.exa"}}, .cross_check = true});
  return lang::to_text(session.evaluate(expression));
}

TEST_CASE("the Fingers example agrees with the built-in game") {
  const std::string example = test::contents(test::source_dir() / "data/examples/fingers.exa");
  CHECK(duel_answer("[[m, n] for m in 1..3 for n in 2..6 if [turns(m, n), winner(m, n)] != "
                    "[fingers.turns(m, n), fingers.winner(m, n)]]",
                    example) == "[]");
}

TEST_CASE("duels have their textbook answers") {
  const std::string game = "take(x) = [x - k for k in 1..3 if k <= x]";
  CHECK(duel_answer("[x for x in 0..13 if duel.winner(take, x) == 2]", game) == "[0, 4, 8, 12]");
  CHECK(duel_answer("[duel.turns(take, 4001), duel.best(take, 4001)]", game) == "[2001, [4000]]");
  CHECK(duel_answer("duel.best(take, 0)", game) == "[]");
  CHECK(duel_answer("duel.best(x -> if(x == 1, [0, 0], []), 1)") == "[0]");
  CHECK(duel_answer("[f(x -> [1 - x], 0) for f in [duel.winner, duel.turns]]") == "[0, oo]");
}

TEST_CASE("a duel's rule runs once for each state, however many starts and closures there are") {
  lang::Session session({.registry = &registry()});
  int calls = 0;
  session.define("counted", [&](const lang::Value& x) {
    ++calls;
    return x;
  });
  const lang::Value won = session.evaluate(
      "rule(k) = x -> let y = counted(x) in [y - j for j in 1..k if j <= y];"
      "[count([duel.winner(rule(k), x) for x in 0..599], 2) for k in 1..2]");
  CHECK(lang::to_text(won) == "[300, 200]");
  CHECK(calls == 1200);
}

TEST_CASE("a rule may ask about its own duel") {
  CHECK(duel_answer("duel.turns(rule, 9)",
                    "rule(x) = if(x == 0, [], if(duel.winner(rule, x - 1) == 2, [0], [x - 1]))") ==
        "1");
}

TEST_CASE("a faulty rule is named, with its state") {
  CHECK_THROWS_WITH(duel_answer("duel.winner(rule, 5)", "\nrule(x) = if(x == 3, 2, [x - 1])"),
                    has("duel.exa:2") && has("in the state 3") && has("list of next states"));
  CHECK_THROWS_WITH(duel_answer("duel.winner(x -> [x - x/x], 2)"), has("in the state 0"));
  CHECK_THROWS_WITH(duel_answer("duel.winner(x -> [x], pi)"), has("real number"));
}

TEST_CASE("an endless duel stops at the limit and shows what grows") {
  CHECK_THROWS_WITH(duel_answer("duel.winner(x -> [2x, 2x + 1], 1)"),
                    has("20,000,000 states") && has("state 20001: 20001"));
}

TEST_CASE("matrix games in the language") {
  CHECK(duel_answer("[f([[3, -1], [-2, 1]]) for f in "
                    "[matrix.value, matrix.strategy, matrix.column_strategy]]") ==
        "[1/7, [3/7, 4/7], [2/7, 5/7]]");
  CHECK(duel_answer("matrix.value([[10^30, 0], [0, 1]]) == 10^30 / (10^30 + 1)") == "true");
  CHECK_THROWS_WITH(duel_answer("matrix.value([[1, 2], [3]])"), has("row 2 has length 1"));
  CHECK_THROWS_WITH(duel_answer("matrix.value([[1, pi]])"), has("entry 2 of row 1"));
  CHECK_THROWS_WITH(duel_answer("matrix.value([1, 2])"), has("row 1 must be a list"));
}

TEST_CASE("methods may give different mixes, but only optimal ones") {
  const lang::Builtin& strategy = *registry().find("matrix.strategy");
  lang::Registry changed;
  lang::Builtin rival = strategy;
  const bool is_optimal = GENERATE(true, false);
  rival.methods.back().run = [is_optimal](const lang::Call&) {
    return lang::List{0, is_optimal ? 1 : 0, is_optimal ? 0 : 1};
  };
  changed.add(rival);
  lang::Session session({.registry = &changed, .cross_check = true});
  const std::string game = "matrix.strategy([[1], [1], [0]])";
  if (is_optimal) {
    CHECK(lang::to_text(session.evaluate(game)) == "[1, 0, 0]");
  } else {
    CHECK_THROWS_AS(session.evaluate(game), SelfCheckError);
  }
}

TEST_CASE("Fingers and Stenlund's game in the language") {
  CHECK(duel_answer("fingers.position(5, [4, 1], [0, 1])") == R"(["win", 1, [[4, 1]]])");
  CHECK(duel_answer("fingers.position(5, [0, 0], [2])") == R"(["loss", 0, []])");
  CHECK(duel_answer("fingers.line(1, 3)") == "[[[1], [1]], [[1], [2]], [[0], [2]]]");
  CHECK(duel_answer("stenlund.mix([4, 3, 2, 1], 1..4)") == "[35/97, 35/97, 27/97, 0]");
  CHECK(duel_answer("matrix.strategy(stenlund.matrix(5)) == stenlund.strategy(5)") == "true");
}

}  // namespace
}  // namespace exacta::catalog
