#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/paths.hpp"
#include "support/run.hpp"

namespace exacta::test {
namespace {

TEST_CASE("guess --prove continues each kind of range") {
  struct Case {
    std::string arguments;
    std::vector<std::string> ranges;
  };
  const std::vector<Case> cases{
      {"'Sum_{k=1..m} k^2' --for m=3..14", {"m=3..oo"}},
      {"'Sum_{k=1..m} k^2' --for m=3..14 --offset 0", {"m=3..oo"}},
      {"'m^2' --for m=-4..4", {"m=-4..oo"}},
      {"'m^2' --for 'm=[1, 2, 3, 4, 5, 6, 7, 8]'", {"m=1..oo"}},
      {"'Sum_{k=1..m} (2k - 1)' --for 'm=[2, 4, 6, 8, 10, 12]' --offset 0", {"n=0..oo"}},
      {"'n^2 + n' --for 'n=[2^j for j in 2..14]'", {"i=1..oo"}},
      {"'p^2 + 1' --for 'p=[prime(j) for j in 1..14]'", {"p=2..oo"}},
      {"'Sum_{j=0..k} p^j' --for p=1/2 --for k=0..12", {"n=1..oo"}},
      {"'Sum_{j=0..k} binomial(n + j, j)' --for n=0..8 --for k=0..8", {"n=0..oo", "k=0..oo"}},
      {"'Sum_{j=k..n} j' --for n=0..8 --for k=0..n", {"n=0..oo", "k=0..n"}},
      {"'Sum_{k=1..n} k//3' --for n=0..40", {"n=0..oo"}},
      {"'if(n == 0, 7, 2^n) # a remark' --for n=0..20", {"n=0..oo"}},
      {"'Sum_{k=0..n} binomial(n, k)^3' --for n=0..30", {"n=0..oo"}},
      // These take the names that the formula has.
      {"'a(0) = 0; a(n) = 2a(n-1) + 1; a(n)' --for n=0..12", {"n=0..oo"}},
      {"'a = 3; a1 = 2; n = 5; a*m + a1 + n' --for m=0..12", {"m=0..oo"}},
      {"'Sum_{j=1..a} (b + j)' --for a=1..7 --for b=1..7", {"a=1..oo", "b=1..oo"}},
      {"'harmonic(n) = 7; n*Sum_{k=1..n} 1/k' --for n=1..14", {"n=1..oo"}}};
  for (const Case& each : cases) {
    const Outcome outcome = shell("exacta guess " + each.arguments + " --prove --format json");
    INFO(each.arguments << "\n" << outcome.out << outcome.err);
    CHECK(outcome.status == 0);
    const nlohmann::json proof = nlohmann::json::parse(outcome.out).at("proof");
    CHECK(proof.at("verdict") == "proved");
    CHECK(proof.at("ranges") == nlohmann::json(each.ranges));
  }
}

TEST_CASE("guess --prove refutes a formula that only fits the terms") {
  for (const std::string arguments :
       {"'n^2 + n//50' --for n=1..20", "'n^2 + if(n == 6, 1, 0)' --for n=1..30",
        "'m + m//41' --for 'm=[2j for j in 1..10]'", "'n*k + k//12' --for n=1..7 --for k=1..7",
        "'a(n) = min(n, 30); a(n)' --for n=1..12",
        // The formula means the built-in, and not the user's function of that name.
        "'harmonic(n) = Sum_{k=1..min(n, 30)} 1/k; n*harmonic(n)' --for n=1..14"}) {
    const Outcome outcome = shell("exacta guess " + arguments + " --prove");
    INFO(arguments);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, has("refuted: it is false at") && !has("proved"));
  }
}

TEST_CASE("guess --prove leaves a conjecture where it cannot decide") {
  for (const auto& [arguments, reason] : std::vector<std::pair<std::string, std::string>>{
           {"'tag.length(n)' --for n=2..12", "tag.length"},
           {"'[binomial(n, k) for k in 0..n]' --for n=0..8", "lists"},
           {"'len(v)' --for 'v=[1..j for j in 1..9]'", "not all rational"},
           {"'p^2 + p % 2' --for 'p=[prime(j) for j in 2..14]'", "follow no pattern"}}) {
    const Outcome outcome = shell("exacta guess " + arguments + " --prove");
    INFO(arguments);
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.out, has("remains a conjecture") && has(reason) && !has("proved"));
  }
}

TEST_CASE("guess --prove needs an expression and a formula") {
  const Outcome listed = run({"guess", "1,4,9,16,25,36", "--prove"});
  CHECK(listed.status == 2);
  CHECK_THAT(listed.err, has("--prove needs an expression"));
  const Outcome none = shell("exacta guess 'prime(n)' --for n=1..9 --prove --format json");
  CHECK(none.status == 1);
  CHECK(nlohmann::json::parse(none.out).at("proof").is_null());
  CHECK(shell("exacta guess 'n^3 + 4' --for n=1..5 --order 0 --degree 3 --prove").status == 1);
}

TEST_CASE("guess --prove keeps what guess prints, and calls no proved formula a conjecture") {
  const std::string command =
      "exacta guess 'Sum_{k=0..n} k*binomial(n, k)' --for n=0..12 --extend 1";
  CHECK(shell(command + " --prove | head -1").out == shell(command + " | head -1").out);
  nlohmann::json fields = nlohmann::json::parse(shell(command + " --prove --format json").out);
  fields.erase("proof");
  CHECK(fields == nlohmann::json::parse(shell(command + " --format json").out));
  for (const std::string flags :
       {" --prove", " --prove --format latex", " --prove --format pari"}) {
    CHECK_THAT(shell(command + flags).out,
               has("The formula is proved for n=0..oo.") && !has("onjecture"));
  }
  CHECK_THAT(shell("exacta guess 'm^2' --for 'm=[2j for j in 1..9]' --prove").out,
             has("The formula is proved for n=1..oo, with m = 2*n."));
  const Outcome script = shell(command + " --prove --format pari | gp -q -f");
  CHECK(script.status == 0);
  CHECK(script.err.empty());
}

}  // namespace
}  // namespace exacta::test
