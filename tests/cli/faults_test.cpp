// Inputs that a release once got wrong. Each row of tests/data/faults/cases.tsv has a kind, the
// arguments of a command that runs in that folder, the statuses that are right, and text that the
// output or the notes must have. `OUT` stands for an empty folder.
#include <string>

#include "exacta/io/text.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"
#include "support/run.hpp"

namespace exacta::test {
namespace {

void check_cases_of(std::string_view kind) {
  const std::filesystem::path folder = source_dir() / "tests/data/faults";
  const std::string table = contents(folder / "cases.tsv");
  int cases = 0;
  for (const std::string_view line : io::split(table, '\n')) {
    const std::vector<std::string_view> fields = io::split(line, '\t');
    if (fields[0] != kind) continue;
    const Scratch out;
    const Outcome outcome =
        shell("exacta " + io::replace_all(fields.at(1), "OUT", out.path().string()), folder);
    INFO(line << "\nstatus " << outcome.status << "\n" << outcome.out << outcome.err);
    CHECK(io::contains(fields.at(2), std::to_string(outcome.status)));
    CHECK(io::contains(outcome.out + outcome.err, fields.at(3)));
    ++cases;
  }
  CHECK(cases > 0);
}

TEST_CASE("faults: columns") { check_cases_of("columns"); }
TEST_CASE("faults: vacuous") { check_cases_of("vacuous"); }
TEST_CASE("faults: reading") { check_cases_of("reading"); }
TEST_CASE("faults: cells") { check_cases_of("cells"); }
TEST_CASE("faults: layouts") { check_cases_of("layouts"); }
TEST_CASE("faults: pasted") { check_cases_of("pasted"); }
TEST_CASE("faults: language") { check_cases_of("language"); }
TEST_CASE("faults: generating functions") { check_cases_of("generating functions"); }
TEST_CASE("faults: surds") { check_cases_of("surds"); }
TEST_CASE("faults: output") { check_cases_of("output"); }
TEST_CASE("faults: guess") { check_cases_of("guess"); }

}  // namespace
}  // namespace exacta::test
