#include "exacta/base/errors.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/session.hpp"
#include "support/catch.hpp"

namespace exacta::catalog {
namespace {

using test::has;

const std::string chain_rules =
    "ruin(n, x) = if(x == 0 or x == n, [], uniform([x - 1, x + 1]))\n"
    "walk = x -> ruin(5, x)\n"
    "trap(x) = if(x == 0, [], x == 2, [[1, 3]], x == 3, [[1, 2]], [[1/3, 0], [2/3, 2]])\n"
    "short(x) = if(x < 2, [[1, x + 1]], [[1/2, 0], [1/3, 1]])\n"
    "inverse(x) = 1 / x\n"
    "down(x) = if(x <= 0, [], weighted([[1, x], [2, x - 1], [x, x - 2]]))\n";

/// Evaluates after the rules above, with counted(x) = x counting its calls.
class ChainSession {
 public:
  ChainSession() {
    session_.define("counted", [this](const lang::Value& x) {
      ++calls;
      return x;
    });
  }
  std::string operator()(const std::string& text) { return lang::to_text(session_.evaluate(text)); }

  int calls = 0;
  std::string notes;

 private:
  lang::Session session_{{.registry = &registry(),
                          .definitions = {{chain_rules, "rules.exa"}},
                          .on_note = [this](const std::string& note) { notes += note; }}};
};

std::string chain_answer(const std::string& text) { return ChainSession()(text); }

TEST_CASE("uniform and weighted make lists of moves") {
  CHECK(chain_answer("uniform([7, 7, [1]])") == "[[1/3, 7], [1/3, 7], [1/3, [1]]]");
  CHECK(chain_answer("weighted([[1/2, 1], [0, 2], [1, 3]])") == "[[1/3, 1], [0, 2], [2/3, 3]]");
  CHECK(chain_answer("[uniform([]), weighted([])]") == "[[], []]");
}

TEST_CASE("each question about gambler's ruin has its classical answer") {
  CHECK(chain_answer("chain.length(walk, 2)") == "6");
  CHECK(chain_answer("[chain.variance(walk, x) for x in 0..5]") == "[0, 20, 22, 22, 20, 0]");
  CHECK(chain_answer("chain.chance(walk, 2, x -> x == 4)") == "1/2");
  CHECK(chain_answer("chain.mean(walk, 2, x -> x^2 - 1/2)") == "19/2");
  CHECK(chain_answer("chain.ends(walk, 2)") == "[[3/5, 0], [2/5, 5]]");
  CHECK(chain_answer("[chain.ends_by(walk, 2, t) for t in 0..4]") == "[0, 0, 1/4, 3/8, 1/2]");
  CHECK(chain_answer("chain.after(walk, 1, 2)") == "[[1/2, 0], [1/4, 1], [1/4, 3]]");
  CHECK(chain_answer("chain.states(walk, 2)") == "[2, 1, 3, 0, 4, 5]");
  CHECK(chain_answer("chain.drift(walk, 2, x -> x^3)") == "[3, 6, 9, 12]");
}

TEST_CASE("play that may never end has length oo, and the right chances") {
  CHECK(chain_answer("[chain.length(trap, x) for x in 0..3]") == "[0, oo, oo, oo]");
  CHECK(chain_answer("[chain.variance(trap, x) for x in [1, 0, 2]]") == "[oo, 0, oo]");
  CHECK(chain_answer("chain.chance(trap, 1, x -> x == 3)") == "2/3");
  CHECK(chain_answer("chain.mean(trap, 1, x -> 6)") == "2");
  CHECK(chain_answer("[chain.ends(trap, x) for x in [1, 2, 0]]") == "[[[1/3, 0]], [], [[1, 0]]]");
  CHECK(chain_answer("chain.stationary(trap, 2)") == "[[1/2, 2], [1/2, 3]]");
}

TEST_CASE("a move of chance 0 is never explored, and long chances are exact") {
  CHECK(chain_answer("chain.states(x -> if(x == 1, [[0, \"no\"], [1, 2]], []), 1)") == "[1, 2]");
  CHECK(chain_answer(
            "p = 1/3^50; chain.length(x -> if(x, [], [[p, true], [1 - p, x]]), false) * p") == "1");
  CHECK(chain_answer("chain.ends(x -> if(x == 0, [[1/65537, \"a\"], [1/65539, [1]], "
                     "[1 - 1/65537 - 1/65539, 2]], []), 0)[3]") == "[1/65537, \"a\"]");
}

TEST_CASE("an endless space will do where the question needs only a part of it") {
  const std::string free = "(x -> uniform([x - 1, x + 1]), 0, ";
  CHECK(chain_answer("chain.after" + free + "2)") == "[[1/4, -2], [1/2, 0], [1/4, 2]]");
  CHECK(chain_answer("chain.chance" + free + "x -> abs(x) == 9)") == "1");
  CHECK(chain_answer("chain.ends_by(x -> ruin(-1, x), 1, 3)") == "5/8");
}

TEST_CASE("remembered answers are those of a fresh session, in any order of starts") {
  const std::string question =
      GENERATE("chain.length(down, x)", "chain.variance(down, x)", "chain.ends(down, x)",
               "chain.chance(down, x, s -> s == 3)", "chain.mean(down, x, s -> s + 1/2)");
  ChainSession remembering;
  for (const int start : {4, 2, 9, 9, 10, -1, 30, 0, 17, 31}) {
    const std::string text = "let x = " + std::to_string(start) + " in " + question;
    CAPTURE(text);
    CHECK(remembering(text) == chain_answer(text));
  }
}

TEST_CASE("answers after t moves are those of a fresh session, in any order of t and starts") {
  const std::string question =
      GENERATE("chain.ends_by(down, x, t)", "chain.after(down, x, t)",
               "chain.ends_by(s -> ruin(-1, s), x, t)", "chain.after(s -> ruin(-1, s), x, t)",
               "tag.mean_score(x, t)", "team_tag.ends_by(x, t)", "tag.ends_by(x, t)");
  ChainSession remembering;
  for (const int t : {3, 0, 9, 10, 10, 30, 29, 4, 31}) {
    for (const int start : {4, 1, 7, 2, 6, 3}) {
      const std::string text = "let x = " + std::to_string(start) +
                               " in let t = " + std::to_string(t) + " in " + question;
      CAPTURE(text);
      CHECK(remembering(text) == chain_answer(text));
    }
  }
}

TEST_CASE("a sweep over t looks no further than its t, and outlives a fault beyond") {
  ChainSession session;
  CHECK(session("[chain.after(short, 0, t) for t in [1, 0]]") == "[[[1, 1]], [[1, 0]]]");
  CHECK_THROWS_WITH(session("chain.after(short, 0, 2)"), has("5/6"));
  CHECK(session("chain.after(short, 0, 1)") == "[[1, 1]]");
  CHECK(session("[chain.ends_by(x -> [[1, counted(x) + 1]], 0, t) for t in 0..50][51]") == "0");
  CHECK(session.calls == 51);
}

TEST_CASE("states that only loop get a note, on each question that they change") {
  const std::string stuck = "(x -> if(x == 0 or x == 3, [[1/2, x], [1/2, x]], ruin(3, x)), 1";
  const auto [name, rest, noted] = GENERATE(table<std::string, std::string, bool>({
      {"length", "", true},
      {"variance", "", true},
      {"ends", "", true},
      {"mean", ", x -> x", true},
      {"ends_by", ", 2", true},
      {"drift", ", x -> x^2", true},
      {"ends_by", ", 0", false},
      {"chance", ", x -> x == 3", false},
      {"after", ", 2", false},
      {"states", "", false},
      {"martingale", ", x -> [x]", false},
  }));
  ChainSession session;
  session("chain." + name + stuck + rest + ")");
  CAPTURE(name, session.notes);
  CHECK(session.notes.empty() == !noted);
  if (noted) CHECK_THAT(session.notes, has("states 0 and 3 only loop") && has("[]"));
}

TEST_CASE("the note on loops is short, and is not given for a longer cycle") {
  ChainSession session;
  CHECK(session("[chain.length(trap, 1), chain.length(down, 5) < 9]") == "[oo, true]");
  CHECK(session.notes.empty());
  session("[chain.length(x -> if(x == 0, uniform(1..n), [[1, x]]), 0) for n in 10..200]");
  CHECK_THAT(session.notes, has("1, 2, 3, 4, 5, 6 and 4 more"));
  CHECK(session.notes.size() < 600);
  CHECK_THROWS_AS(session("chain.martingale(x -> [[1, 9]], 1, x -> [x], 1)"), NoAnswerError);
  CHECK_THAT(session.notes, has("the state 9 only loops"));
}

TEST_CASE("a chain's rule runs once for each state, however many starts and closures there are") {
  ChainSession session;
  CHECK(session("sum([chain.length(x -> ruin(n, counted(x)), s) for s in 0..9 for n in 9..10])") ==
        "285");
  CHECK(session.calls == 21);
  session.calls = 0;
  CHECK(session("sum([chain.chance(walk, s, x -> counted(x) == 5) for s in 0..5])") == "3");
  CHECK(session.calls == 6);
}

TEST_CASE("a function passed to a chain may ask about the same chain") {
  CHECK(chain_answer("chain.drift(down, 12, x -> chain.length(down, x))") == "[-1]");
  CHECK(chain_answer("chain.chance(walk, 1, x -> chain.length(walk, x) > 4)") == "1/2");
  CHECK_THROWS_AS(chain_answer("again(x) = [[1, chain.length(again, x)]]; again(1)"), Error);
}

TEST_CASE("a faulty move list names the state and the rule") {
  CHECK_THROWS_WITH(chain_answer("chain.length(short, 0)"),
                    has("rules.exa:4") && has("in the state 2") && has("add up to 5/6, not 1"));
  const auto [moves, complaint] = GENERATE(table<std::string, std::string>({
      {"[[3/2, 1], [-1/2, 2]]", "negative chance -1/2"},
      {"[[1, 1], [1, 2]]", "add up to 2"},
      {"[[0, 1]]", "add up to 0"},
      {"[[1 + 1/3^40, 1]]", "not 1"},
      {"[1, 2]", "move 1 is"},
      {"[[1/2, 1], [1/2, 1, 2]]", "move 2 is"},
      {"[[[1], 1]]", "rational chance"},
      {"[[sqrt(2), 1]]", "rational chance"},
      {"5", "must give a list"},
  }));
  CHECK_THROWS_WITH(chain_answer("chain.length(x -> " + moves + ", 77)"),
                    has("in the state 77") && has(complaint));
}

TEST_CASE("a rule of several arguments is told to take the state alone") {
  CHECK_THROWS_WITH(chain_answer("chain.length(ruin, [5, 2])"),
                    has("moves (rules.exa:1) must take one argument"));
  CHECK(chain_answer("usual(x, n=5) = ruin(n, x); chain.length(usual, 2)") == "6");
}

TEST_CASE("an error inside a rule shows the calls that led there") {
  CHECK_THROWS_WITH(chain_answer("chain.mean(walk, 2, x -> 1 + inverse(x))"),
                    has("division by zero") && has("inverse(0)") && has("in the state 0"));
  CHECK_THROWS_WITH(chain_answer("chain.length(x -> [[1, sqrt(x)]], 2)"), has("real number"));
}

TEST_CASE("states that grow without end are refused, with samples") {
  CHECK_THROWS_WITH(chain_answer("chain.length(x -> [[1, [x, x]]], 5)"),
                    has("600 MB") && has("state 1: 5"));
}

TEST_CASE("whether a chain's states fit does not depend on earlier calls") {
  // Each state counts as 16 MB, so 37 of them fit.
  ChainSession session;
  session(
      "big = repeat(1..1000, 1000)\n"
      "fall(s) = if(s[1] % 100 == 0, [], [[1, [s[1] - 1, big]]]); 0");
  const std::string name = GENERATE("chain.length", "chain.variance", "chain.ends");
  const auto ask = [&](const std::string& x) { return session(name + "(fall, [" + x + ", big])"); };
  const std::string first = ask("29");
  CHECK_NOTHROW(ask("30"));
  CHECK_THROWS_WITH(ask("50"), has("600 MB") && has("state 1: [50,"));
  CHECK_NOTHROW(ask("130"));
  CHECK(ask("29") == first);
}

TEST_CASE("the martingale finder gives weights, says which are free, or shows a conflict") {
  ChainSession session;
  CHECK(session("chain.martingale(walk, 2, x -> [x^3, 2 x^2], drift=3)") == "[0, 3/2]");
  CHECK(session("chain.martingale(walk, 2, x -> [x^2 - x, 2 x^2])") == "[2, -1]");
  CHECK(session.notes.empty());
  CHECK(session("chain.martingale(walk, 2, x -> [x, x^2], 1)") == "[0, 1]");
  CHECK_THAT(session.notes, has("not unique") && has("[1]"));
  CHECK_THROWS_AS(session("chain.martingale(walk, 2, x -> [1, x^2])"), NoAnswerError);
  CHECK_THROWS_WITH(session("chain.martingale(walk, 2, x -> [x^3], drift=1)"),
                    has("state 2 the features drift by [6]") && has("state 1 the features"));
  CHECK_THROWS_WITH(session("chain.martingale(walk, 2, x -> 1..x)"),
                    has("in the state 1") && has("length 1"));
}

}  // namespace
}  // namespace exacta::catalog
