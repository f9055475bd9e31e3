// Symbols through the commands, as a user meets them.
#include "support/catch.hpp"
#include "support/paths.hpp"
#include "support/run.hpp"

namespace exacta::test {
namespace {

TEST_CASE("a table of formulas is read back from every format, and a slip is found") {
  const Scratch folder;
  for (const std::string format : {"csv", "tsv", "md", "json", "tex"}) {
    for (const std::string column :
         {"(-p)^n*(1 - q)/(2q)^(n % 2)", "[p^n/(p*q - 1), 1/2, 1 - p]"}) {
      CAPTURE(format, column);
      const std::string file = "t." + format;
      REQUIRE(run({"table", "f: " + column, "--for", "n=0..4", "--symbol", "p,q", "--out", file},
                  folder.path())
                  .status == 0);
      const auto status_of = [&](const std::string& formula) {
        return run({"check", formula, "--against", file, "--symbol", "p", "--symbol", "q"},
                   folder.path())
            .status;
      };
      CHECK(status_of(column) == 0);
      CHECK(status_of("subs(" + column + ", q, if(n == 3, p, q))") == 1);
    }
  }
}

TEST_CASE("a file's formulas are terms, and differ from numbers") {
  const Scratch folder;
  folder.write(
      "t.csv",
      "n,chance,at one half\n0,1,1\n1,1 - p,0.5\n2,(1-p)²,0.25\n3,1 - 3p + 3p^2 - p^3,0.125\n");
  const auto checked = [&](const std::string& formula) {
    return run({"check", formula, "--against", "t.csv", "--symbol", "p"}, folder.path());
  };
  CHECK(checked("(1 - p)^n").status == 0);
  CHECK(checked("a(n) = (1 - p)*a(n-1)").status == 0);
  CHECK(checked("G.f.: 1/(1 - (1-p)*x)").status == 0);
  CHECK_THAT(checked("(1 - p)^(n + 1)").out, has("computed 1 - p, file has 1"));
  CHECK_THAT(checked("1").out, has("computed 1, file has 1 - p"));
}

TEST_CASE("resuming a table notices its symbols") {
  const Scratch folder;
  folder.write("half.exa", "p = 1/2\n");
  const auto table = [&](const std::string& flags) {
    return shell("exacta table '(1 - p)^n/m' --for m=1..2 --grid --out t.tex " + flags,
                 folder.path());
  };
  REQUIRE(table("--for n=1..2 --symbol p").status == 0);
  CHECK_THAT(table("--for n=1..3 --load half.exa --resume").err, has("other loaded definitions"));
  REQUIRE(table("--for n=1..3 --symbol q,p --resume").status == 0);
  const std::string resumed = contents(folder.path() / "t.tex");
  CHECK_THAT(resumed, has("$\\frac{(1 - p)^{2}}{2}$"));
  REQUIRE(table("--for n=1..3 --symbol p").status == 0);
  CHECK(contents(folder.path() / "t.tex") == resumed);
}

TEST_CASE("what needs numbers refuses a formula") {
  for (const std::string command : {"table 'p^n' --format bfile", "table 'p^n' --plot p.svg",
                                    "guess 'p^n'", "check 'p^n > 0'"}) {
    const Outcome outcome = shell("exacta " + command + " --for n=1..9 --symbol p");
    CAPTURE(command);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has("the symbol p"));
  }
  CHECK_THAT(run({"eval", "1", "--symbol", "p=1"}).err, has("cannot name a symbol"));
}

TEST_CASE("a claim file has symbols") {
  const Scratch folder;
  folder.write("coin.toml", R"toml(format = 1
symbols = ["p"]
define = "wait(n) = Sum_{k=1..n} 1/p^k"
[[claim]]
id = "two"
compute = "wait(2)"
printed = "(1 + p)/p²"
[[claim]]
id = "slip"
symbols = ["q"]
compute = "wait(2)"
printed = "(1 + q)/p²"
expect = "refuted"
[[claim]]
id = "all"
holds = "wait(n) == (1 - p^n)/((1 - p)*p^n)"
for = "n=1..20"
[[table]]
title = "Waits"
columns = ["wait(n)"]
for = "n=1..3"
)toml");
  const Outcome outcome = run({"verify", "coin.toml", "--out", "report"}, folder.path());
  INFO(outcome.out << outcome.err);
  REQUIRE(outcome.status == 0);
  CHECK_THAT(outcome.out, has("2 confirmed, 1 refuted"));
  const std::string report = contents(folder.path() / "report/coin.md");
  CHECK_THAT(report, has("(1 + p + p^2)/p^3"));
  CHECK_THAT(report, has("compared as rational functions"));
  CHECK_THAT(report, has("`p, q` are symbols"));
}

}  // namespace
}  // namespace exacta::test
