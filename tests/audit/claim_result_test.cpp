#include "audit/toy.hpp"
#include "exacta/audit/report/claim_result_text.hpp"
#include "support/catch.hpp"

namespace exacta::audit {
namespace {

CheckedClaim checked_claim(const std::string& keys) {
  return test::toy_audit("[[claim]]\nid = 'x'\n" + keys).claims.front();
}

TEST_CASE("each verdict states its evidence") {
  struct Case {
    std::string keys;
    Verdict verdict;
    Status status;
    std::string evidence;
  };
  const std::vector<Case> cases{
      {"compute = 'triangle(3)'\nprinted = '6'", Verdict::confirmed, Status::done, "exhaustive"},
      {"compute = 'pi'\nprinted = '3.14'", Verdict::confirmed, Status::done, "3 certified digits"},
      {"compute = '[1/3, 2/3]'\nprinted = '0.33, 0.66+'", Verdict::confirmed, Status::done,
       "rounded or truncated to 2 digits"},
      {"compute = 'triangle(3)'\nprinted = '7'", Verdict::refuted, Status::refuted,
       "printed 7, computed 6"},
      {"holds = '2^n > n'\nfor = 'n=0..9'", Verdict::confirmed, Status::done,
       "checked for this range: n=0..9 (10 points)"},
      {"holds = '2^n > n'\nfor = 'n=0..9'\nexhaustive = true", Verdict::confirmed, Status::done,
       "exhaustive: n=0..9 (10 cases)"},
      {"holds = '2^n == 2n'\nfor = 'n=1..9'\nexpect = 'refuted'", Verdict::refuted, Status::done,
       "smallest counterexample n = 3: 2^n is 8, but 2n is 6"},
      {"holds = 'let m = 2 in (m < 1 or Sum_{k in 1..m} max(k, 0) == -1/2)'", Verdict::refuted,
       Status::refuted, "Sum_{k in 1..m} max(k, 0) is 3, not -1/2"},
      {"holds = 'f(n) = n; 7 = f(3).'", Verdict::refuted, Status::refuted, "f(3) is 3, not 7"},
      {"holds = '1 == 2 and 3 == 4'", Verdict::refuted, Status::refuted, "left 1, right 2"},
      {"holds = 'all([2^n > n for n in 1..30])'", Verdict::confirmed, Status::done,
       "checked for this range: n in 1..30 (30 points)"},
      {"holds = '[n for n in 1..9 if n^2 < n] == []'\nexhaustive = true", Verdict::confirmed,
       Status::done, "exhaustive: n in 1..9 (9 cases)"},
      {"holds = 'upto(m) = all([2^n > n for n in 1..m]); ok = 1 < 2 and upto(9); ok'",
       Verdict::confirmed, Status::done,
       "checked for this range: n in 1..m (in the definition of upto)"},
      {"holds = 'lost(s) = not any([lost(t) for t in 0..s-1]); lost(0)'\nexhaustive = true",
       Verdict::confirmed, Status::done, "exhaustive: t in 0..s-1 (in the definition of lost)"},
      {"holds = 'upto(m) = all([2^n > n for n in 1..m]); small(m) = m < 5; small(2)'",
       Verdict::confirmed, Status::done, "exhaustive: decided exactly"},
      {"holds = 'all([k < n for k in 1..n-1])'\nfor = 'n=1..3'", Verdict::confirmed, Status::done,
       "n=1..3 (3 points)"},
      {"holds = 'all([a + b < n for [a, b] in tuples(1..2, 2)])'\nfor = 'n=3..5'", Verdict::refuted,
       Status::refuted, "n = 3: false for a = 1, b = 2;"},
      {"holds = 'not any([n^2 == 49 for n in 1..9])'", Verdict::refuted, Status::refuted,
       "false for n = 7"},
      {"holds = '1 < 2'\nexpect = 'refuted'", Verdict::confirmed, Status::refuted, "exhaustive"},
      {"undecidable = 'The figure is lost.'", Verdict::undecidable, Status::done, "figure is lost"},
      {"holds = 'triangle(n) > 0'\nfor = 'n=4999..5001'", Verdict::undecidable, Status::undecided,
       "it holds at 2 points of n=4999..5001, but at n = 5001"},
      {"holds = 'sin(1)^2 + cos(1)^2 == 1'", Verdict::undecidable, Status::undecided, "digits"},
      {"compute = 'triangle(9999)'\nprinted = '1'\nexpect = 'refuted'", Verdict::undecidable,
       Status::undecided, "triangle"},
  };
  for (const Case& item : cases) {
    CAPTURE(item.keys);
    const CheckedClaim checked = checked_claim(item.keys);
    const std::string evidence = evidence_phrase(checked, Medium::data);
    CHECK(checked.ruling.verdict == item.verdict);
    CHECK(checked.status() == item.status);
    CHECK_THAT(evidence, test::has(item.evidence));
    CHECK_THAT(evidence, !test::has("paper.toml"));
  }
}

TEST_CASE("a correction is verified over the claim's range, or its own") {
  const std::string erratum =
      "holds = '2^n > n^2'\nfor = 'n=1..20'\nexpect = 'refuted'\ncorrection = '2^n >= n^2'\n";
  CHECK(checked_claim(erratum).status() == Status::refuted);
  CHECK(checked_claim(erratum + "correction_for = 'n=4..20'").status() == Status::done);
}

TEST_CASE("a range inside the file's definitions is not called exhaustive") {
  const Audit audit = test::toy_audit(
      "format = 1\ntitle = 't'\ndefine = 'upto(m) = all([2^n > n for n in 1..m])'\n"
      "[[claim]]\nid = 'a'\nsays = 'Always.'\nholds = 'upto(30)'");
  CHECK(evidence_phrase(audit.claims.at(0), Medium::data) ==
        "checked for this range: n in 1..m (in the definition of upto)");
}

TEST_CASE("an empty range inside a statement confirms nothing") {
  for (const std::string statement :
       {"all([false for n in 5..1])", "not any([true for n in 1..9 if n > 9])",
        "let m = 1 in 1 < 2 and all([false for n in 5..m])",
        "1 > 2 or if(true, all([false for n in []]), false)",
        "[1 for n in 5..1] == [2 for n in 5..1]", "[n for n in 5..1 if true] == []",
        "len([n for n in 5..1 if true]) == 0"}) {
    for (const std::string keys :
         {"holds", "for = 'k=1..3'\nholds", "holds = 'false'\ncorrection"}) {
      CAPTURE(statement, keys);
      CHECK_THROWS_WITH(checked_claim(std::string(keys).append(" = '").append(statement) + "'"),
                        test::has("is empty"));
    }
  }
}

TEST_CASE("the evidence says where != could have been a factorial") {
  const auto evidence = [](const std::string& keys) {
    const CheckedClaim checked = checked_claim(keys);
    return evidence_phrase(checked, Medium::data) + correction_evidence(checked, Medium::data);
  };
  for (const std::string keys :
       {"holds = 'k!=(k+1)!'\nfor = 'k=1..5'", "holds = '(1+2)!= 3'",
        "compute = '3!=6'\nprinted = 'true'", "holds = 'false'\ncorrection = '3!=6'"}) {
    CHECK_THAT(evidence(keys), test::has("read as ≠"));
  }
  for (const std::string statement : {"3 != 6", "3≠6", "3!==6", "3! = 6", R"("a!=" != "b")"}) {
    CHECK_THAT(evidence("holds = '" + statement + "'"), !test::has("read as"));
  }
}

TEST_CASE("an error far along a line of a claim file has its column") {
  const std::string opening =
      "title = 'x'\nclaim = [{id = '" + std::string(600, 'a') + "é', holds = ";
  CHECK_THROWS_WITH(test::toy_audit(opening + "'nope'}]"), test::has("paper.toml:2:630"));
  CHECK_THROWS_WITH(test::toy_audit(opening + "'''nope'''}]"), test::has("paper.toml:2:632"));
}

TEST_CASE("only a short value that the equation does not show is given as a sample") {
  const auto computed = [](const std::string& statement) {
    return computed_phrase(checked_claim("holds = '" + statement + "'"), Medium::terminal);
  };
  CHECK(computed("triangle(3) == 3!") == "true; both sides are 6");
  CHECK(computed("triangle(3) == 6") == "true");
  CHECK(computed("sort(1..50) == 1..50") == "true");
}

TEST_CASE("the evidence says how far each method reached") {
  const std::string claim = "holds = '2 triangle(n) == n(n+1)'\nfor = 'n=1..300'\n";
  CHECK(methods_phrase(checked_claim(claim).ruling, Medium::data) ==
        "fast up to triangle(300), and rules agrees up to triangle(12)");
  CHECK(methods_phrase(checked_claim(claim + "method = 'rules'").ruling, Medium::data) ==
        "rules up to triangle(300), and fast agrees up to triangle(12)");
}

TEST_CASE("methods that differ give no verdict") {
  CHECK_THROWS_WITH(checked_claim("holds = 'flawed(n) == n'\nfor = 'n=1..9'"),
                    test::has("self-check failed"));
  CHECK_THROWS_WITH(checked_claim("compute = 'flawed(5)'\nprinted = '5'"),
                    test::has("self-check failed"));
}

}  // namespace
}  // namespace exacta::audit
