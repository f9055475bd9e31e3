// Which column holds the values, and what is made of the cells that give the variables.
#include "audit/toy.hpp"
#include "exacta/audit/check/check.hpp"
#include "exacta/audit/report/claim_result_text.hpp"
#include "exacta/base/wording.hpp"
#include "support/catch.hpp"

namespace exacta::audit {
namespace {

using test::has;

CheckResult bound(const std::string& formula, const std::string& text,
                  const std::optional<std::string>& column = {}) {
  return check_against(test::toy_setup(), read_pasted(formula, true),
                       {io::parse_sheets(text, "t.csv"), column});
}

TEST_CASE("a column that gives a variable is never the values too") {
  for (const std::string table :
       {"prime,n\ntrue,2\nfalse,5\n", "prime,n\n1,2\n0,5\n", "prime,n,Notes\nY,2,\nN,5,new\n"}) {
    CAPTURE(table);
    const CheckResult check = bound("isprime(n)", table);
    CHECK(check.failed.count == 1);
    CHECK_THAT(join(check.notes, "\n"), has("read from column \"prime\""));
  }
  CHECK(bound("n", "v,n\n7,1\n8,2\n").failed.count == 2);
  CHECK(bound("a(n) = n", "v,n\n7,1\n8,2\n").failed.count == 2);
  CHECK(bound("a(n) = w", "n,v,w\n1,7,1\n2,8,2\n").failed.count == 2);
  CHECK(bound("m > n", "more,m,n\nfalse,2,1\n").failed.count == 1);
  CHECK(bound("k^2", "square,n\n4,2\n9,3\n").verdict() == Verdict::confirmed);
  CHECK_THROWS_WITH(bound("n", "n\n1\n2\n"), has("cannot hold the values too"));
  CHECK_THROWS_WITH(bound("a(n) = n", "n,v\n1,7\n", "n"), has("cannot hold the values too"));
  CHECK_THROWS_WITH(bound("isprime(n)", "kind,n\ncomposite,5\n"), has("column kind"));
}

TEST_CASE("a statement about the columns needs no column of values") {
  CHECK(bound("v == n^2", "n,v,Remarks\n2,4,\n3,8,odd\n").failed.count == 1);
  CHECK(bound("v == n^2", "n,parity,v\n2,0,4\n3,1,9\n").verdict() == Verdict::confirmed);
  CHECK(bound("isprime(p)", "k,p\n1,2\n2,3\n3,4\n").failed.count == 1);
}

TEST_CASE("remarks are not the values, and a choice is always told") {
  for (const std::string table :
       {"n,v,Remarks\n2,4,17\n3,9,\n", "n,v,Seen\n2,4,yes indeed\n3,9,\n",
        "n,v,Empty\n2,4,\n3,9,\n", "Source,n,v,Found by,Year\nA,2,4,B,1999\nA,3,9,C,2000\n",
        "n,cube,v\n2,8,4\n3,27,9\n"}) {
    CAPTURE(table);
    const CheckResult check = bound("n^2", table);
    CHECK((check.verdict() == Verdict::confirmed && check.checked == 2));
    CHECK_THAT(join(check.notes, "\n"), has("read from column \"v\""));
  }
  CHECK(bound("n^2", "n,v\n2,4\n").notes.empty());
  CHECK(bound("n^2", "v,Remarks\n1,one\n4,\n").checked == 2);
  CHECK(bound("a(n) = 2n", "n,a(n),a(n)/n\n1,2,2\n2,4,2\n").verdict() == Verdict::confirmed);
  CHECK_THROWS_WITH(bound("n^2", "n,w,v\n1,1,1\n2,4,4\n3,9,x9\n"), has("t.csv:4, column v"));
}

TEST_CASE("open cells and remarks do not move the values") {
  CHECK_THROWS_WITH(bound("n^2", "n,lower,value\n1,1,1\n2,4,?\n3,9,?\n"),
                    has("t.csv:3, column value"));
  CHECK_THROWS_WITH(bound("n^2", "n,v,Notes\n1,1,\n2,4,000\n"), has("t.csv:3, column Notes"));
  CHECK(bound("3n/2", "n\tv\tRefs\n1\t1.500\t1,2\n2\t3.000\t3\n").verdict() == Verdict::confirmed);
  CHECK(bound("isprime(n)", "False\nTrue\nTrue\n").checked == 3);
  CHECK(bound("isprime(n)", "[False, True, True, False]").checked == 4);
}

TEST_CASE("a blank index is a merged cell, or is refused") {
  const CheckResult merged = bound("m*n", "m,n,v\n2,1,2\n,2,4\n3,1,3\n,2,7\n");
  CHECK((merged.checked == 4 && merged.failed.count == 1));
  CHECK_THAT(join(merged.notes, "\n"), has("t.csv:3, column m") && has("merged"));
  CHECK_THROWS_WITH(bound("n^2", "n,v\n1,1\n,99\n2,4\n"), has("t.csv:3, column n"));
  CHECK_THROWS_WITH(bound("m*n", "m,n,v\n,1,9\n1,2,2\n1,3,3\n"), has("t.csv:2, column m"));
}

TEST_CASE("a cell that cannot be read is named, whatever the formula does with it") {
  CHECK_THROWS_WITH(bound("1", "n,v\n1,1\n2,1\n3*,1\n"),
                    has("t.csv:4, column n") && has("footnote"));
  CHECK_THROWS_WITH(bound("a(n) != 5", "n,v\n1,1\n2,1\n3,5†\n"), has("t.csv:4, column v"));
  CHECK_THROWS_WITH(bound("n^2", "n,v\n1,1\n2,4\nthree,9\n"), has("t.csv:4, column n"));
  CHECK_THROWS_WITH(bound("n^2", "1a,7\n2,4\n3,9\n"), has("t.csv:1, column 1"));
  CHECK(bound("n^2", "size,v\nn = 2,4\nn=3,9\n").checked == 2);
}

TEST_CASE("both forms in a cell are checked") {
  for (const std::string formula : {"n/8", "a(n) = n/8"}) {
    CHECK(bound(formula, "n;v\n1;1/8 (12.5%)\n3;0.38 = 3/8\n").verdict() == Verdict::confirmed);
    CHECK(bound(formula, "n;v\n1;1/8 (25%)\n2;1/2 (25%)\n3;3/8\n").failed.count == 2);
  }
  CHECK(bound("sqrt(n)", "n,v\n2,√2 ≈ 1.42\n").verdict() == Verdict::refuted);
}

TEST_CASE("an ellipsis in a list is no entry") {
  const auto verdict = [](const std::string& printed, const std::string& formula) {
    return check_figure(printed, lang::Session(test::toy_setup()).evaluate(formula)).verdict;
  };
  for (const std::string printed :
       {"1, 2, 3, ...", "[1, 2, …, 5]", "1, 2, 3...", "..., 4, 5", "1,2,3,4,5,..."}) {
    CAPTURE(printed);
    CHECK(verdict(printed, "1..5") == Verdict::confirmed);
    CHECK(verdict(printed, "[1, 2, 7/2, 7, 6]") == Verdict::refuted);
  }
  CHECK(verdict("1, 2, 3, ...", "1..2") == Verdict::refuted);
  const Audit audit =
      test::toy_audit("[[claim]]\nid = 'x'\ncompute = '1..9'\nprinted = '1, 2, ...'\n");
  CHECK_THAT(evidence_phrase(audit.claims.at(0), Medium::terminal),
             has("for this range") && has("7 more"));
  CHECK_THROWS_AS(verdict("[...]", "[1]"), InputError);
}

}  // namespace
}  // namespace exacta::audit
