// Ranges inside a statement are found by running it, however it spells them.
#include <fmt/format.h>

#include "audit/toy.hpp"
#include "exacta/audit/evidence/check_text.hpp"
#include "exacta/audit/report/claim_result_text.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/compat/inner_range.hpp"
#include "exacta/compat/statement_text.hpp"
#include "exacta/io/text.hpp"
#include "support/catch.hpp"

namespace exacta::audit {
namespace {

/// The evidence for a confirmed claim with these keys, and otherwise the verdict or the error.
std::string outcome_of(const std::string& keys, const std::string& define = "unused = 0") try {
  const CheckedClaim checked =
      test::toy_audit(fmt::format("define = '{}'\n[[claim]]\nid = 'x'\n{}", define, keys))
          .claims[0];
  std::string evidence = evidence_phrase(checked, Medium::data);
  if (checked.ruling.verdict == Verdict::confirmed) return evidence;
  return fmt::format("{}: {}", name_of(checked.ruling.verdict), evidence);
} catch (const Error& error) {
  return fmt::format("status {}: {}", static_cast<int>(error.status()), error.what());
}

std::string outcome_of_statement(const std::string& statement) {
  return outcome_of("holds = '" + statement + "'");
}

bool is_refused_as_empty(const std::string& outcome) {
  return outcome.starts_with("status 2") && io::contains(outcome, "is empty");
}

/// Each says that n^2 >= n for every n from 1 to the number that takes the place of `@`.
const std::vector<std::string> ways_to_say_always{
    "all([n^2 >= n for n in 1..@])",
    "let v = [n^2 >= n for n in 1..@] in all(v)",
    "let r = 1..@ in all([n^2 >= n for n in r])",
    "let ok = all([n^2 >= n for n in 1..@]) in ok",
    "let [a, b] = [all([n^2 >= n for n in 1..@]), isprime(7)] in a",
    "v = [n^2 >= n for n in 1..@]; all(v)",
    "ok = all([n^2 >= n for n in 1..@]); 1 < 2 and ok",
    "upto(m) = all([n^2 >= n for n in 1..m]); upto(@) and upto(@)",
    "tests(m) = [n^2 >= n for n in 1..m]; all(tests(@))",
    "each(v) = all(v); each([n^2 >= n for n in 1..@])",
    "each(p, v) = all([p(x) for x in v]); each(n -> n^2 >= n, 1..@)",
    "f(0) = all([n^2 >= n for n in 1..@]); f(k) = f(k-1) and f(k-1); f(40)",
    "f(k) = if(k == 0, all([n^2 >= n for n in 1..@]), f(k-1)); f(3)",
    "build(0) = []; build(n) = concat(build(n-1), [n^2 >= n]); all(build(@))",
    "(m -> all([n^2 >= n for n in 1..m]))(@)",
    "(g -> g([n^2 >= n for n in 1..@]))(all)",
    "all(concat([], reverse(sort([n^2 >= n for n in 1..@]))))",
    "all(concat([true], [n^2 >= n for n in 1..@]))",
    "all([[n^2 >= n for n in 1..@], [false]][1])",
    "all([n^2 >= n for n in 1..50][1..@])",
    "all(drop([n^2 >= n for n in 0..@], 1))",
    "all([n^2 >= n for n in 1..50 if n <= @])",
    "all([all([n^2 >= n for n in 1..@]) for k in 1..3])",
    "any([all([n^2 >= n for n in 1..@]) for k in 1..3])",
    "all([n^2 >= n for k in 1..3 for n in 1..@])",
    "not any([n^2 < n for n in 1..@])",
    "true == all([n^2 >= n for n in 1..@])",
    "any([n^2 < n for n in 1..@]) != true",
    "if(all([n^2 >= n for n in 1..@]), 1, 0) == 1",
    "if(any([n^2 < n for n in 1..@]), false, true)",
    "count([n^2 >= n for n in 1..@], false) == 0",
    "let v = [n^2 >= n for n in 1..@] in count(v, true) == len(v)",
    "not contains([n^2 >= n for n in 1..@], false)",
    "len([n for n in 1..@ if n^2 < n]) == 0",
    "0 == 2 * abs(len([n for n in 1..@ if n^2 < n]))",
    "len([n for n in 1..@ if n^2 < n]) < 1",
    "len([n for n in 1..@ if n^2 >= n]) == @",
    "[] == [n for n in 1..@ if n^2 < n]",
    "[n for n in 1..@ if n^2 >= n] == 1..@",
    "bad(m) = [n for n in 1..m if n^2 < n]; bad(@) == []",
    "bad(m) = [[n, n^2] for n in 1..m if n^2 < n]; len(bad(@)) == 0",
    "[k for k in 1..3 if not all([n^2 >= n for n in 1..@])] == []",
    "sum([if(n^2 < n, 1, 0) for n in 1..@]) == 0",
    "sum([1 for n in 1..@ if n^2 < n]) == 0",
    "sum([if(n^2 < n, 0, 1) for n in 1..@]) == @",
    "prod([if(n^2 < n, 0, 1) for n in 1..@]) == 1",
    "errors(m) = sum([1 for n in 1..m if n^2 < n]); errors(@) == 0",
    "bad(p, a, b) = [n for n in a..b if n^p < n]; bad(2, 1, @) == []",
    "ok(p, m) = all([n^p >= n for n in 1..m]); ok(2, @)",
    "not contains([sign(n^2 - n) for n in 1..@], -1)",
    "max(concat([0], [n - n^2 for n in 1..@])) == 0",
    "Sum_{k=1..3} len([n for n in 1..@ if n^2 < n]) == 0",
    "max(concat([0], [n - n^2 for n in 1..@])) < 1",
    "max([len([n for n in 1..@ if n^2 < n]) for k in 1..3]) < 1",
    "[max(n, n^2) for n in 1..@] == [n^2 for n in 1..@]",
    "[max(n, n^2) for n in 1..50 if n <= @] == [n^2 for n in 1..50 if n <= @]",
    "f(m) = [max(n, n^2) for n in 1..m]; g(m) = [n^2 for n in 1..m]; f(@) == g(@)",
    "f(m) = [max(n, n^2) for n in 1..m]; [f(@) for k in 1..3] == [f(@) for j in 1..3]",
    "len(unique([n^2 >= n for n in 1..@])) <= 1"};

TEST_CASE("a check over a range is named so, and over an empty one is bad input") {
  for (const std::string& pattern : ways_to_say_always) {
    const auto upto = [&](const char* last) { return io::replace_all(pattern, "@", last); };
    for (const std::string keys : {"holds = '{}'", "printed = 'true'\ncompute = '{}'"}) {
      const auto with = [&](const std::string& text) { return io::replace_all(keys, "{}", text); };
      const std::string empty = outcome_of(with(upto("0")));
      const std::string full = outcome_of(with(upto("30")));
      CAPTURE(pattern, keys, empty, full);
      CHECK(is_refused_as_empty(empty));
      CHECK((full.starts_with("checked for this range: ") && !io::contains(full, "is empty")));
      CHECK(outcome_of(with(upto("30")) + "\nexhaustive = true").starts_with("exhaustive: "));
    }
  }
}

TEST_CASE("a range may be empty at some points of the claim, but not at all of them") {
  for (const std::string& pattern : ways_to_say_always) {
    // Definitions do not see the claim's variable.
    if (pattern.find('@') < pattern.rfind(';') && io::contains(pattern, ";")) continue;
    const Conjecture conjecture{{io::replace_all(pattern, "@", "last")}};
    const auto over = [&](const char* range) {
      return check_statement(test::toy_setup(), {conjecture.formula, {{range}}});
    };
    CAPTURE(pattern);
    CHECK_THROWS_WITH(over("last=[0, 0, 0]"), test::has("is empty"));
    CHECK(over("last=0..3").checked == 4);
    CHECK(over("last=[2, 0]").remarks.empty());
  }
}

TEST_CASE("a function's range may not be empty for every argument that is tried") {
  for (const std::string pattern :
       {"ok(n) = all([C(n, k) > 0 for k in n..@]); ok(n)",
        "ok(n) = [k for k in n..@ if k < n] == []; ok(n)",
        "bad(n) = [k - n for k in n..@ if k < n]; len(bad(n)) == 0",
        "errors(n) = sum([max(n - k, 0) for k in n..@]); errors(n) == 0"}) {
    const auto upto = [&](const char* last) {
      return check_statement(test::toy_setup(),
                             {{io::replace_all(pattern, "@", last)}, {{"n=1..5"}}});
    };
    CAPTURE(pattern);
    CHECK_THROWS_WITH(upto("0"), test::has("is empty"));
    CHECK(upto("1").checked == 5);
  }
}

TEST_CASE("a function's range that runs backward is refused, whatever else was tested") {
  for (const std::string statement :
       {"errors(m) = sum([max(n - n^2, 0) for n in 5..m]); errors(0) == 0",
        "ok(m) = m >= 0 and all([n^2 < n for n in 5..m]); ok(0)"}) {
    CAPTURE(statement);
    CHECK(is_refused_as_empty(outcome_of_statement(statement)));
  }
}

TEST_CASE("an empty sum or product is a value, and one that is always empty is pointed out") {
  const auto over = [](const std::string& formula) {
    return check_statement(test::toy_setup(), {{formula}, {{"n=1..5"}}});
  };
  CHECK(over("falling(x, k) = prod([x - j for j in 0..k-1]); falling(n, 0) == 1").checked == 5);
  CHECK(over("Sum_{k=n..0} k == 0").remarks ==
        std::vector<std::string>{"the range `k=n..0` is empty"});
  CHECK(over("Sum_{k=n..1} k <= 1").remarks.empty());
}

TEST_CASE("the definitions of a claim file are followed too") {
  const std::string define =
      "upto(m) = all([n > 0 for n in 1..m]); none = []; bad = [n for n in 1..0 if n < 0]";
  for (const std::string keys :
       {"holds = 'upto(0)'", "holds = 'all(none)'", "holds = 'count(none, false) == 0'",
        "holds = 'all([n < 0 for n in none])'", "compute = 'bad'\nprinted = '[]'",
        "compute = 'len(bad)'\nprinted = '0'", "compute = 'not upto(0)'\nprinted = 'false'",
        "holds = 'false'\ncorrection = 'upto(0)'"}) {
    CAPTURE(keys);
    CHECK(is_refused_as_empty(outcome_of(keys, define)));
  }
  CHECK_THROWS_WITH(test::toy_audit("[[finding]]\nid = 'f'\nsays = 'So.'\nholds = 'all([])'"),
                    test::has("the list in `all([])` is empty"));
}

TEST_CASE("a single fact is decided exactly, even if it is made from an empty list") {
  for (const std::string statement :
       {"Sum_{k=1..0} k == 0",
        "Product_{k=1..0} k == 1",
        "Sum_{k=1..10} k == 55",
        "Sum_{k=0..10} (-1)^k * C(10, k) == 0",
        "Sum_{k=1..10} 1/k < 3",
        "sum([k for k in 1..10]) == 55",
        "1..0 == []",
        "H(n) = sum([1/k for k in 1..n]); H(0) == 0",
        "primes(n) = prod([p for p in 2..n if isprime(p)]); primes(1) == 1",
        "least(v) = min([k for k in 0..len(v) if not contains(v, k)]); least([0]) == 1",
        "prime(n) = all([n % d != 0 for d in 2..floor(sqrt(n))]); prime(3) == isprime(3)",
        "len([]) == 0",
        "sum([]) == 0",
        "len([n for n in 1..100 if isprime(n)]) == 25",
        "[n^2 for n in 1..3] == [1, 4, 9]",
        "any([n^2 == 49 for n in 1..9])",
        "not all([isprime(n) for n in 1..9])",
        "contains([n^2 for n in 1..9], 49)",
        "all([1 < 2, isprime(7)])",
        "[n for n in 1..9][3] > 0",
        "concat([1], [k for k in 1..0]) == [1]",
        "let unused = all([]) in isprime(7)",
        "moves(s) = [s - k for k in 1..s]; moves(0) == [] and len(moves(0)) == 0",
        "moves(s) = if(s == 0, [], [s - 1]); moves(0) == []",
        "moves(s) = [t for t in 0..s-1 if s - t <= 3]; moves(0) == []",
        "next(s) = 0..s-1; moves(s) = [t for t in next(s) if t != 4]; moves(0) == []",
        "f(n) = sum([C(n, k) for k in 1..n]); f(0) == 0",
        "f(n) = prod([k for k in 1..n]); f(0) == 1",
        "f(n) = 1 + sum([1/k for k in 1..n]); f(0) == 1",
        "prime(n) = all([n % d != 0 for d in 2..n-1]); len([n for n in 2..9 if prime(n)]) == 4"}) {
    CAPTURE(statement);
    CHECK_THAT(outcome_of_statement(statement),
               Catch::Matchers::StartsWith("exhaustive: decided exactly"));
  }
}

TEST_CASE("a recursion may end at an empty list") {
  for (const std::string wins :
       {"wins(s) = any([not wins(t) for t in moves(s)])",
        "wins(s) = let v = [wins(t) for t in moves(s)] in contains(v, false)",
        "wins(s) = len([t for t in moves(s) if not wins(t)]) > 0",
        "wins(s) = any(losses(s)); losses(s) = [not wins(t) for t in moves(s)]",
        "wins(s) = if(all([false for t in moves(s)]), false, not all([wins(t) for t in moves(s)]))",
        "g(s) = max(concat([-1], [-g(t) for t in moves(s)])); wins(s) = g(s) > 0"}) {
    for (const std::string statement : {"not wins(0)", "wins(1)", "not wins(40)", "wins(41)"}) {
      const std::string outcome = outcome_of("holds = '" + statement + "'",
                                             "moves(s) = [s - k for k in 1..min(s, 3)]; " + wins);
      CAPTURE(wins, statement, outcome);
      CHECK((outcome.starts_with("checked for") || outcome.starts_with("exhaustive")));
    }
  }
}

TEST_CASE("the evidence names each range that was covered, and each that was empty") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"let v = [n > 0 for n in 1..30 if n > 2] in all(v)", "n in 1..30 if n > 2 (28 points)"},
      {"all([all([k <= n for k in 1..n]) for n in 0..5])",
       "n in 0..5 (6 points), k in 1..n (up to 5 points)"},
      {"all([n > 0 for n in 0..30][2..4])", "n in 0..30 (some of 31 points)"},
      {"all(repeat(true, 4))", "the items in all(repeat(true, 4)) (4 points)"},
      {"max([1/n for n in 1..30]) < 2", "n in 1..30 (30 points)"},
      {"sort([1/n for n in 1..30])[30] < 2", "n in 1..30 (30 points)"},
      {"Sum_{n=1..30} (n - abs(n))^2 == 0", "n=1..30 (30 points)"},
      {"max([1/n for n in 1..30]) == 1", "n in 1..30 (30 points)"},
      {"unique([n % 2 for n in 1..30]) == [1, 0]", "n in 1..30 (30 points)"},
      {"[n for n in 1..30 if isprime(n) and n % 2 == 0] == [2]", "n in 1..30 (30 points)"},
      {"not contains([n for n in 1..30 if n % 2 == 0], 5)", "n in 1..30 (30 points)"},
      {"unique([n > 0 for n in 1..30]) == [true]", "n in 1..30 (30 points)"},
      {"all(concat([n > 0 for n in 1..9], [k < 0 for k in 1..0]))",
       "n in 1..9 (9 points); the range `k in 1..0` is empty"}};
  for (const auto& [statement, ranges] : cases) {
    CHECK(outcome_of_statement(statement) == "checked for this range: " + ranges);
  }
  CHECK(outcome_of_statement("prime(n) = n > 1 and all([n % d != 0 for d in 2..n-1]); prime(2)") ==
        "exhaustive: decided exactly; the range `d in 2..n-1` in the definition of prime is empty");
  CHECK(is_refused_as_empty(
      outcome_of_statement("let v = [] in all([n > 0 for n in 1..9]) and all(v)")));
  const Conjecture lone{{"let v = [n > 0 for n in 1..30] in all(v)"}};
  CHECK(check_text(check_statement(test::toy_setup(), lone), lone, false) ==
        "confirmed for this range: n in 1..30 (30 points)\n");
}

TEST_CASE("JSON has the inner ranges, and the remarks among its notes") {
  const std::string json =
      check_json(check_statement(test::toy_setup(), {{"all([k!=0 for k in 1..5])"}}));
  CHECK_THAT(json, test::has(R"("inner_ranges": [{"range": "k in 1..5", "points": "5"}])"));
  CHECK_THAT(json, test::has(R"("notes": ["!= was read as ≠)"));
}

TEST_CASE("a refutation names the point that failed, and never another") {
  CHECK(outcome_of_statement("let v = [n < 7 for n in 1..9] in all(v)") ==
        "refuted: false for n = 7");
  CHECK(outcome_of_statement(
            "let a = all([n < 7 for n in 1..9]), b = all([k < 3 for k in 1..9]) in a") ==
        "refuted: false for n = 7");
  for (const std::string statement :
       {"all([n < 7 for n in 1..9][8..9])", "not all([n < 7 for n in 1..9]) and isprime(4)"}) {
    CHECK(outcome_of_statement(statement) == "refuted: the statement is false");
  }
  CHECK(outcome_of_statement("any([n > 0 for n in 1..0])") ==
        "refuted: false, as the range n in 1..0 is empty");
}

TEST_CASE("one point that was really tested is found on any number of cores") {
  const auto on = [](int cores, const char* range) {
    set_jobs(cores);
    return check_json(check_statement(
        test::toy_setup(), {{"n > 0 and all([k > 0 for k in n..n if k == 4321])"}, {{range}}}));
  };
  CHECK(on(1, "n=1..9000") == on(4, "n=1..9000"));
  CHECK_THROWS_WITH(on(4, "n=1..4000"), test::has("is empty"));
  set_jobs(0);
}

TEST_CASE("a statement about a file's terms may not be vacuous either") {
  const auto against = [](const std::string& formula) {
    return check_against(test::toy_setup(), {{formula}},
                         {io::parse_sheets("1 1\n2 4\n3 9\n", "b.txt")});
  };
  CHECK(against("all([a(k) < a(n) for k in 1..n-1])").checked == 3);
  CHECK_THROWS_WITH(against("all([a(k) > a(n) for k in n..0])"), test::has("is empty"));
}

TEST_CASE("the released ways to find inner ranges still work") {
  const lang::Source statement{
      "ok(m) = all([k > 0 for k in 1..m]); ok(3) and all([n > 0 for n in 1..5])"};
  const std::vector<Quantifier> found = quantifiers(statement);
  REQUIRE(found.size() == 1);
  CHECK(statement.text.substr(found[0].begin, found[0].end - found[0].begin) ==
        "[n > 0 for n in 1..5]");
  CHECK(defined_ranges(statement, {}).at(0).range == "k in 1..m");
  CheckResult check;
  examine_inner_ranges(test::toy_setup(), {statement}, check);
  CHECK(check.inner_ranges == std::vector<InnerRange>{{"n in 1..5", 5}, {"k in 1..m", 0, "ok"}});
  CHECK_THROWS_AS(examine_inner_ranges(test::toy_setup(), {{"all([])"}}, check), InputError);
}

}  // namespace
}  // namespace exacta::audit
