#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/run.hpp"

namespace exacta::test {

TEST_CASE("guess takes terms from a list, a file, standard input or an expression") {
  const std::string command = GENERATE(
      "exacta guess 0,1,4,9,16,25 --offset 0", "exacta guess 1, 4, 9, 16, 25, ...",
      "exacta guess '[9, 4, 1, 0, 1, 4]' --offset -3", "echo 1 4 9 16 25 36 | exacta guess -",
      "printf '3 9\\n4 16\\n5 25\\n6 36\\n7 49\\n' > b.txt; exacta guess b.txt",
      "exacta table 'sq: n^2' '2^n' --for n=5..12 --out t.csv; exacta guess t.csv --column sq",
      "exacta guess 'Sum_{k=1..m} (2k - 1)' --for m=4..12", "exacta guess '[k^2 for k in 1..9]'");
  INFO(command);
  const Outcome outcome = shell(command);
  CHECK(outcome.status == 0);
  CHECK(outcome.out.starts_with("a(n) = n^2\n"));
}

TEST_CASE("guess writes JSON whose formula eval can read") {
  const Outcome outcome = run({"guess", "war.denominator(n) + if(n == 6, 40000, 0)", "--for",
                               "n=1..20", "--format", "json", "--extend", "2"});
  CHECK(outcome.status == 0);
  const auto json = nlohmann::json::parse(outcome.out);
  CHECK(json["found"] == true);
  CHECK(json["kind"] == "p-recursive");
  CHECK(json["exceptions"].dump() == R"([{"expected":"4626","given":"44626","n":"6"}])");
  CHECK(json["next"][1].get<std::string>() + "\n" == run({"eval", "war.denominator(22)"}).out);
  CHECK(
      run({"eval", json["formula"].get<std::string>() + "; a(100) == war.denominator(100)"}).out ==
      "true\n");
}

TEST_CASE("guess finds nothing with status 1, and says what it ruled out") {
  const Outcome primes = run({"guess", "2,3,5,7,11,13,17,19"});
  CHECK(primes.status == 1);
  CHECK_THAT(primes.out, has("Ruled out: polynomials up to degree 6."));
  const Outcome two = run({"guess", "1,2", "--format", "json"});
  CHECK(two.status == 1);
  CHECK(nlohmann::json::parse(two.out)["terms_needed"] == "5");
}

TEST_CASE("guess shows a fit that was asked for, marked and with status 1, in every format") {
  const std::string command =
      "exacta guess 5,12,31,68,129 --order 0 --degree 3 --extend 1 --format ";
  const auto [format, formula] = GENERATE(table<std::string, std::string>(
      {{"text", "\na(n) = n^3 + 4\n"}, {"pari", "\na(n) = n^3 + 4;"}, {"latex", "n^{3} + 4"}}));
  const Outcome outcome = shell(command + format);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, has("No formula found") && has("lacks evidence") && has(formula));
  CHECK_THAT(outcome.out, !has("Conjecture"));

  const auto json = nlohmann::json::parse(shell(command + "json").out);
  CHECK(json["found"] == false);
  CHECK_FALSE(json.contains("formula"));
  CHECK(json["next"].empty());
  CHECK(json["fit_lacking_evidence"]["formula"] == "a(n) = n^3 + 4");
  CHECK(json["fit_lacking_evidence"]["next"][0] == "220");
}

TEST_CASE("a time-out in guess is not nothing found") {
  const Outcome outcome =
      run({"guess", "n^n % 1009 + n^3 % (n + 77)", "--for", "n=1..9000", "--timeout", "0.05"});
  CHECK(outcome.status == 3);
  CHECK(outcome.out.empty());
}

TEST_CASE("guess refuses bad input, naming the cause") {
  const auto [command, status, cause] = GENERATE(table<std::string, int, std::string>({
      {"exacta guess", 2, "give the terms"},
      {"exacta guess missing.txt", 2, "missing.txt"},
      {"exacta guess 'n^2' --for n=5..1", 2, "empty"},
      {"exacta guess '1/(n - 3)' --for n=1..9", 2, "n = 3"},
      {"exacta guess 'sqrt(n)' --for n=2..9", 2, "integers or fractions"},
      {"exacta guess '2^10'", 2, "--for"},
      {"exacta guess 'k^2'", 2, "--for k="},
      {"exacta guess 'TERMS (1).CSV'", 2, "cannot read"},
      {"exacta guess 1,2,3 --column x", 2, "--column"},
      {"exacta guess 1,2,3 --order -1", 2, "order"},
      {"exacta guess n --for 'n=1..10^9'", 3, "limit"},
      {"exacta guess 1,2,3,4,5 --extend 100001", 3, "limit"},
  }));
  INFO(command);
  const Outcome outcome = shell(command);
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.err, has(cause));
}

}  // namespace exacta::test
