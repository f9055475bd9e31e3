#include "exacta/io/read/sequence.hpp"

#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"
#include "support/catch.hpp"

namespace exacta::io {
namespace {

using test::has;

/// `first index: terms`.
std::string terms_in(const std::string& text) {
  const Sequence sequence = parse_sequence(text, "f");
  std::string shown = sequence.first_index ? to_string(*sequence.first_index) + ":" : ":";
  for (const Rational& term : sequence.terms) shown += " " + to_string(term);
  return shown;
}

std::string notes_on(const std::string& text) {
  return join(parse_sequence(text, "f").notes, "\n");
}

}  // namespace

TEST_CASE("a pasted list is read in any dress") {
  for (const char* text :
       {"56,457,4626,55969", "56, 457, 4626, 55969, ...", "56 457 4626 55969", "56;457;4626;55969.",
        "[56, 457, 4626, 55969]", "{56,457,\n4626,55969}", "56, 457,\n4626, 55969\n",
        "56, 457, 4,626, 55,969", "a(n) = 56, 457, 4626, 55969…", "A000001 ,56,457,4626,55969,",
        "[\n\"56\",\n\"457\",\n\"4626\",\n\"55969\"\n]", "56\n457\n4626\n55969",
        "terms\n56\n457\n\n4,626\n55,969\n", "56\n457\n4 626\n55 969\n",
        "56,\n457,\n4626,\n55969,\n", "56\t457\t4626\t55969\n",
        "Some terms\n56, 457, 4626, 55969\n", "56, 457, 4626, 55969 (list; graph; refs; listen)"}) {
    CAPTURE(text);
    CHECK(terms_in(text) == ": 56 457 4626 55969");
  }
  CHECK(terms_in("−1/2, 0.25") == ": -1/2 1/4");
  CHECK(terms_in("1,2, 5,14") == ": 1 2 5 14");
  CHECK(terms_in("1,132,429") == ": 1 132 429");
  CHECK(terms_in("value\n0,5\n0,25\n") == ": 1/2 1/4");
}

TEST_CASE("labelled terms keep their indices") {
  for (const char* text : {"a(-1) = 7\na(0) = 4,626\na(1) = -1/2\n", "-1: 7\n0: 4626\n1: -1/2",
                           "Terms:\n  f[-1]=7,\n  f[0]=4626,\n  f[1]=-1/2\n"}) {
    CAPTURE(text);
    CHECK(terms_in(text) == "-1: 7 4626 -1/2");
  }
  CHECK_THROWS_WITH(terms_in("a(1) = 1\na(2) = 4\na(3 = 9\na(4) = 16\n"), has("3 is missing"));
  CHECK_THAT(notes_on("a(1) = 1\na(2) = 4\na(3 = 9\n"), has("f:3: passed over"));
}

TEST_CASE("a table as people save it gives the terms of a clean one") {
  for (const char* text :
       {"5 457\n6 4626\n7 -1234567\n", "# A000001\n\n5  457\n6\t4,626\n7 -1,234,567 # new\n",
        "n,a\n5,457\n6,4626\n7,-1234567", "5,457\n6,4626\n7,-1234567\n",
        "n, a\n5, 457\n6, \"4,626\"\n7, −1234567\n",
        "Cards, by size\n\nN;a\n5;457\n;\n6;4.626\n7;-1.234.567\nSource: a book\n",
        "Results 2024,,\n,,\n,n,a\n,5,457\n,6,4626.00\n,7,-1234567\n,Total,3\n",
        "sep=;\nn;a\n5;457\n6;4 626\n7;-1234567\n", "n\ta\n5\t457\n6\t4,626\n7\t-1234567\n",
        "n|a\n5|457\n6|4626\n7|-1234567\n", "#,a\n5,'457\n6,=\"4626\"\n7,-1234567\n",
        ",n,a\n0,5,457\n1,6,4626\n2,7,-1234567\n",
        "n,\"the\nvalue\",\n7,-1234567,\n6,4626,\n5,457,\n",
        "n,a\n4,\n5,457\nn,a\n6,4626\n7,-1234567\n8,\n", "n,5,6,7\na(n),457,4626,-1234567\n"}) {
    CAPTURE(text);
    CHECK(terms_in(text) == "5: 457 4626 -1234567");
  }
  CHECK(terms_in("n;p\n1;0,5\n2;1,125\n") == "1: 1/2 9/8");
  CHECK(terms_in("a,n,Remarks\n7,1,seen\n9,2,\n") == "1: 7 9");
  CHECK(terms_in("```json\n[{\"a\": 7, \"n\": 1}]\n```\n") == "1: 7");
  CHECK(terms_in("a,n\n(turns),-\n7,1\n9,2\n") == "1: 7 9");
  CHECK(terms_in("n,a\n1,2\n") == "1: 2");
  CHECK(terms_in("100,200\n101,300\n") == "100: 200 300");
}

TEST_CASE("a table in a document gives the terms of a clean one") {
  for (const char* text : {
           R"x(Some |x| text.

| $n$ | **a** |
|--:|:-:|
| 5 | `457` |

| 6 | $4{,}626$ |
| 7 | \-1234567 |
More.
)x",
           R"x(n | a
-|-
5 | 457
6 | 4626
7 | -1234567
)x",
           R"x(| n | 5 | 6 | 7 |
|---|---|---|---|
| a | 457 | 4626 | -1234567 |
)x",
           R"x(+---+---+
| n | a |
+===+===+
| 5 | 457 |
+---+---+
| 6 | 4626 |
+---+---+
| 7 | -1234567 |
+---+---+
)x",
           R"x(\begin{tabular}{|r|r|}\toprule
$n$ & \textbf{a} \\ \hline % note
5 & 457\\[2pt]
6 & 4\,626 \\
7 & $-1234567$
\end{tabular})x",
           R"x([{"n": 5, "a": 457}, {"a": "4626", "n": 6},
 {"n": 7, "a": -1234567}])x"}) {
    CAPTURE(text);
    CHECK(terms_in(text) == "5: 457 4626 -1234567");
  }
}

TEST_CASE("a faulty sequence is refused by cell and cause") {
  CHECK_THROWS_WITH(terms_in("1 1\n2 2\n4 5\n"), has("f:3: a gap") && has("3 is missing"));
  CHECK_THROWS_WITH(terms_in("1 1\n2 2\n2 5\n"), has("index 2 is repeated"));
  CHECK_THROWS_WITH(terms_in("n,a\n1,1\n2,\n3,5\n"), has("f:3, column a: a gap"));
  CHECK_THROWS_WITH(terms_in("n,a\n1,1\n2,1.23E+15\n"), has("f:3, column a") && has("rounded"));
  CHECK_THROWS_WITH(terms_in("n,a\n1,5-Sep\n2,1/3\n"), has("f:2, column a") && has("date"));
  CHECK_THROWS_WITH(terms_in("n;a\n1;1\n2;4,626\n"), has("f:3, column a") && has("ambiguous"));
  CHECK_THROWS_WITH(terms_in("n\ta\n1\t457\n2\t4.626\n"), has("f:3, column a") && has("ambiguous"));
  CHECK_THROWS_WITH(terms_in("n,a\n1,1\n2,4,626\n3,5\n"), has("f:3: this row has 3 cells"));
  CHECK_THROWS_WITH(terms_in("n,a\none,1\n2,2\n3,3\n"), has("f:2, column n"));
  CHECK_THROWS_WITH(terms_in("1 x\n2 2\n3 3\n"), has("f:1, column 2"));
  CHECK_THROWS_WITH(terms_in("1\n#N/A\n3\n"), has("f:2"));
  CHECK_THROWS_WITH(terms_in("1, 2, x, 4"), has("term 3: \"x\""));
  CHECK_THROWS_WITH(terms_in("1, 2, ..., 9"), has("term 3"));
  CHECK_THROWS_WITH(terms_in("1,,2"), has("term 2"));
  CHECK_THROWS_WITH(terms_in("x, 2, 3, 4"), has("\"x\""));
  CHECK_THROWS_WITH(terms_in("1, oo"), has("not a rational"));
  CHECK_THROWS_WITH(terms_in(" \n"), has("is empty"));
}

TEST_CASE("what is passed over or assumed is said") {
  CHECK(notes_on("n,a\n1,1\n2,4\n").empty());
  CHECK(notes_on("# A000290\n1 1\n2 4\n").empty());
  CHECK_THAT(notes_on("Squares\nn,a\n1,1\n2,4\nthe end\n"),
             has("f:1: passed over") && has("f:5: passed over"));
  CHECK_THAT(notes_on("1\n# 2\n3\n"), has("f:2: passed over"));
  CHECK_THAT(notes_on("1O\n20\n30\n"), has("\"1O\" is read as a heading"));
  CHECK_THAT(notes_on("1, 4,626"), has("thousands separator"));
  CHECK_THAT(notes_on("0.5, 0.33"), has("taken as exact"));
  CHECK_THAT(notes_on("1, 1152921504606840000"), has("lost digits"));
}

TEST_CASE("a cut row is never taken as whole") {
  const std::string start = "# exacta partial table, format 1: x new\nn,a\n1,10\n2,20\n";
  CHECK(terms_in(start + "3,3") == "1: 10 20");
  CHECK(terms_in(start + "#,30\n#,4") == "1: 10 20");
  CHECK_THAT(notes_on(start), has("unfinished"));
  CHECK_THROWS_WITH(terms_in(replace_all(start, "format 1", "format 2")), has("format 2"));
  CHECK_THROWS_WITH(terms_in("| n | a |\n|---|---|\n| 1 | 10 |\n| 2 | 2"), has("cut short"));
  CHECK_THROWS_WITH(terms_in("\\begin{tabular}{rr}\nn & a \\\\\n1 & 10 \\\\\n2 & 2"),
                    has("cut short"));
  CHECK_THROWS_WITH(terms_in("[{\"n\": 1, \"a\": 10},\n{\"n\": 2, \"a\": 2"), has("f:2"));
}

}  // namespace exacta::io
