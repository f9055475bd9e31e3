// The files in stored/ were written by release fc0d9e2. Every later release must open them whole.
#include <string>
#include <vector>

#include "exacta/io/resume/stamp.hpp"
#include "exacta/io/text.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"
#include "support/run.hpp"

namespace exacta::test {
namespace {

/// A copy of stored/ that a test may change.
struct StoredFiles : Scratch {
  StoredFiles() {
    std::filesystem::copy(source_dir() / "tests/released/stored", path(),
                          std::filesystem::copy_options::recursive);
  }
};

struct StoredTable {
  std::string name;
  std::string command;
};

std::vector<StoredTable> stored_tables(const std::string& kind) {
  const std::string list = contents(source_dir() / "tests/released/stored" / (kind + ".tsv"));
  std::vector<StoredTable> tables;
  for (const std::string_view line : io::split(io::trim(list), '\n')) {
    const std::vector<std::string_view> fields = io::split(line, '\t');
    tables.push_back({std::string(fields.at(0)), "exacta table " + std::string(fields.at(1))});
  }
  REQUIRE(tables.size() >= 9);
  return tables;
}

/// Changes two values, so that a row that is reused can be told from one that is computed again.
std::string with_marks(const std::string& text) {
  return io::replace_all(io::replace_all(text, "2222", "2020"), "6666", "6060");
}

std::string digest_of(const std::string& text) {
  io::Digest digest;
  digest.add(text);
  return digest.text();
}

/// The table as a run that finds no stored file writes it.
std::string fresh_text(const StoredFiles& files, const StoredTable& table,
                       const std::string& range) {
  const Outcome outcome = shell("mkdir fresh && cd fresh && " + table.command + range + " --out " +
                                    table.name + " && cat " + table.name,
                                files.path());
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

}  // namespace

TEST_CASE("a released table is extended to the table that a fresh run writes") {
  for (const StoredTable& table : stored_tables("finished")) {
    CAPTURE(table.name);
    const StoredFiles files;
    const Outcome outcome = shell(table.command + " --for n=1..9 --resume --out " + table.name,
                                  files.path() / "finished");
    CHECK(outcome.status == 0);
    CHECK(outcome.err.find("computed again") == std::string::npos);
    CHECK(contents(files.path() / "finished" / table.name) ==
          fresh_text(files, table, " --for n=1..9"));
  }
}

TEST_CASE("a released table's rows are reused") {
  for (const StoredTable& table : stored_tables("finished")) {
    CAPTURE(table.name);
    const StoredFiles files;
    const std::string file = "finished/" + table.name;
    const std::string stamp = "finished/." + table.name + ".exacta";
    const std::string text = contents(files.path() / file);
    const std::string marked = io::replace_all(text, "6666", "6060");
    REQUIRE(marked != text);
    files.write(file, marked);
    if (std::filesystem::exists(files.path() / stamp)) {
      files.write(stamp, io::replace_all(contents(files.path() / stamp), digest_of(text),
                                         digest_of(marked)));
    }
    CHECK(shell(table.command + " --for n=1..9 --resume --out " + table.name,
                files.path() / "finished")
              .status == 0);
    CHECK(contents(files.path() / file) ==
          io::replace_all(fresh_text(files, table, " --for n=1..9"), "6666", "6060"));
  }
}

TEST_CASE("a released partial table and its rows ahead are reused") {
  const std::string range = " --for 'n=[1, 2, 3, 5, 6, 7, 8]'";
  for (const StoredTable& table : stored_tables("unfinished")) {
    CAPTURE(table.name);
    const StoredFiles files;
    for (const std::string& name : {table.name + ".partial", "." + table.name + ".ahead"}) {
      const std::string text = contents(files.path() / "unfinished" / name);
      const std::size_t rows = text.find('\n');
      const std::string marked = text.substr(0, rows) + with_marks(text.substr(rows));
      REQUIRE(marked != text);
      files.write("unfinished/" + name, marked);
    }
    const Outcome outcome =
        shell(table.command + range + " --resume --out " + table.name, files.path() / "unfinished");
    CHECK_THAT(outcome.err, has("the 3 finished rows") && has("3 later rows"));
    CHECK(contents(files.path() / "unfinished" / table.name) ==
          with_marks(fresh_text(files, table, range)));
  }
}

TEST_CASE("check reads a released partial table") {
  const StoredFiles files;
  const Outcome outcome = shell(
      "exacta check 'f(n)' --load rows.exa --against unfinished/loaded.md.partial", files.path());
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, has("3 rows"));
}

TEST_CASE("a released stamp still refuses another table") {
  const StoredFiles files;
  const Outcome outcome = shell(R"(sed -i.old 's/step=1111/step=1112/' rows.exa
    exacta table 'f(n)' --load rows.exa --for n=1..9 --out finished/loaded.csv --resume; echo $?
    exacta table 'stalling(n)' --load rows.exa --for n=1..3 --out unfinished/loaded.md --resume
    echo $?)",
                                files.path());
  CHECK(outcome.out == "2\n2\n");
  CHECK_THAT(outcome.err, has("other loaded definitions"));
}

TEST_CASE("a released table survives a comment in its definitions") {
  const StoredFiles files;
  const Outcome outcome = shell(R"(table() { exacta table 'f(n)' --load rows.exa "$@"; }
    echo '# A comment.' >> rows.exa
    table --for n=1..9 --out finished/loaded.csv --resume &&
      table --for n=1..9 --format csv | cmp - finished/loaded.csv)",
                                files.path());
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, has("computed again"));
}

TEST_CASE("rounded rows that the release copied into an exact partial table are not taken up") {
  const Scratch folder;
  const std::string table = "exacta table 'if(n < 3, n, n/7)' --for n=1..5 --out t.csv";
  const std::string stamp =
      "format 1: expressions=987a1684c677b930 definitions=cbf29ce484222325 digits=exact "
      "method=fast layout=csv";
  const std::string start =
      "# exacta partial table, " + stamp + " extends\nn,\"if(n < 3, n, n/7)\"\n1,1\n2,2\n";
  folder.write("t.csv.partial", start + "3,0.43\n");
  CHECK_THAT(shell(table + " --resume", folder.path()).err, has("has the rounded row"));
  folder.write("t.csv.partial", start);
  folder.write(".t.csv.ahead", "# exacta rows ahead, " + stamp + "\n4,0.57\n5,kept\n");
  CHECK(shell(table + " --resume; tail -n 3 t.csv", folder.path()).out == "3,3/7\n4,4/7\n5,kept\n");
}

TEST_CASE("a released claim file keeps its verdicts, and its report is known as exacta's own") {
  const StoredFiles files;
  const std::string listing = "cut -d, -f1-4 claims.csv; cat every-key/*.csv; find . | sort";
  const std::filesystem::path report = files.path() / "claims/every-key-report";
  const std::string released = shell(listing, report).out;
  CHECK_THAT(released, has("erratum,refuted") && has("growth.svg"));
  // A file that differs is replaced only if the released list of files vouches for it.
  const Outcome outcome = shell(R"(for file in every-key-report/{claims.csv,every-key/*}; do
      echo stale >> "$file"
    done
    exacta verify every-key.toml && exacta verify every-key.toml --check)",
                                report.parent_path());
  CHECK(outcome.status == 0);
  CHECK(shell(listing, report).out == released);
}

}  // namespace exacta::test
