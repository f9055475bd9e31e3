#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/catch.hpp"
#include "support/paths.hpp"
#include "support/run.hpp"

namespace exacta::test {
namespace {

/// Its rows take no time until n = 700, which never ends.
const std::string stalling_table =
    "exacta table 'if(n < 700, n^2, Sum_{i=1..10^7} Sum_{j=1..10^7} (i*j) % 7)' --for n=1..2000";

/// Runs the stalling table until its finished rows are in the partial file, then sends the signal.
std::string killing_script(const std::string& signal, const std::string& jobs) {
  return "set -m; echo old > t.csv\n" + stalling_table + " --out t.csv --jobs " + jobs + " &\n" +
         "for i in $(seq 1200); do grep -qs '^699,' t.csv.partial && break; sleep 0.05; done\n" +
         stalling_table + " --out t.csv --timeout 20\nkill -" + signal + " $!; wait $!";
}

long lines_in(const std::string& text) { return std::ranges::count(text, '\n'); }

}  // namespace

TEST_CASE("table writes each format, and follows the extension") {
  CHECK(shell("exacta table 'n^2' 'half: n/2' --for n=1..2").out ==
        "| n | n^2 | half |\n|---|---|---|\n| 1 | 1 | 1/2 |\n| 2 | 4 | 1 |\n");
  CHECK(shell("exacta table 'n^2' --for n=0..2 --out b000290.txt; cat b000290.txt").out ==
        "0 0\n1 1\n2 4\n");
  CHECK(shell("exacta table 'n/3' --for n=1..2 --digits 2 --out t.json; cat t.json").out ==
        "[\n  {\"n\": \"1\", \"n/3\": \"0.33\"},\n  {\"n\": \"2\", \"n/3\": \"0.67\"}\n]\n");
  CHECK(shell("exacta table 'm/n' --for 'm=[2,1]' --for n=m..2 --grid --format csv").out ==
        "m \\ n,1,2\n2,,1\n1,1,1/2\n");
  CHECK(shell("exacta table n --for n=1..2 --out t.csv; ls -A").out == "t.csv\n");
}

TEST_CASE("a b-file that OEIS would not take gets a note") {
  const std::vector<std::array<std::string, 2>> cases{
      {"n --for 'n=[1,2,5]'", "the index 5 follows 2"},
      {"n --for 'n=[1,2,2]'", "the index 2 follows 2"},
      {"n --for 'n=[3,2,1]'", "the index 2 follows 3"},
      {"1 --for 'n=[2^63-1, 2^63, 2^63+2]'", "9223372036854775810 follows 9223372036854775808"},
      {"n/2 --for n=2..9", "the value at 3 is 3/2"},
      {"n/2 --for n=2..9 --digits 1", "the value at 3 is 1.5"},
      {"n/2 --for n=2..9 --digits 0", "--digits 0"},
      {"'sqrt(n)' --for n=1..2", "the value at 2 is 1.414"},
      {"'if(n < 2, n, -oo)' --for n=1..2", "the value at 2 is -oo"}};
  for (const auto& [arguments, part] : cases) {
    const std::string table = "exacta table --format bfile " + arguments;
    for (const std::string& script :
         {table, table + " --out t",
          fmt::format("{0} --out t --quiet; {0} --out t --resume", table)}) {
      CAPTURE(script);
      const Outcome outcome = shell(script);
      CHECK(outcome.status == 0);
      CHECK_THAT(outcome.err, has("note: ") && has(part));
      CHECK(lines_in(outcome.err) == 1);
    }
  }
  CHECK(shell("exacta table '-n^99' --for n=-3..3 --format bfile --digits 2").err.empty());
  CHECK_THAT(shell("exacta table n --for n=1..2 --out t.b; "
                   "exacta table n --for 'n=[1,2,4]' --out t.b --resume")
                 .err,
             has("4 follows 2"));
}

TEST_CASE("table refuses bad requests and leaves nothing behind") {
  for (const std::string rest :
       {"--for n=2..1", "--for n=2..1 --out t.csv", "--for k=1..2 --out t.csv",
        "--for n=1..2 --grid --out t.md", "--for n=1..2 --resume", "--for n=1..2 --out t.xlsx",
        "--for n=1..2 --out no/t.csv", "--for n=1..2 --out .", "--for n=1..2 --log",
        "--for n=1..2 --plot t.png", "--for n=1..2 --plot no/t.svg", "--for n=0..2 --out t.csv",
        "n --for n=1..2 --format bfile"}) {
    CAPTURE(rest);
    const Outcome outcome = shell("exacta table 1/n " + rest + "; status=$?; ls -A; exit $status");
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
  }
}

TEST_CASE("table writes through links, and to devices and pipes") {
  const std::string table = "exacta table n --for n=1..1 --format bfile";
  CHECK(shell("ln -s real link; " + table + " --out link; test -L link && cat real").out ==
        "1 1\n");
  CHECK(shell("mkfifo p; " + table + " --out p & cat p; wait; test -p p").out == "1 1\n");
  CHECK(shell("echo first; " + table + " --out /dev/stdout; echo last").out ==
        "first\n1 1\nlast\n");
  CHECK(shell(table + " --out /dev/null && test -c /dev/null").status == 0);
  const Outcome closed = shell("exacta table n --for n=1..10^15 --format bfile | head -n 1");
  CHECK(closed.out + closed.err == "1 1\n");
}

TEST_CASE("a killed table keeps its finished rows and the old file") {
  const std::string signal = GENERATE("KILL", "INT");
  const std::string jobs = GENERATE("1", "3");
  const Scratch folder;
  const Outcome outcome = shell(killing_script(signal, jobs), folder.path());
  CHECK(outcome.status == (signal == "KILL" ? 137 : 130));
  CHECK_THAT(outcome.err, has("another run is writing t.csv"));
  CHECK(contents(folder.path() / "t.csv") == "old\n");
  CHECK(lines_in(contents(folder.path() / "t.csv.partial")) == 2 + 699);
  const std::string shorter = stalling_table.substr(0, stalling_table.rfind("2000")) + "699";
  const Outcome resumed = shell(
      shorter + " --out t.csv --resume && " + shorter + " --format csv | cmp - t.csv && ls -A",
      folder.path());
  CHECK_THAT(resumed.err, has("699 finished rows"));
  CHECK(resumed.out == "t.csv\n");
}

TEST_CASE("rows that were finished ahead of a slow one are kept too") {
  const std::string signal = GENERATE("KILL", "INT");
  const std::string slow = GENERATE("1", "4");
  const Scratch folder;
  const Outcome killed = shell("signal=" + signal + " slow=" + slow + R"sh(; set -m
    # One thread would compute no row before its turn.
    export EXACTA_CORES=2
    echo "f(n) = if(n == $slow, Sum_{i=1..10^7} Sum_{j=1..10^7} (i*j) % 7, n^2)" > f.exa
    echo old > t.csv; resume=
    for last in 9 12; do
      exacta table 'f(n)' --load f.exa --for n=1..$last --out t.csv $resume &
      resume=--resume
      for i in $(seq 1200); do grep -qs "^$last," .t.csv.ahead && break; sleep 0.05; done
      kill -$signal $!; wait $!
      # A mark shows that the row is not computed again.
      sed -i.old 's/^7,49$/7,kept/' .t.csv.ahead && rm .t.csv.ahead.old
    done)sh",
                               folder.path());
  CHECK_THAT(killed.err, has("going on from") && has(slow == "1" ? "8 later" : "5 later"));
  const Outcome resumed =
      shell("slow=" + slow + R"sh(; exacta table 'f(n)' --load f.exa --out t.csv --resume \
        --for "n=[k for k in 1..13 if k != $slow]" && grep '^[678],' t.csv && LC_ALL=C ls -A)sh",
            folder.path());
  CHECK(resumed.out == "6,36\n7,kept\n8,64\n.t.csv.exacta\nf.exa\nt.csv\n");
}

TEST_CASE("rows ahead are taken up only by their own table") {
  const std::string expression = GENERATE("1/(n-2)^2", "1/(n-2)");
  const Outcome outcome = shell("expression='" + expression + R"sh('
    exacta table '1/(n-2)' --for n=1..3 --out t.csv
    sed -n '1s/partial table\(.*\) new/rows ahead\1/p' t.csv.partial > .t.csv.ahead
    printf '4,kept\n5,cut' >> .t.csv.ahead
    exacta table "$expression" --for 'n=[1, 4, 5]' --out t.csv; tail -n 2 t.csv; LC_ALL=C ls -A)sh");
  CHECK(outcome.out ==
        (expression == "1/(n-2)"
             ? "4,kept\n5,1/3\nt.csv\n"
             : "4,1/4\n5,1/9\n.t-aside-1.csv.ahead\nt-aside-1.csv.partial\nt.csv\n"));
}

TEST_CASE("a table killed again and again in full flow ends up whole") {
  const std::string format = GENERATE("csv", "json");
  const Outcome outcome = shell("format=" + format + R"sh(
    table="exacta table 7^(n%900) --for n=1..40000 --format $format"
    for size in 100 2000 6000; do
      $table --out t --resume --quiet &
      while kill -0 $! && [ -z "$(find . -name t.partial -size +${size}k)" ]; do :; done
      kill -9 $!; wait $!
      [ -f t.partial ] && [ -n "$(tail -c 1 t.partial)" ] && tail -n 1 t.partial | grep -v '^#'
    done 2>/dev/null
    $table --out t --resume && $table | cmp - t && ls -A)sh");
  CHECK(outcome.out == "t\n");
}

TEST_CASE("a limit or a full disk keeps whole rows") {
  const Outcome timed = shell(stalling_table + " --format csv --timeout 2");
  CHECK(timed.status == 3);
  CHECK(lines_in(timed.out) == 1 + 699);

  const Outcome memory = shell(
      "exacta table 'if(n < 300, n, len([[k] for k in 1..15000000]))' --for n=1..400 --out t.csv "
      "--max-memory 150M");
  CHECK(memory.status == 3);
  CHECK_THAT(memory.err, has("t.csv.partial holds 299 finished rows"));

  const Scratch folder;
  const std::string table = "exacta table 'n^9' --for n=1..3000 --format csv";
  const Outcome full = shell("echo old > t; ulimit -f 8; " + table + " --out t", folder.path());
  CHECK(full.status == 3);
  CHECK(contents(folder.path() / "t") == "old\n");
  const std::string kept = contents(folder.path() / "t.partial");
  CHECK((kept.size() > 8100 && kept.ends_with('\n')));
  CHECK(shell(table + " --out t --resume && " + table + " | cmp - t", folder.path()).status == 0);
}

TEST_CASE("a disk that fills while the table is put in place keeps every row") {
  const std::string table = "exacta table 'n^9' --for n=1..60000 --format csv --out t";
  const Outcome outcome =
      shell("mkdir -p .t.draft/obstacle; " + table + " 2>/dev/null; rm -r .t.draft\n" +
            "ulimit -f 8; " + table + " --quiet");
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, has("t.partial holds 60,000 finished rows"));
}

TEST_CASE("an error is reported without waiting for a later row") {
  const Outcome outcome = shell(
      "EXACTA_CORES=2 "
      "exacta table 'if(n == 1, 1/(0 * Sum_{i=1..10^6} i), Sum_{i=1..10^7} Sum_{j=1..10^7} (i*j) % "
      "7)' "
      "--for n=1..2 --jobs 2 --timeout 60");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, has("at n = 1"));
}

TEST_CASE("resume extends a finished table in every layout") {
  for (const std::string layout :
       {"--format md", "--format csv", "--format tsv", "--format json", "--format latex", "--grid",
        "--grid --format latex", "--format csv --digits 3"}) {
    CAPTURE(layout);
    const Outcome outcome = shell("table() { exacta table '[m/n, -n]' " + layout + R"( "$@"; }
      table --for m=2..3 --for n=1..3 --out t && table --for m=1..4 --for n=1..5 --out t --resume &&
      table --for m=1..4 --for n=1..5 | cmp - t)");
    CHECK(outcome.status == 0);
    CHECK(outcome.err.empty());
  }
}

TEST_CASE("resume reuses rows, and never a cut one") {
  CHECK(shell("printf 'n,n^2\\n1,1\\n2,4\\n3,kept\\n4,1' > t.csv; exacta table n^2 --for n=1..5 "
              "--out t.csv --resume; cat t.csv")
            .out == "n,n^2\n1,1\n2,4\n3,kept\n4,16\n5,25\n");
  const std::string deep =
      "exacta table 'a: f(0) = 0; f(k) = f(k-1) + 1; f(n)' --out t.b --resume --for n=1..";
  CHECK(shell(deep + "110000; " + deep + "110001; tail -n 1 t.b").out == "110001 110001\n");
}

TEST_CASE("resume refuses another table, and leaves it as it was") {
  const std::vector<std::array<std::string, 3>> cases{
      {"n^2", "n^3 --for n=1..9", "other expressions"},
      {"'a: n^2'", "'a: n^3' --for n=1..9", "other expressions"},
      {"n/7 --digits 3", "n/7 --for n=1..9", "other --digits"},
      {"n/7", "n/7 --digits 3 --for n=1..9", "where the expressions give"},
      {"'f(n)' --load a.exa", "'f(n)' --load b.exa --for n=1..9", "other loaded definitions"},
      {"'f(n)' --load a.exa --format csv > t.csv #", "'f(n)' --load b.exa --for n=1..9",
       "where the expressions give"},
      {"n^2", "n^2 --for n=1..3", "would be lost"},
      {"n^2", "n^2 --for n=1..9 --format md", "another format"},
      {"'a: 1/(n-4)'", "'a: 1/(n-9)' --for n=1..5", "other expressions"},
      {"'1/(n-4)'", "'1/(n-4)' --for n=2..3", "other ranges"}};
  for (const auto& [first, second, cause] : cases) {
    CAPTURE(first, second);
    const Scratch folder;
    folder.write("a.exa", "f(n) = n");
    folder.write("b.exa", "f(n) = if(n == 4, 0, n)");
    const auto run_and_list = [&](const std::string& command) {
      return shell(command + "\nstatus=$?; ls -A; cat t.csv*; exit $status", folder.path());
    };
    const Outcome before = run_and_list("exacta table --for n=1..5 " + first + " --out t.csv");
    const Outcome after = run_and_list("exacta table " + second + " --out t.csv --resume");
    CHECK(after.status == 2);
    CHECK_THAT(after.err, has("cannot resume t.csv") && has(cause));
    CHECK(after.out == before.out);
  }
  CHECK_THAT(
      shell("echo mine > t.csv.partial; exacta table n --for n=1..2 --out t.csv; cat t.csv.partial")
          .out,
      has("mine"));
}

TEST_CASE("a plot is the same when resumed") {
  const Outcome outcome = shell(R"(table() { exacta table 'n!' '2^n - 1' --log "$@"; }
    table --for n=0..200 --plot a.svg >/dev/null && table --for n=0..9 --out t.csv --plot b.svg &&
    table --for n=0..200 --out t.csv --resume --plot b.svg && cmp a.svg b.svg && cat a.svg)");
  CHECK_THAT(outcome.out, has("log scale") && has(">n!<"));
  CHECK_THAT(outcome.err, has("Not drawn"));
}

TEST_CASE("GNU parallel spreads a table and the pieces join") {
  const Outcome outcome = shell(R"(export HOME=$PWD
    seq 0 100 300 | parallel -q --keep-order --halt now,fail=1 \
      exacta table 'n^3' --for 'n={}+1..{}+100' --format csv |
      awk 'NR == 1 { header = $0; print } $0 != header' > joined.csv &&
    exacta table 'n^3' --for n=1..400 --format csv | cmp - joined.csv &&
    exacta table 'n^3' --for n=1..401 --out joined.csv --resume && tail -n 1 joined.csv)");
  CHECK(outcome.out == "401,64481201\n");
}

}  // namespace exacta::test

TEST_CASE("a table's note on a rule is that of its first point, on any number of cores") {
  const std::string jobs = GENERATE("1", "2", "4");
  const Outcome outcome = shell(
      "EXACTA_CORES=4 exacta table 'w(x) = if(x % 10 == 0, [[1, x]], x < 0, [], "
      "uniform([x - 7, x - 2])); (Sum_{k=1..20000} k*n % 7) + chain.length(w, 37n % 101)' "
      "--for n=1..60 2>&1 >/dev/null --jobs " +
      jobs);
  CHECK(outcome.status == 0);
  CHECK(std::ranges::count(outcome.out, '\n') == 1);
  CHECK_THAT(outcome.out, has("the states 30, "));
}
