// Formulas in several variables, and in a variable's own values.
#include "exacta/guess/function.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/session.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

/// The values of `a` at the points of ranges such as `for n in 0..N for k in 0..n`.
guess::Table table_of(const std::string& formula, const std::vector<std::string>& variables,
                      const std::string& ranges, long size) {
  lang::Session session({&catalog::registry()});
  // A variable may be named a, so the points are listed apart from the calls.
  std::vector<std::string> items;
  for (std::size_t i = 1; i <= variables.size(); ++i) items.push_back(fmt::format("point[{}]", i));
  const lang::Value rows =
      session.evaluate(fmt::format("{}; N = {}; [[point, a({})] for point in [[{}] {}]]", formula,
                                   size, join(items, ", "), join(variables, ", "), ranges));
  guess::Table table{variables};
  for (const lang::Value& row : rows.list()) {
    table.points.emplace_back();
    for (const lang::Value& x : row.item(0).list()) table.points.back().push_back(x.rational());
    table.values.push_back(row.item(1).rational());
  }
  return table;
}

constexpr const char* triangle = "for n in 0..N for k in 0..n";
constexpr const char* inner_triangle = "for n in 1..N for k in 1..n";
constexpr const char* square = "for n in 1..N for k in 1..N";

/// If there is a guess, this checks that its text and its tree give a larger table too.
std::optional<guess::FunctionGuess> checked_function(const std::string& formula,
                                                     const std::string& ranges, long size,
                                                     const std::vector<std::string>& variables = {
                                                         "n", "k"}) {
  const guess::Table given = table_of(formula, variables, ranges, size);
  std::optional<guess::FunctionGuess> found = guess::find_function(given).guess;
  if (!found) return found;
  INFO(formula << " up to " << size << " gave " << found->formula.text);
  const guess::Table truth = table_of(formula, variables, ranges, size + 3);
  CHECK(table_of(found->formula.text, variables, ranges, size + 3).values == truth.values);
  CHECK(found->structure.at(truth.points.back()) == truth.values.back());
  CHECK(found->evidence.fixed + found->evidence.predicted + std::ssize(found->exceptions) ==
        given.size());
  return found;
}

}  // namespace

TEST_CASE("a function of two variables comes back as it was written") {
  const auto [body, ranges, size] = GENERATE(table<std::string, std::string, long>({
      {"k*(n - k)", triangle, 5},
      {"(n - k)/(n + k)", square, 5},
      {"binomial(n, k)", triangle, 6},
      {"binomial(n, k)", square, 8},
      {"binomial(n, k)/2^n", triangle, 7},
      {"n!/(n - k)!", triangle, 7},
      {"k*n^(n - k - 1)", inner_triangle, 8},
      {"binomial(n, k)*k^(n - k)", triangle, 9},
      {"1 - n!/((n - k)!*n^k)", inner_triangle, 9},
      {"(n^2 + k + 1)*binomial(n, k)", triangle, 11},
      {"2^(n*k)", square, 6},
      {"3^n - 2^k", square, 7},
      {"(2^k - 1)/(2^n - 1)", inner_triangle, 8},
      {"n*(harmonic(n) - harmonic(n - k))", inner_triangle, 8},
      {"harmonic(n) + k/(n + 1)", square, 8},
      {"k*(k^n - 1)/(k - 1)", "for n in 1..N for k in 2..N", 8},
      {"if(k == 0, 1, n*k)", triangle, 8},
      {"if(n <= k, n, k)", square, 7},
  }));
  const std::string formula = "a(n, k) = " + body;
  const auto found = checked_function(formula, ranges, size);
  CHECK((found ? found->formula.text : "none") == formula);
}

TEST_CASE("a variable may be named a, and a point without a value is a base case") {
  const std::string rule = "a(a, b, c) = 3*a*b*c/(a + b + c)";
  const auto text_on = [](const std::string& formula, const std::string& ranges) {
    return checked_function(formula, ranges, 4, {"a", "b", "c"}).value().formula.text;
  };
  CHECK(text_on(rule, "for a in 1..N for b in 1..N for c in 1..N") == rule);
  CHECK(text_on(rule, "for a in 1..N + 3 for b in 1..a for c in 1..b") == rule);
  CHECK(text_on("a(0, 0, 0) = 0; " + rule, "for a in 0..N for b in 0..N for c in 0..N") ==
        "a(0, 0, 0) = 0; " + rule);
}

TEST_CASE("random products and rational functions are recovered") {
  std::mt19937 random(8);
  const std::vector<std::string> factors{"binomial(n, k)",  "binomial(n + k, k)",
                                         "binomial(2k, k)", "(n - k + 1)",
                                         "(2k + 1)",        "(n + 1)!",
                                         "2^(n - k)",       "3^k",
                                         "(-1)^k",          "binomial(2n, n + k)",
                                         "(n + k + 1)",     "(k + 1)^(n - k)"};
  for (int trial = 0; trial < 20; ++trial) {
    std::string body = std::to_string(1 + random() % 6);
    for (int i = 0; i < 3; ++i)
      body += (random() % 3 == 0 ? "/" : "*") + factors[random() % factors.size()];
    INFO(body);
    CHECK(checked_function("a(n, k) = " + body, triangle, 10));
  }
  for (int trial = 0; trial < 10; ++trial) {
    const auto c = [&] { return random() % 7; };
    const std::string formula = fmt::format("a(n, k) = ({}n^2 - {}n*k + {}k + 1)/({}n + {}k^2 + 2)",
                                            c(), c(), c(), c(), c());
    INFO(formula);
    CHECK(checked_function(formula, square, 7));
  }
}

TEST_CASE("tables that nearly have a formula get none, or the right one, wherever they are cut") {
  const std::string body =
      GENERATE("gcd(n, k)", "lcm(n, k)", "n % k", "n // k", "stirling2(n, k)", "stirling1(n, k)",
               "binomial(n, k) % 2", "xor(n, k)", "n*prime(k)", "n*fibonacci(k)",
               "Sum_{j=0..k} binomial(n, j)", "floor(sqrt(n*k))", "n*len(partitions(k))",
               "Sum_{j=1..k} j^n", "n*k + if(gcd(n, k) > 2, 1, 0)");
  for (const long size : {3, 5}) {
    checked_function("a(n, k) = " + body, inner_triangle, size + 1);
    checked_function("a(n, k) = " + body, square, size + 3);
  }
  CHECK_FALSE(checked_function("a(n, k) = " + body, square, 12));
}

TEST_CASE("many rows do not vouch for a variable with few values") {
  const guess::Table table =
      table_of("a(n, k) = n*k!", {"n", "k"}, "for n in 1..N for k in 1..3", 30);
  const guess::FunctionOutcome outcome = guess::find_function(table);
  CHECK_FALSE(outcome.guess);
  CHECK_THAT(outcome.notes.back(), has("k takes too few values"));
  CHECK_FALSE(
      checked_function("a(n, k) = n*prime(n - k + 1)", "for n in 3..N for k in n - 2..n", 30));
}

TEST_CASE("a run at either end of a variable's range is no edge") {
  CHECK_FALSE(checked_function("a(n, k) = if(k == 1 or k == 4 or k == 9, n, 0)", square, 7));
  CHECK_FALSE(checked_function("a(n, k) = n*(k//5)", square, 7));
  CHECK_FALSE(checked_function("a(n, k) = n*(k//3)", square, 5));
}

TEST_CASE("a sign that alternates must be predicted for two periods") {
  CHECK_FALSE(checked_function("a(n, k) = floor(n*sqrt(2)) + k", square, 6));
  CHECK_FALSE(checked_function("a(n, k) = n*floor(k*sqrt(2))", square, 6));
  CHECK(checked_function("a(n, k) = n*(k//2)", square, 7));
}

TEST_CASE("random tables have no formula") {
  std::mt19937 random(9);
  for (int trial = 0; trial < 24; ++trial) {
    guess::Table table =
        table_of("a(n, k) = 0", {"n", "k"}, trial % 2 == 0 ? triangle : square, 5 + trial % 4);
    for (Rational& value : table.values)
      value = ratio(random() % (trial % 3 == 0 ? 2 : 7), trial % 5 == 0 ? 1 + random() % 3 : 1);
    const auto found = guess::find_function(table).guess;
    CHECK((found ? found->formula.text : "").empty());
  }
}

TEST_CASE("a typo in a table is named, whatever the order of the points") {
  const std::string formula = GENERATE("a(n, k) = k*(n - k)", "a(n, k) = binomial(n, k)");
  guess::Table table = table_of(formula, {"n", "k"}, triangle, 12);
  std::ranges::reverse(table.points);
  std::ranges::reverse(table.values);
  const long position = std::ranges::find(table.points, guess::Point{6, 2}) - table.points.begin();
  const Rational right = table.values[position]++;
  const guess::FunctionGuess found = guess::find_function(table).guess.value();
  CHECK(found.formula.text == formula);
  REQUIRE(found.exceptions.size() == 1);
  CHECK(found.exceptions[0].position == position);
  CHECK(found.exceptions[0].expected == right);
}

TEST_CASE("a bad table is refused, and a search can be cancelled") {
  CHECK_THROWS_WITH(guess::find_function({{"n"}}), has("no values"));
  CHECK_THROWS_WITH(guess::find_function({{"n", "k"}, {{1}}, {1}}),
                    has("one number for each variable"));
  CHECK_THROWS_WITH(guess::find_function({{"n", "n"}, {{1, 1}}, {1}}), has("two variables"));
  CHECK_THROWS_WITH(guess::find_function({{"n k"}, {{1}}, {1}}), has("not the name"));
  CHECK_THROWS_WITH(guess::find_function({{"n"}, {{1}, {1}}, {1, 2}}), has("same point"));
  CHECK_THROWS_AS(
      guess::find_function({{"a", "b", "c", "d", "e", "f", "g"}, {guess::Point(7)}, {1}}),
      LimitError);
  CHECK_FALSE(guess::find_function({{"n", "k"}, {{1, 1}}, {1}}).guess);

  const guess::Table table = table_of("a(n, k) = n*k", {"n", "k"}, square, 6);
  Context context;
  const ContextScope scope(&context);
  context.cancel();
  CHECK_THROWS_AS(guess::find_function(table), Cancelled);
}

TEST_CASE("a formula in the n that counts points is also given in the variable's own values") {
  const auto [formula, ranges, own] = GENERATE(table<std::string, std::string, std::string>({
      {"m^2", "for m in [2j for j in 1..N]", "m^2"},
      {"binomial(m, m/2)/2^m", "for m in [2j for j in 0..N]", "binomial(m, m/2)/2^m"},
      {"m/(m + 1)", "for m in [j/10 for j in 1..N]", "m/(m + 1)"},
      {"m*(m + 1)/2", "for m in [2^j for j in 0..N]", "m*(m + 1)/2"},
      {"2^m", "for m in [2j + 1 for j in 0..N]", "2^m"},
      {"2^m", "for m in [60 - 3j for j in 1..N]", "2^m"},
      {"m/3^m", "for m in [2j + 3 for j in 0..N]", "m/3^m"},
      {"harmonic(m)", "for m in [2j + 1 for j in 0..N]", "harmonic(m)"},
      {"fibonacci(m)", "for m in [3j + 1 for j in 0..N]", "f("},
      {"m*log(m, 2)", "for m in [2^j for j in 0..N]", "f(log(m, 2) + 1)"},
  }));
  const guess::Table given = table_of("a(m) = " + formula, {"m"}, ranges, 14);
  const auto outcome = guess::find_formula_or_function({given.values}, given, {}).sequence;
  const std::string text = outcome.guess.value().in_own_values.value().text;
  CHECK_THAT(text, has("a(m) = " + own));
  CHECK(table_of(text, {"m"}, ranges, 20).values ==
        table_of("a(m) = " + formula, {"m"}, ranges, 20).values);
}

}  // namespace exacta::test
