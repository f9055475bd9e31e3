// Random terms and statements, held against the evaluator.
#include <fmt/format.h>

#include <random>

#include "exacta/base/parallel.hpp"
#include "exacta/prove/search/regions.hpp"
#include "exacta/prove/write/notation.hpp"
#include "statements.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"

namespace exacta::test {
namespace {

class RandomText {
 public:
  explicit RandomText(unsigned seed) : random_(seed) {}

  int between(int least, int most) {
    return least + static_cast<int>(random_() % (most - least + 1));
  }

  std::string linear(const std::string& names) {
    std::string text = std::to_string(between(-2, 3));
    for (const char name : names) {
      const int weight = std::array{-1, 0, 1, 1, 1, 2}[between(0, 5)];
      if (weight != 0) text += fmt::format(" + ({})*{}", weight, name);
    }
    return "(" + text + ")";
  }

  /// In the variables that `names` has as letters.
  std::string term(const std::string& names, int depth) {
    const std::string x = linear(names);
    const std::string y = linear(names);
    if (depth == 0) {
      const std::array leaves{x,
                              fmt::format("binomial({}, {})", x, y),
                              fmt::format("binomial({}, {})", y, between(0, 2)),
                              fmt::format("({})^{}", between(-2, 3), x),
                              fmt::format("fibonacci({})", x),
                              fmt::format("floor({}/{})", x, between(2, 3)),
                              fmt::format("abs({})!", x),
                              fmt::format("min({}, {})", x, y),
                              fmt::format("1/(2*{} + 1)", x),
                              fmt::format("if({} == {}, 1, 2)", x, y),
                              fmt::format("harmonic(abs({}))", x),
                              fmt::format("{}^abs({})", x, y)};
      return leaves.at(between(0, leaves.size() - 1));
    }
    const int kind = between(0, 5);
    if (kind < 3) {
      const std::string left = term(names, depth - 1);
      return fmt::format("({} {} {})", left, "+-*"[kind], term(names, depth - 1));
    }
    const char index = "kji"[depth - 1];
    const int first = between(-1, 2);
    return fmt::format("({}_{{{}={}..{}}} ({}))", kind == 5 ? "Product" : "Sum", index,
                       between(0, 3) == 0 ? y : std::to_string(first), x,
                       term(names + index, depth - 1));
  }

 private:
  std::mt19937 random_;
};

TEST_CASE("a normal form has the value of its term, in every case") {
  RandomText random(1);
  std::size_t compared = 0;
  with_deep_stack([&] {
    for (int trial = 0; trial < 600; ++trial) {
      const std::string text = random.term("nm", 1 + trial % 2);
      const RulesAlone rules({text + " == 0", "n=-oo..oo m=-oo..oo"});
      const int n = random.between(-3, 7);
      const prove::Substitution point{{"n", n}, {"m", random.between(-3, 7)}};
      const auto value = [&](const std::string& formula) {
        return refusal_of(
            fmt::format("let n = {}, m = {} in {}", n, plain_text(point.at("m")), formula));
      };
      const Refusal expected = value(text);
      if (expected.status != Status::done) continue;
      // The case that holds the point is found by following the questions that come up.
      prove::Goal goal = rules.problem().goal;
      prove::Budget budget(30'000);
      for (bool is_done = false; !is_done;) {
        try {
          const prove::Term form =
              prove::Normalizer(goal, rules.problem().theory, budget).simplified(goal.claim[0]);
          INFO(text << " is " << plain_text(form) << " at n = " << n
                    << ", m = " << plain_text(point.at("m")));
          CHECK(value(plain_text(form)).message == expected.message);
          ++compared;
          is_done = true;
        } catch (const prove::Stuck& stuck) {
          is_done = stuck.cause != prove::Stuck::Cause::cases;
          if (is_done) continue;
          const bool holds = value(plain_text(stuck.subject)).message == "true";
          goal.conditions.push_back(holds ? stuck.subject : negated(stuck.subject));
        } catch (const LimitError&) {
          is_done = true;
        }
      }
    }
  });
  CHECK(compared > 400);
}

TEST_CASE("a normal form that is written as a term has the same normal form again") {
  RandomText random(3);
  const std::array factors{"n",          "(n+1)", "(n+2)",    "(2n+1)",   "(2n+2)",
                           "2",          "3",     "4",        "n!",       "(n-1)!",
                           "(2n)!",      "2^n",   "4^n",      "3^(n-1)",  "(2^n)!",
                           "(2^n - 1)!", "(n!)!", "(n! + 1)", "(2^n + 1)"};
  for (int trial = 0; trial < 1500; ++trial) {
    std::string text = "1";
    for (int count = random.between(1, 6); count > 0; --count) {
      text += random.between(0, 2) == 0 ? "/" : "*";
      text += factors.at(random.between(0, factors.size() - 1));
    }
    const RulesAlone rules({text + " == 0", fmt::format("n={}..oo", 1 + trial % 2)});
    const prove::Term& term = rules.problem().goal.claim[0];
    prove::Budget budget(1'000'000);
    prove::Normalizer normalizer(rules.problem().goal, rules.problem().theory, budget);
    const prove::Term written = normalizer.simplified(term);
    INFO(text << " is " << plain_text(written));
    CHECK(value_of("let n = 3 in " + plain_text(written)) == value_of("let n = 3 in " + text));
    CHECK(normalizer.normal_forms({written - term})[0].is_zero());
  }
}

/// Statements of one class, about half of them true.
std::string random_statement(RandomText& random, int kind) {
  const int slip = random.between(0, 1) * random.between(-1, 1);
  const std::string t = random.term("n", 0);
  const std::string x = random.linear("n");
  const int a = random.between(1, 3);
  const int b = random.between(-2, 2);
  switch (kind) {
    case 0:
      return fmt::format("t(n) = {}; Sum_{{k={}..n}} (t(k + 1) - t(k)) == t(n + 1) - t({})", t, b,
                         b + slip);
    case 1:
      return fmt::format("Sum_{{k={}..n + {}}} binomial(n, k)*({})^k*{}^(n - k) == ({})^n",
                         std::min(b, 1), b, b == 0 ? 1 : b, a, (b == 0 ? 1 : b) + a + slip);
    case 2:
      return fmt::format("Sum_{{k=0..{}}} floor(({} + k)/{}) == {}", a, x, a + 1 + slip, x);
    case 3:
      return fmt::format(
          "fibonacci({0} + {1}) == fibonacci({0})*fibonacci({2}) + fibonacci({0} + "
          "1)*fibonacci({1})",
          x, a + 2, a + 1 + slip);
    case 4:
      return fmt::format(
          "t(n) = {}; a({}) = t({}); a(n) = {}*a(n-1) + t(n) - {}*t(n-1); a(n) == t(n)", t, b, b, a,
          a + slip);
    case 5:
      return fmt::format("{}^n + {} >= n^{} + {}", a + 1, random.between(0, 9), a, x);
    default:
      return fmt::format("{} == {}", random.term("n", 1), random.term("n", 0));
  }
}

TEST_CASE(
    "the rules prove no random statement that evaluation finds false, and most that are true") {
  RandomText random(2);
  std::size_t true_ones = 0;
  std::size_t proved = 0;
  std::size_t false_ones = 0;
  with_deep_stack([&] {
    for (int trial = 0; trial < 280; ++trial) {
      const Stated stated{random_statement(random, trial % 7),
                          fmt::format("n={}..oo", random.between(-1, 3))};
      INFO(stated.statement << " for " << stated.ranges);
      RulesAlone rules(stated);
      const bool is_false = rules.fails_early();
      const std::optional<prove::Certificate> found = rules.search(is_false ? 10'000 : 100'000);
      const bool is_proved = found && rules.accepts(*found);
      CHECK_FALSE((is_false && is_proved));
      ++(is_false ? false_ones : true_ones);
      proved += is_proved ? 1 : 0;
    }
  });
  CHECK(false_ones > 80);
  CHECK(true_ones > 80);
  CHECK(10 * proved > 9 * true_ones);
}

}  // namespace
}  // namespace exacta::test
