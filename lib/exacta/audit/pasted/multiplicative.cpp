#include "exacta/audit/pasted/multiplicative.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/audit/pasted/statements.hpp"
#include "exacta/audit/pasted/words.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit::pasted {
namespace {

struct PrimePowerCase {
  std::vector<std::string> tests;
  std::string value;
};

/// The left side is `a(p^e)`, `a(2^e)` or `a(p)`.
std::optional<PrimePowerCase> prime_power_case(const Statement& statement) {
  const std::vector<std::string_view> sides = sides_of_equation(statement.formula);
  std::string_view argument = sides[0];
  if (sides.size() != 2 || !io::take_prefix(argument, "a(") || !io::take_suffix(argument, ")") ||
      has_name(sides[1], "n")) {
    return std::nullopt;
  }
  const std::vector<std::string_view> power = split_outer(argument, "^");
  if (power.size() > 2 || (power[0] != "p" && !io::all_digits(power[0])) ||
      (power.size() == 2 && power[1] != "e")) {
    return std::nullopt;
  }
  PrimePowerCase part{{}, std::string(sides[1])};
  if (power[0] != "p") part.tests.push_back(fmt::format("p == {}", power[0]));
  if (power.size() == 1) part.tests.emplace_back("e == 1");
  for (const StatedCondition& condition : statement.conditions)
    part.tests.push_back("(" + condition.statement + ")");
  return part;
}

}  // namespace

std::optional<std::string> multiplicative_formula(std::string_view sentence) {
  if (!take_phrase(sentence, "multiplicative with") &&
      !take_phrase(sentence, "a(n) is multiplicative with"))
    return std::nullopt;
  Conjecture asides;
  StatementReader reader(asides, true);
  for (const std::string_view part : split_outer(sentence, ";")) {
    if (!reader.read(clauses_of(part))) return std::nullopt;
  }
  if (!reader.end_sentence() || !asides.unread.empty() || !asides.notes.empty() ||
      !asides.definitions.empty())
    return std::nullopt;
  std::vector<PrimePowerCase> cases;
  for (const auto& [index, value] : asides.initial_terms) {
    if (index == 1 && value == 1) continue;
    if (mpz_probab_prime_p(index.get_mpz_t(), 1) != 2) return std::nullopt;
    cases.push_back({{"p^e == " + to_string(index)}, to_string(value)});
  }
  for (const Statement& statement : reader.statements()) {
    const std::optional<PrimePowerCase> part = prime_power_case(statement);
    if (!part) return std::nullopt;
    cases.push_back(*part);
  }
  // A case without a condition takes what the others leave.
  std::stable_partition(cases.begin(), cases.end(),
                        [](const PrimePowerCase& part) { return !part.tests.empty(); });
  if (cases.empty() || (cases.size() > 1 && cases.end()[-2].tests.empty())) return std::nullopt;
  std::string choices;
  for (const PrimePowerCase& part : cases) {
    choices += fmt::format("{}, {}, ", part.tests.empty() ? "true" : join(part.tests, " and "),
                           part.value);
  }
  return fmt::format(
      "a(n) = Product_{{p|n, p prime}} (let e = len([j for j in divisors(n) if j > 1 and p^64 % j "
      "== 0]) in if({}\"no case\"))",
      choices);
}

}  // namespace exacta::audit::pasted
