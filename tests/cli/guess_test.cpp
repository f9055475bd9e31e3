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

TEST_CASE("guess takes a triangle from ranges, rows, a table or text") {
  const std::string command = GENERATE(
      "exacta guess 'k(n - k)' --for n=0..6 --for k=0..n",
      "exacta guess '[j(n - j) for j in 0..n]' --for n=0..6",
      "exacta guess '[j(n - j) for j in 1..n - 1]' --for n=2..8",
      "exacta guess '[[j(m - j) for j in 1..m] for m in 1..7]'",
      "exacta table 'k(n - k)' --for n=0..6 --for k=0..n --out t.csv; exacta guess t.csv",
      "exacta table '[j(n - j) for j in 0..n]' --for n=0..6 --out t.csv; exacta guess t.csv",
      "exacta guess '0; 0, 0; 0, 1, 0; 0, 2, 2, 0; 0, 3, 4, 3, 0; 0, 4, 6, 6, 4, 0' --offset 0",
      "printf '0\\n1 0\\n2 2 0\\n3 4 3 0\\n4 6 6 4 0\\n5 8 9 8 5 0\\n' | exacta guess -",
      "printf '%s\\n' 'n \\ k,1,2,3,4,5' 1,0,-2,-6,-12,-20 2,1,0,-3,-8,-15 3,2,2,0,-4,-10 "
      "4,3,4,3,0,-5 5,4,6,6,4,0 > g.csv; exacta guess g.csv");
  INFO(command);
  const Outcome outcome = shell(command);
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
  CHECK(outcome.out.starts_with("a(n, k) = k*(n - k)\n"));
}

TEST_CASE("a function's JSON has the fields of a sequence, and goes on along the rows") {
  const auto json = nlohmann::json::parse(
      shell("exacta guess 'k(n - k)' --for n=0..6 --for k=0..n --extend 3 --format json").out);
  for (const char* field :
       {"found", "offset", "terms", "kind", "summary", "formula", "latex", "pari", "from", "fixed",
        "predicted", "cautions", "exceptions", "singular"}) {
    CHECK(json.contains(field));
  }
  CHECK(json["variables"].dump() == R"(["n","k"])");
  CHECK(json["next"].dump() == R"(["0","6","10"])");
  CHECK(json["next_points"][2].dump() == R"(["7","2"])");
}

TEST_CASE("a table without a function is still read as one sequence") {
  const Outcome found = shell("exacta guess 'fibonacci(5i + j)' --for i=0..3 --for j=1..5");
  CHECK(found.out.starts_with("a(1) = 1; a(2) = 1; a(n) = a(n - 1) + a(n - 2)\n"));
  CHECK_THAT(found.err, has("n counts its points"));
  const Outcome none = shell("exacta guess 'gcd(n, k)' --for n=1..9 --for k=1..n");
  CHECK(none.status == 1);
  CHECK_THAT(none.out, has("As a function of n and k, the 45 values gave no"));
}

TEST_CASE("guess gives a formula in the values of a range or of a file's index") {
  CHECK_THAT(shell("exacta guess m^2 --for 'm=[2,4,6,8,10]'").out,
             has("a(n) = 4*n^2\n") && has("own values: a(m) = m^2\n"));
  const Outcome primes =
      shell("exacta table 'p^2 + 1' --for 'p=[2,3,5,7,11,13,17]' --out t.csv; exacta guess t.csv");
  CHECK(primes.out.starts_with("a(p) = p^2 + 1\n"));
}

TEST_CASE("PARI/GP reads the formulas that guess writes for it") {
  const auto [expression, ranges, call, point] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"n^2*harmonic(n, 2) - harmonic(2n)", "n=1..40", "a(50)", "n = 50"},
          {"n!*Sum_{k=0..n} (-1)^k/k!", "n=0..14", "a(30)", "n = 30"},
          {"fibonacci(2n)/(lucas(2n) - 2)", "n=1..12", "a(30)", "n = 30"},
          {"1 - n!/n^n", "n=1..12", "a(30)", "n = 30"},
          {"if(a + b == 0, 0, a*b/(a + b))", "a=0..6 --for b=0..6", "a(9, 11)", "a = 9; b = 11"},
          {"if(I == 0, 1, length*I)", "length=1..8 --for I=0..length", "a(20, 7)",
           "length = 20; I = 7"},
      }));
  INFO(expression);
  const Outcome outcome = shell("(exacta guess '" + expression + "' --for " + ranges +
                                " --format pari; echo 'print(" + call + ")') | gp -q -f");
  CHECK(outcome.out == run({"eval", point + "; " + expression}).out);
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
      {"exacta guess 'if(n < 3, n, [n])' --for n=1..9", 2, "some values are lists"},
      {"exacta guess '1..1000' --for n=1..1000", 3, "limit"},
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
