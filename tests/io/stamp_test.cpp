#include "exacta/io/resume/stamp.hpp"

#include <string>
#include <vector>

#include "exacta/io/text.hpp"
#include "exacta/io/write/row_maker.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"

namespace exacta::io {
namespace {

const std::string stamped_definitions = R"(f(n, k=base) = g(n) + k + gcd(n, 6) + h("a b")
g(0) = 1
g(n) = sum([apply(x -> x + shift, j) for j in 1..n])
apply(p, x) = p(x)
h(s) = let unused = 1 in unused
base = 2
shift = 3
last = 5
unused = 4
)";

std::string stamp_for(const std::vector<std::string>& files, const std::string& column = "f(n)",
                      const std::string& range = "n=1..last") {
  TableJob job{test::catalog_setup(), {{{column}}, {{range}}}, {}};
  for (const std::string& file : files) job.setup.definitions.push_back({file});
  return stamp_of(job, RowMaker(job.setup, job.request).outline());
}

std::string difference_after(const std::string& from, const std::string& to) {
  const std::string edited = replace_all(stamped_definitions, from, to);
  REQUIRE(edited != stamped_definitions);
  return stamp_difference(stamp_for({stamped_definitions}), stamp_for({edited}));
}

using Edits = std::vector<std::pair<std::string, std::string>>;

}  // namespace

TEST_CASE("a stamp ignores what the columns do not use") {
  for (const auto& [from, to] :
       Edits{{"base = 2", "# Two.\n\nbase=2  # again"},
             {"+ k +", "\n    + k\t+"},
             {"base = 2\nshift = 3", "shift = 3; base = 2"},
             {"unused = 4", "unused = 5; more(x) = f(x)"},
             {"unused = 4", "n = 1; k = 1; x = 1; j = 1; p = 1; s = 1; lcm(a, b) = 0"},
             {"last = 5", "last = g(9)"},
             {"->", "→"}}) {
    CAPTURE(to);
    CHECK(difference_after(from, to).empty());
  }
  CHECK(stamp_difference(stamp_for({"f(0) = 1; f(n) = n", "last = 1"}),
                         stamp_for({"last = 1; f(n) = n", "", "f(0) = 1"}))
            .empty());
  CHECK(stamp_difference(stamp_for({}, "n", "n=1..2"), stamp_for({"last = 2"}, "n")).empty());
}

TEST_CASE("a stamp changes with anything that the columns use") {
  for (const auto& [from, to] : Edits{{"shift = 3", "shift = 4"},
                                      {"base = 2", "base = 3"},
                                      {"k=base", "k=shift"},
                                      {"g(0) = 1", "g(0) = 2"},
                                      {"g(0) = 1\n", ""},
                                      {"unused = 4", "g(3) = 0"},
                                      {"unused = 4", "gcd(a, b) = 1"},
                                      {"unused = 4", "sum(v) = 1"},
                                      {"= p(x)", "= p(x) * last"},
                                      {"\"a b\"", "\"a  b\""},
                                      {"\"a b\"", "\"a b # c\""},
                                      {"x + shift", "x - shift"}}) {
    CAPTURE(to);
    CHECK(difference_after(from, to) == "from other loaded definitions");
  }
  CHECK_FALSE(stamp_difference(stamp_for({"x = 1; last = 1; f(n) = x"}),
                               stamp_for({"x = 1; last = 1; f(n) = \"x\""}))
                  .empty());
}

TEST_CASE("a stamp follows definitions that stand in a column or a range") {
  const auto in_column = [](const std::string& file) {
    return stamp_for({file}, "a: u(k) = k + c; u(n)", "n=1..2");
  };
  CHECK_FALSE(stamp_difference(in_column("c = 1"), in_column("c = 2")).empty());
  CHECK_FALSE(stamp_difference(in_column("c = 1"), in_column("c = 1; u(2) = 0")).empty());
  const auto in_range = [](const std::string& range) { return stamp_for({}, "u(n)", range); };
  CHECK_FALSE(
      stamp_difference(in_range("n=u(k) = k; 1..2"), in_range("n=u(k) = 2k; 1..2")).empty());
  CHECK(stamp_difference(in_range("n=u(k) = k; 1..2"), in_range("n=u(k)=k; 1..u(9)")).empty());
  CHECK_FALSE(shows_its_stamp({{}, {{{"u(n)"}}, {{"n=u(k) = k; 1..2"}}}, {}}));
}

// Stored tables have this word, so no change to the lexer or the parser may alter it.
TEST_CASE("the digest of the definitions in use is that of their documented spelling") {
  const std::string file = R"(f(n) = if(n ≤ 1e2 && true, [n!, "a b"], -n**2 // 0.5..oo); last = 1)";
  const std::string clause =
      R"(f ( n ) = if ( n <= 1e2 and true , [ n ! , "3:a b ] , - n ^ 2 // 0.5 .. oo ) )";
  Digest digest;
  digest.add(std::to_string(clause.size()) + ":" + clause);
  CHECK(stamp_for({file}).ends_with(" uses=" + digest.text()));
}

}  // namespace exacta::io
