#include "exacta/prove/search/stated_formula.hpp"

#include <algorithm>
#include <set>

#include "exacta/base/errors.hpp"

namespace exacta::prove {
namespace {

std::set<Term> calls_in(const Term& term) {
  std::set<Term> calls;
  term.contains([&](const Term& part) {
    if (part.is(Kind::call)) calls.insert(part);
    return false;
  });
  return calls;
}

/// The t at which the reindexing's argument is y: near the exponent, or by a division.
std::optional<Term> index_for(const Term& y, const Reindexing& reindexing, Budget& budget) {
  const Theory none;
  const Term t = variable(reindexing.parameter);
  const Term& argument = reindexing.argument;
  Normalizer normalizer({{y.variables().begin(), y.variables().end()}, {}, {}}, none, budget);
  const auto at = [&](const Term& index) { return substitute(argument, {{t.name(), index}}); };
  if (!argument.is(Kind::power)) return normalizer.simplified((y - at(0)) / (at(1) - at(0)));
  std::vector<Term> exponents{0};
  y.contains([&](const Term& part) {
    if (part.is(Kind::power)) exponents.push_back(part[1]);
    return false;
  });
  for (const Term& exponent : exponents) {
    for (long shift = -4; shift <= 4; ++shift) {
      if (normalizer.simplified(y - at(exponent + shift)).is_number(0)) return exponent + shift;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<StatedFormula> stated_formula(const Problem& problem, const std::string& function,
                                            Budget& budget) {
  const std::vector<std::string>& parameters = problem.theory.recursions.at(function).parameters;
  const auto is_own = [&](const Term& part) {
    return part.is(Kind::call) && part.name() == function;
  };
  std::vector<Term> equations{meaning(problem.goal.claim)};
  for (std::size_t i = 0; i < equations.size(); ++i) {
    const Term equation = equations[i];
    if (equation.is(Kind::all)) {
      for (const Term& part : equation.parts()) equations.push_back(meaning(part));
    }
    for (std::size_t side = 0; equation.is(Kind::equal) && side < 2; ++side) {
      const Term& call = meaning(equation[side]);
      const Term& formula = equation[1 - side];
      if (!is_own(call) || formula.contains(is_own)) continue;
      Substitution inverse;
      std::optional<Rational> from;
      try {
        Normalizer normalizer(problem.goal, problem.theory, budget);
        for (std::size_t j = 0; j < parameters.size() && call[j].variables().size() == 1; ++j) {
          const Term own = variable(*call[j].variables().begin());
          const Form shift = normalizer.normal_forms({call[j] - own})[0];
          if (!shift.is_constant()) break;
          inverse.emplace(own.name(), variable(parameters[j]) - shift.constant());
          from = normalizer.minimum(call[j]);
        }
      } catch (const Stuck&) {
        continue;
      }
      const auto is_mapped = [&](const std::string& name) { return inverse.contains(name); };
      if (inverse.size() == parameters.size() &&
          std::ranges::all_of(formula.variables(), is_mapped)) {
        return StatedFormula{substitute(formula, inverse), from};
      }
    }
  }
  return std::nullopt;
}

std::optional<Reindexing> stated_reindexing(const Problem& problem, Budget& budget) try {
  std::set<Term> calls = calls_in(problem.goal.claim);
  if (calls.empty() || calls.begin()->parts().size() != 1) return std::nullopt;
  const Term call = *calls.begin();
  if (call[0].variables().size() != 1 || call[0].is(Kind::variable)) return std::nullopt;
  const Term t = variable(*call[0].variables().begin());
  const bool is_power = call[0].is(Kind::power) && call[0][0].is(Kind::number);
  if (!is_power &&
      call[0].contains([](const Term& part) { return part.kind() > Kind::multiply; })) {
    return std::nullopt;
  }
  std::set<std::string> taken = problem.theory.names;
  taken.insert(problem.goal.variables.begin(), problem.goal.variables.end());
  Reindexing reindexing{call.name(), fresh_name("g", taken), t.name(),
                        is_power ? raised(call[0][0], t) : call[0]};
  const Recursion& recursion = problem.theory.recursions.at(call.name());
  calls.merge(
      calls_in(substitute(recursion.body, {{recursion.parameters[0], reindexing.argument}})));
  for (const Term& each : calls) {
    if (each.name() != call.name()) continue;
    const std::optional<Term> index =
        each[0].contains(Kind::call) ? std::nullopt : index_for(each[0], reindexing, budget);
    if (!index) return std::nullopt;
    reindexing.indices.emplace(each[0], *index);
  }
  return reindexing;
} catch (const Stuck&) {
  return std::nullopt;
} catch (const LimitError&) {
  return std::nullopt;
}

}  // namespace exacta::prove
