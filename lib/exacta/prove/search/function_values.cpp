#include "exacta/prove/search/function_values.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/guess/guess.hpp"
#include "exacta/prove/check/builtin_terms.hpp"

namespace exacta::prove {
namespace {

constexpr long most_values = 60;
constexpr std::size_t longest_value = 3000;

}  // namespace

FunctionValues::FunctionValues(std::string name, Checking& checking)
    : name_(std::move(name)),
      checking_(checking),
      parameters_(checking.theory.recursions.at(name_).parameters) {
  if (parameters_.size() != 1) return;
  Budget budget(60'000);
  try {
    const Goal domain{parameters_, checking.theory.facts.at(name_).domain, {}};
    const std::optional<Rational> least =
        Normalizer(domain, checking.theory, budget).minimum(variable(parameters_[0]));
    if (!least) return;
    first_ = least->get_num();
    Normalizer numbers({}, checking.theory, budget);
    std::vector<Term> calls;
    for (long count = 4; count <= most_values; count += 1 + count / 3) {
      while (std::ssize(calls) < count) {
        calls.emplace_back(Kind::call, std::vector<Term>{Integer(first_ + calls.size())}, name_);
      }
      const std::vector<Form> forms = numbers.normal_forms(calls);
      for (std::size_t i = values_.size(); i < forms.size(); ++i) {
        if (!forms[i].is_constant() || forms[i].bytes() > longest_value / 8 + 400) return;
        values_.push_back(forms[i].constant());
      }
    }
  } catch (const Stuck&) {
    // The values so far will do.
  } catch (const LimitError&) {
    // Likewise.
  }
}

/// Below `from`, each value that the formula misses is a case of its own.
Term FunctionValues::with_first_values(Term formula, const Integer& from) const {
  const Term plain = formula;
  const Term n = variable(parameters_[0]);
  Normalizer numbers({}, checking_.theory, checking_.budget);
  for (std::size_t i = values_.size(); i-- > 0;) {
    const Integer at = first_ + i;
    if (at >= from) continue;
    try {
      if (numbers.holds(equal(substitute(plain, {{n.name(), at}}), values_[i]))) continue;
    } catch (const Stuck&) {
      // It has no value there.
    }
    formula = choice(equal(n, at), values_[i], formula);
  }
  return formula;
}

/// From a statement f(n + c, k + d, ...) == formula, or a part of one that is joined by `and`.
std::optional<Term> FunctionValues::stated(const Problem& problem, const Lemma& lemma) const {
  std::vector<Term> equations{meaning(problem.goal.claim)};
  for (std::size_t i = 0; i < equations.size(); ++i) {
    const Term equation = equations[i];
    if (equation.is(Kind::all)) {
      for (const Term& part : equation.parts()) equations.push_back(meaning(part));
    }
    for (std::size_t side = 0; equation.is(Kind::equal) && side < 2; ++side) {
      const Term& call = meaning(equation[side]);
      const Term& formula = equation[1 - side];
      const auto is_own = [&](const Term& part) {
        return part.is(Kind::call) && lemma.facts.contains(part.name());
      };
      if (!call.is(Kind::call) || call.name() != name_ || formula.contains(is_own)) continue;
      Substitution inverse;
      std::optional<Rational> from;
      try {
        Normalizer normalizer(problem.goal, problem.theory, checking_.budget);
        for (std::size_t j = 0; j < parameters_.size() && call[j].variables().size() == 1; ++j) {
          const Term own = variable(*call[j].variables().begin());
          const Form shift = normalizer.normal_forms({call[j] - own})[0];
          if (!shift.is_constant()) break;
          inverse.emplace(own.name(), variable(parameters_[j]) - shift.constant());
          from = normalizer.minimum(call[j]);
        }
      } catch (const Stuck&) {
        continue;
      }
      const auto is_mapped = [&](const std::string& name) { return inverse.contains(name); };
      if (inverse.size() != parameters_.size() ||
          !std::ranges::all_of(formula.variables(), is_mapped)) {
        continue;
      }
      const Term closed = substitute(formula, inverse);
      return parameters_.size() == 1 && from ? with_first_values(closed, from->get_num()) : closed;
    }
  }
  return std::nullopt;
}

std::optional<Term> FunctionValues::periodic() const {
  const long count = std::ssize(values_);
  for (long period = 1; 3 * period <= count; ++period) {
    long start = count - period;
    while (start > 0 && values_[start - 1] == values_[start - 1 + period]) --start;
    if (2 * (start + period) > count) continue;
    const Term remainder = builtin_term("%", {variable(parameters_[0]), period}).value();
    std::vector<Rational> cycle(period);
    for (long i = start; i < start + period; ++i) {
      const Integer at = first_ + i;
      cycle[mpz_fdiv_ui(at.get_mpz_t(), period)] = values_[i];
    }
    Term formula = cycle.back();
    for (long i = period - 1; i-- > 0;) formula = choice(equal(remainder, i), cycle[i], formula);
    return with_first_values(formula, first_ + start);
  }
  return std::nullopt;
}

std::optional<Term> FunctionValues::guessed(const ReadFormula& read) const {
  if (values_.size() < 6 || abs(first_) > guess::max_offset) return std::nullopt;
  if (std::optional<Term> formula = periodic()) return formula;
  const guess::Outcome outcome = guess::find_formula({values_, first_.get_si()});
  if (!outcome.guess || !outcome.guess->exceptions.empty()) return std::nullopt;
  for (const std::optional<guess::Written>& written :
       {std::optional(outcome.guess->formula), outcome.guess->closed_form}) {
    const std::optional<Term> formula = written ? read(written->text) : std::nullopt;
    if (!formula) continue;
    return with_first_values(substitute(*formula, {{"n", variable(parameters_[0])}}),
                             outcome.guess->from);
  }
  return std::nullopt;
}

std::optional<LowerBound> FunctionValues::bound(bool is_strict) const {
  if (checking_.theory.uses_symbols) return std::nullopt;
  if (values_.empty()) return LowerBound{0, is_strict};
  const Rational least = *std::ranges::min_element(values_);
  if (is_strict) return least > 0 ? std::optional(LowerBound{0, true}) : std::nullopt;
  return LowerBound{is_integer(least) ? least : Rational(floor_of(least))};
}

}  // namespace exacta::prove
