// `table --resume` never mixes two tables, and no run loses another table's finished rows.
#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/paths.hpp"
#include "support/run.hpp"

namespace exacta::test {
namespace {

const std::string all_files = "for f in $(LC_ALL=C ls -A); do echo $f; cat $f; done";

/// `a` and `b` are tables that fail at n = 4. `leave TABLE` gives t.csv that table's first three
/// rows, and a marked row 6 ahead.
const std::string two_tables = R"sh(export EXACTA_CORES=1 LC_ALL=C
  a() { exacta table '1/(n-4)' "$@"; }
  b() { exacta table '2/(n-4)' "$@"; }
  leave() {
    mkdir elsewhere; $1 --for n=1..4 --out elsewhere/t.csv 2>/dev/null
    mv elsewhere/t.csv.partial .; rmdir elsewhere
    sed -n '1s/partial table\(.*\) new/rows ahead\1/p' t.csv.partial > .t.csv.ahead
    echo "6,kept-$1" >> .t.csv.ahead
  }
)sh";

}  // namespace

TEST_CASE("a table that has lost its stamp is never extended by another") {
  // The first table, the second, and the range of the first. The second has n=1..12.
  const std::vector<std::array<std::string, 3>> cases{
      {"n/7 --digits 3", "n/7", "1..9"},
      {"n/7 --digits 3", "n/7 --digits 4", "1..9"},
      {"n/7", "n/7 --digits 3", "1..9"},
      {"'if(n == 7, 1/3, n)' --digits 3", "'if(n == 7, 1/3, n)'", "1..9"},
      {"'if(n == 7, 1/3, n)'", "'if(n == 7, 1/3, n)' --digits 3", "1..9"},
      {"'[n, if(n == 7, 10^-30, 1)]' --digits 1", "'[n, if(n == 7, 10^-30, 1)]'", "1..9"},
      {"'if(n == 7, pi, n)' --digits 19", "'if(n == 7, pi, n)'", "1..9"},
      {"'if(n == 7, 1/3, n)' --digits 20", "'if(n == 7, 1/3, n)'", "1..9"},
      {"n/2 --digits 0", "n/2", "1..11"},
      {"'if(n < 9, n, n/7)' --digits 0", "'if(n < 9, n, n/7)'", "1..9"},
      {"'if(n < 9, 1/1, [sqrt(n+1)])' --digits 0", "'if(n < 9, 1/1, [sqrt(n+1)])'", "1..9"},
      {"'fibonacci(n)' --load ../own.exa", "'fibonacci(n)'", "1..9"},
      {"'fibonacci(n)'", "'fibonacci(n)' --load ../own.exa", "1..9"},
      {"'n: n^2'", "'n: n^2 + n//9'", "1..9"}};
  const std::string format = GENERATE("csv", "md", "json", "latex", "tsv");
  for (const auto& [first, second, range] : cases) {
    CAPTURE(format, first, second);
    const Scratch root;
    root.write("own.exa", "fibonacci(n) = n");
    const std::filesystem::path folder = root.path() / "work";
    std::filesystem::create_directory(folder);
    const std::string table = "exacta table --out t --format " + format + " ";
    const std::string before = shell(fmt::format("{}{} --for n={} && rm -f .t.exacta && {}", table,
                                                 first, range, all_files),
                                     folder)
                                   .out;
    REQUIRE_FALSE(before.empty());
    const Outcome outcome = shell(table + second + " --for n=1..12 --resume", folder);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has("cannot resume t: ") && has("where the expressions give"));
    CHECK(shell(all_files, folder).out == before);
  }
}

TEST_CASE("a table that has lost its stamp is extended by one that has the same rows") {
  const std::string first = GENERATE("", "--digits 2", "--method rules");
  const std::string second = GENERATE("", "--digits 3");
  const std::string damage = GENERATE("rm -f .t.csv.exacta", "printf '\\0\\1' > .t.csv.exacta");
  const Outcome outcome =
      shell(R"(table() { exacta table 'if(n < 6, n, n/7)' "$@"; }
    table --for n=1..5 --out t.csv )" +
            first + "; " + damage + "; table --for n=1..9 --out t.csv --resume " + second +
            " && table --for n=1..9 --format csv " + second + " | cmp - t.csv");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, has("computed again and compared"));
}

TEST_CASE("a stamp vouches only for the text that it was written with") {
  const Outcome outcome = shell(R"(table() { exacta table 'a: if(n == 7, 1/3, n)' "$@"; }
    table --for n=1..9 --out t.csv; table --for n=1..9 --digits 2 --format csv > t.csv
    table --for n=1..12 --out t.csv --resume)");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, has("7,0.33"));
}

TEST_CASE("a table of reals keeps a stamp, and a table of fractions needs none") {
  const Outcome outcome = shell(R"sh(for last in 5 9; do
      exacta table 'sqrt(n)' --for n=1..$last --out a.csv --resume
      exacta table 'if(n < 5, n, n/7)' --for n=1..$last --out b.csv --resume
    done; LC_ALL=C ls -A)sh");
  CHECK(outcome.out == ".a.csv.exacta\na.csv\nb.csv\n");
  CHECK(outcome.err.empty());
}

TEST_CASE("rows that were copied from a table rounded to integers never meet a fraction") {
  const std::string resume = GENERATE("", "--resume");
  const Outcome outcome =
      shell(R"sh(table() { exacta table 'if(n < 5, n, 7/(n-8))' --out t.csv "$@"; }
    table --for n=1..5 --digits 0; rm .t.csv.exacta
    table --for 'n=[1, 2, 3, 4, 5, 7, 8]' --resume 2>/dev/null; tail -n 2 t.csv.partial
    table --for 'n=[1, 2, 3, 4, 5, 7, 10]' )sh" +
            resume + "; echo $?; ls -A");
  CHECK(outcome.out == "5,-2\n7,-7\n2\nt.csv\n");
  CHECK_THAT(outcome.err, has("5,-7/3"));
}

TEST_CASE("a resumed grid keeps each cell's text") {
  const std::string format = GENERATE("md", "latex", "csv", "tsv");
  const Outcome outcome = shell("format=" + format + R"sh(
    echo 'texts = ["a@b.co", "www.a.b", "中 π--é", "½", "1 2", "**3**", "a | b & c\\", -1/2, oo]' > t.exa
    table() { exacta table 'texts[n]' --load t.exa --grid --format $format --quiet "$@"; }
    table --for m=1..2 --for n=m..9 --out t && table --for m=1..3 --for n=1..9 --out t --resume &&
      table --for m=1..3 --for n=1..9 | diff - t)sh");
  INFO(format << outcome.out << outcome.err);
  CHECK(outcome.status == 0);
}

TEST_CASE("edits that a table does not use leave it resumable") {
  const Outcome outcome = shell(R"sh(table() { exacta table 'f(n)' --out t.csv --resume "$@"; }
    printf 'f(n) = g(n)/(n-4)\ng(n) = n\nlast = 2\n' > a.exa
    table --load a.exa --for n=1..last
    printf '# Wider.\nlast = 4\ng(n)=n\nunused = 1\n' > a.exa; echo 'f(n) = g(n) / (n - 4)' > b.exa
    table --load b.exa --load a.exa --for n=1..last 2>/dev/null
    sed -i.old 's/^3,-3$/3,kept/' t.csv.partial; echo 'other(k) = k' >> b.exa
    table --load a.exa --load b.exa --for 'n=[1, 2, 3, 5]'; cat t.csv)sh");
  CHECK(outcome.out == "n,f(n)\n1,-1/3\n2,-1\n3,kept\n5,5\n");
  CHECK(outcome.err == "exacta: going on from the 3 finished rows in t.csv.partial\n");
}

TEST_CASE("each table that is in the way is set aside, and can be resumed there") {
  const Outcome outcome = shell(two_tables + R"sh(
    leave a; exacta table n --for n=1..2 --out t.csv
    leave b; exacta table n --for n=1..3 --out t.csv --resume
    leave a; a --for n=2..3 --out t.csv
    ls -A
    rows='n=[1, 2, 3, 6]'
    a --for "$rows" --out t-aside-1.csv --resume; b --for "$rows" --out t-aside-2.csv --resume
    a --for "$rows" --out t-aside-3.csv --resume; tail -q -n 1 *.csv)sh");
  CHECK(
      outcome.out ==
      ".t-aside-1.csv.ahead\n.t-aside-2.csv.ahead\n.t-aside-3.csv.ahead\nt-aside-1.csv.partial\n"
      "t-aside-2.csv.partial\nt-aside-3.csv.partial\nt.csv\n6,kept-a\n6,kept-b\n6,kept-a\n3,-1\n");
  CHECK_THAT(outcome.err, has("set aside as t-aside-1.csv.partial") &&
                              has("--out t-aside-2.csv --resume") && has("other ranges") &&
                              has("the 3 finished rows in t-aside-3.csv.partial"));
}

TEST_CASE("no finished row of another table is lost") {
  // What happens to table a's files, and what runs then.
  const std::vector<std::string> scripts{
      "a --for n=1..2 --out t.csv",
      "a --for n=1..3 --out t.csv",
      "a --for n=1..3 --out t.csv --digits 2",
      "a --for n=1..3 --out t.csv --format md",
      "b --for n=1..4 --out t.csv",
      "rm t.csv.partial; b --for n=1..3 --out t.csv",
      "rm t.csv.partial; echo other > t.csv; b --for n=1..3 --out t.csv --resume",
      R"(rm t.csv.partial; b --for n=1..3 --format csv > t.csv; echo 9,9 >> t.csv
         b --for 'n=[1,2,3,9]' --digits 1 --out t.csv --resume)",
      "mv .t.csv.ahead x; leave b; mv x .t.csv.ahead; exacta table n --for n=1..2 --out t.csv",
      "mv .t.csv.ahead x; leave b; mv x .t.csv.ahead; b --for n=1..3 --out t.csv",
      "sed -i.old 's/format 1/format 9/' t.csv.partial .t.csv.ahead; a --for n=1..3 --out t.csv",
      "touch t-aside-1.csv t-aside-2.csv.partial .t-aside-3.csv.ahead; b --for n=1..3 --out t.csv"};
  const std::string left_by_a = two_tables + "leave a\n";
  for (const std::string& script : scripts) {
    CAPTURE(script);
    const Outcome outcome = shell(left_by_a + script + R"(
      rm -f *.old .*.old; cat .*.ahead | grep -c '^6,kept-a$'; cat t*.csv* | grep -c '^3,-1$')");
    const bool removed = script.starts_with("rm") || script.starts_with("mv");
    CHECK(outcome.out.starts_with("1\n"));
    CHECK((outcome.out == "1\n0\n") == removed);
    CHECK_THAT(outcome.err, has("set aside as") || has("cannot resume"));
  }
  CHECK(shell(two_tables + R"(leave a; sed '2s/^n/k/' t.csv.partial > x; cp x t.csv.partial
    a --for n=1..3 --out t.csv; cmp x t-aside-1.csv.partial)")
            .status == 0);
}

TEST_CASE("rows ahead are resumed without their partial file") {
  CHECK(shell(two_tables + R"(leave a; a --for n=1..3 --out t.csv
    a --for n=6..6 --out t-aside-1.csv --resume; tail -n 1 t-aside-1.csv; ls -A)")
            .out == "6,kept-a\nt-aside-1.csv\nt.csv\n");
}

TEST_CASE("a run that finishes no row moves nothing") {
  const Outcome outcome = shell(two_tables + R"sh(leave a
    before=$(ls -A; cat t.csv.partial .t.csv.ahead)
    b --for n=4..5 --out t.csv; b --for n=1..3 --out t.csv --resume
    [ "$before" = "$(ls -A; cat t.csv.partial .t.csv.ahead)" ])sh");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, has("without --resume it is set aside"));
}

TEST_CASE("a file that is set aside keeps the format that its name gave it") {
  const auto [name, aside] =
      GENERATE(std::pair("b000001.txt", "b000001-aside-1.b"), std::pair("t", "t-aside-1"));
  const Outcome outcome = shell(two_tables + "name=" + name + " aside=" + aside + R"(
    a --for n=1..4 --out $name; b --for n=1..3 --out $name; a --for n=1..3 --out $aside --resume)");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, has(std::string("the 3 finished rows in ") + aside));
}

}  // namespace exacta::test
