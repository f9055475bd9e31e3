#include "exacta/audit/check/check.hpp"

#include "audit/toy.hpp"
#include "exacta/audit/evidence/check_text.hpp"
#include "exacta/base/parallel.hpp"
#include "support/catch.hpp"

namespace exacta::audit {
namespace {

CheckResult over(const std::string& formula, const std::vector<lang::Source>& ranges) {
  Conjecture conjecture = read_pasted(formula, false);
  conjecture.ranges = ranges;
  return check_statement(test::toy_setup(), conjecture);
}

CheckResult against_text(const std::string& formula, const std::string& text,
                         const std::optional<std::string>& column = {},
                         const std::vector<lang::Source>& ranges = {}) {
  Conjecture conjecture = read_pasted(formula, true);
  conjecture.ranges = ranges;
  return check_against(test::toy_setup(), conjecture, {io::parse_sheets(text, "t.txt"), column});
}

const std::string mersenne = "0 0\n1 1\n2 3\n3 7\n4 15\n5 31\n6 63\n";

TEST_CASE("counterexamples come in order, and all are counted") {
  const CheckResult result = over("isprime(n^2 + n + 41)", {{"n=0..99"}});
  CHECK(result.checked == 100);
  CHECK(result.failed.count == 14);
  REQUIRE(result.failed.first.size() == 10);
  CHECK(result.failed.first[0].at == lang::List{40});
  CHECK(result.failed.first[2].at == lang::List{44});
  CHECK(!result.shift);
}

TEST_CASE("a huge range is cut short once it is refuted") {
  const CheckResult result = over("n^2 == -1", {{"n=1..10^15"}});
  CHECK((result.verdict() == Verdict::refuted && result.stopped));
  CHECK(over("n != 7", {{"n=1..10^15"}}).failed.count == 1);
}

TEST_CASE("a refutation outweighs an undecided point, and bad input outweighs both") {
  CHECK(over("sqrt(n)^2 == 2", {{"n=2..3"}}).verdict() == Verdict::refuted);
  CHECK(over("sin(n)^2 + cos(n)^2 == 1", {{"n=2..3"}}).verdict() == Verdict::undecidable);
  CHECK_THROWS_WITH(over("1/(n - 5) == 0", {{"n=1..9"}}), test::has("at n = 5: "));
  CHECK_THROWS_AS(over("n == i", {{"n=1..3"}, {"i=n+1..n"}}), InputError);
}

TEST_CASE("a shift is offered only if it mends every point") {
  const CheckResult late = over("triangle(n) == n(n-1)/2", {{"n=1..30"}});
  REQUIRE(late.shift);
  CHECK(late.shift->by == 1);
  const CheckResult inner = over("binomial(n, k) == C(n, k+2)", {{"n=5..9"}, {"k=0..n"}});
  REQUIRE(inner.shift);
  CHECK((inner.shift->variable == 1 && inner.shift->by == -2));
  CHECK(!over("if(n == 20, 0, triangle(n)) == n(n-1)/2", {{"n=1..30"}}).shift);
  CHECK(!over("triangle(n) == n(n-1)/2", {{"n=1..2"}}).shift);
}

TEST_CASE("the result is the same on any number of cores") {
  const auto on = [](int cores) {
    set_jobs(cores);
    return check_json(over("(triangle(n) + k) % 5 != 0", {{"n=1..6000"}, {"k=1..3"}}));
  };
  CHECK(on(1) == on(4));
  set_jobs(0);
}

TEST_CASE("a recurrence says which rows it could not check") {
  const CheckResult result = against_text("a(n) = 3*a(n-1) - 2*a(n-2).", mersenne);
  CHECK(result.verdict() == Verdict::confirmed);
  CHECK(result.checked == 5);
  REQUIRE(result.unchecked.count == 2);
  CHECK(result.unchecked.first[0].reason == "the file has no a(-1)");
  CHECK_THROWS_WITH(against_text("a(n) = a(n-9)", mersenne), test::has("confirms nothing"));
}

TEST_CASE("the file's value is on the right, on whichever side it was written") {
  for (const std::string formula : {"a(n) = 2^n", "2^n == a(n)", "2^n"}) {
    const CheckResult result = against_text(formula, mersenne);
    const auto& sides = result.failed.first.at(0).sides;
    CHECK((sides && sides->left == 1 && sides->right == 0));
  }
}

TEST_CASE("conditions, initial terms and a signature come off a pasted formula") {
  const CheckResult stated = against_text(
      "a(n) = 2*a(n-1) + 1 for n > 0, with a(0) = 0. - _Author_, Jan 01 2000", mersenne);
  CHECK((stated.verdict() == Verdict::confirmed && stated.checked == 7));
  CHECK(against_text("a(0) = 5; a(n) = 2a(n-1) + 1", mersenne).failed.count == 1);
  CHECK(over("2^n > n^2, n >= 5.", {{"n=1..9"}}).unchecked.count == 4);
  CHECK(over("2^n > 0 and n >= 5", {{"n=1..9"}}).failed.count == 4);
  CHECK(against_text("a(0) = 0; a(n) = 2a(n-1) + 1; a(n)", mersenne).checked == 7);
  CHECK(against_text("C(2n,n)/(n+1).", "1, 2, 5, 14, 42").verdict() == Verdict::confirmed);
}

TEST_CASE("labels, signatures and conditions come off in each of their usual forms") {
  for (const std::string formula :
       {"Conjecture: a(n) = 2*a(n-1) + 1, n > 2. - A. B. Author-Name, Jan 01 2000",
        "D-finite with recurrence: a(n) - 2*a(n-1) = 1 for n > 2 - _Author_, Jan 01 2000",
        "For n >= 3, a(n) = 2*a(n-1) + 1.", "a(n) = 2*a(n-1) + 1 if n > 2.",
        "a(n) = 2*a(n-1) + 1 (n >= 3).", "f(x) = 2x + 1; a(n) = f(a(n-1)) for n > 2"}) {
    CAPTURE(formula);
    const CheckResult result = against_text(formula, mersenne);
    CHECK((result.verdict() == Verdict::confirmed && result.checked == 4));
  }
  CHECK(over("n == n and (n >= 5)", {{"n=1..9"}}).failed.count == 4);
  CHECK(over("(n == n) == (n >= 5)", {{"n=1..9"}}).failed.count == 4);
}

TEST_CASE("an initial term excuses the formula only for that term") {
  const std::string broken = "0 0\n1 5\n2 11\n3 23\n";
  for (const std::string rule :
       {"a(n+1) = 2a(n) + 1", "a(n+1) - 2a(n) = 1", "a(n) = 2a(n-1) + 1"}) {
    CAPTURE(rule);
    CHECK(against_text(rule + ", a(0) = 0", broken).failed.count == 1);
    CHECK(against_text(rule + ", a(0) = 0, a(1) = 5", broken).failed.count == 0);
    CHECK(against_text(rule + ", a(0) = 0, a(1) = 4", broken).failed.count == 1);
  }
  CHECK(against_text("a(0) = 0; f(n) = n(2^n - 1); a(n) = f(n)/n", mersenne).checked == 7);
}

TEST_CASE("a file that starts at another index is mended by a shift") {
  const CheckResult result = against_text("C(2n,n)/(n+1)", "1, 1, 2, 5, 14, 42");
  REQUIRE(result.shift);
  CHECK(result.shift->by == -1);
}

TEST_CASE("variables are bound by heading, and cells read as the computed type") {
  const std::string table =
      "| K | Row | N | Word | Third |\n|---|---|---|---|---|\n"
      "| 1 | 1 | 3 | a / b | 0.333 |\n| 2 | 1, 2 | 4 | a/b | 0.666 |\n| 3 | | 5 | ab | 1 |\n";
  const CheckResult rows = against_text("1..k", table, "row");
  CHECK((rows.verdict() == Verdict::confirmed && rows.checked == 2 && rows.unchecked.count == 1));
  CHECK(against_text("\"a/b\"", table, "Word").failed.count == 1);
  CHECK(against_text("n - k == 2", table, "N").verdict() == Verdict::confirmed);
  const CheckResult thirds = against_text("k / (n - k + 1)", table);
  CHECK((thirds.rounded == 1 && thirds.failed.count == 1));
  CHECK(against_text("k / 3", table, {}, {{"k=[1, 3]"}}).verdict() == Verdict::confirmed);
  CHECK_THROWS_WITH(against_text("k + m", table), test::has("no column is headed m"));
  CHECK_THROWS_WITH(against_text("k", table, "Word"), test::has("t.txt:3, column Word"));
  CHECK_THROWS_WITH(against_text("k == k", table), test::has("true or false"));
  CHECK_THROWS_WITH(against_text("triangel(k)", table), test::has("did you mean triangle"));
}

}  // namespace
}  // namespace exacta::audit
