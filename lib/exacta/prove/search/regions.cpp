#include "exacta/prove/search/regions.hpp"

#include <algorithm>
#include <set>

namespace exacta::prove {
namespace {

constexpr int deepest_cases = 24;

/// The condition and its opposite, the wider first. One that is bounded is left out beside one that
/// is not.
std::vector<Term> wide_sides(const Goal& goal, const Term& condition, Checking& checking) {
  std::optional<Rational> above;
  std::optional<Rational> below;
  try {
    Normalizer normalizer(goal, checking.theory, checking.budget);
    above = normalizer.minimum(-difference(condition));
    below = normalizer.minimum(difference(condition));
  } catch (const Stuck&) {
    return {condition, negated(condition)};
  }
  if (!above && !below) return {condition, negated(condition)};
  return {!above || (below && *above <= *below) ? condition : negated(condition)};
}

bool has_content(const MainCase& each) {
  return has_atom(each.forms[0], *each.normalizer, {Kind::sum, Kind::product, Kind::call});
}

/// Stops at four cases, or at the first that has content.
void add_main_cases(const Goal& goal, const std::vector<Term>& terms, Checking& checking,
                    std::vector<MainCase>& cases) {
  if (cases.size() >= 4 || (!cases.empty() && has_content(cases.back()))) return;
  try {
    auto normalizer = std::make_unique<Normalizer>(goal, checking.theory, checking.budget);
    if (normalizer->has_no_point()) return;
    normalizer->require_all_conditions();
    std::vector<Form> forms = normalizer->normal_forms(terms);
    cases.push_back({goal, std::move(normalizer), std::move(forms)});
  } catch (const Stuck& stuck) {
    if (stuck.cause != Stuck::Cause::cases || stuck.subject.contains(Kind::floor) ||
        goal.conditions.size() > std::size_t{4} * deepest_cases) {
      throw;
    }
    for (const Term& side : wide_sides(goal, stuck.subject, checking)) {
      add_main_cases(with_condition(goal, side), terms, checking, cases);
    }
  }
}

Minimum least_by_cases(const Goal& goal, const Term& term, Checking& checking, int depth) {
  try {
    Normalizer normalizer(goal, checking.theory, checking.budget);
    if (normalizer.has_no_point()) return {.is_empty = true};
    try {
      if (normalizer.holds(goal.claim)) return {.is_empty = true};
    } catch (const Stuck& stuck) {
      if (stuck.cause == Stuck::Cause::cases) throw;
      // A condition such as 2^n == 1 is settled once the first value is set apart.
      if (goal.variables.size() == 1 && goal.conditions.size() < 5) {
        const Term n = variable(goal.variables[0]);
        const std::optional<Rational> first = normalizer.minimum(n);
        const std::optional<Rational> last = normalizer.minimum(-n);
        if (first && last && *first == -*last) {
          Goal point{{}, {}, substitute(goal.claim, {{n.name(), *first}})};
          for (const Term& each : goal.conditions)
            point.conditions.push_back(substitute(each, {{n.name(), *first}}));
          return least_by_cases(point, substitute(term, {{n.name(), *first}}), checking, depth);
        }
        if (first) throw Stuck(Stuck::Cause::cases, at_most(n, *first));
      }
    }
    normalizer.require_all_conditions();
    const std::optional<Rational> least = normalizer.minimum(term);
    if (least) return {.value = -floor_of(-*least)};
    for (const long bound : {1, 0}) {
      try {
        if (normalizer.holds(at_least(term, bound))) return {.value = bound};
      } catch (const Stuck&) {
        continue;
      }
    }
    return {};
  } catch (const Stuck& stuck) {
    if (stuck.cause != Stuck::Cause::cases || depth == 0) return {};
    const Minimum a =
        least_by_cases(with_condition(goal, stuck.subject), term, checking, depth - 1);
    const Minimum b =
        least_by_cases(with_condition(goal, negated(stuck.subject)), term, checking, depth - 1);
    if (a.is_empty || b.is_empty) return a.is_empty ? b : a;
    return a.value && b.value ? Minimum{.value = std::min(*a.value, *b.value)} : Minimum{};
  }
}

void add_floored(const Term& term, std::vector<Term>& found) {
  for (const Term& part : term.parts()) add_floored(part, found);
  if (term.is(Kind::floor)) found.push_back(term[0]);
}

}  // namespace

Goal with_condition(Goal goal, const Term& condition) {
  goal.conditions.push_back(condition);
  return goal;
}

bool has_atom(const Form& form, const Normalizer& normalizer, std::initializer_list<Kind> kinds) {
  return std::ranges::any_of(form.symbols(), [&](const std::string& name) {
    return std::ranges::count(kinds, normalizer.atom(name).term.kind()) > 0;
  });
}

MainCase main_case(const Goal& goal, const std::vector<Term>& terms, Checking& checking) {
  std::vector<MainCase> cases;
  add_main_cases(goal, terms, checking, cases);
  if (cases.empty()) throw Stuck(Stuck::Cause::other, goal.claim, "has too few points");
  return std::move(has_content(cases.back()) ? cases.back() : cases.front());
}

MainCase main_case_without_floors(Goal goal, std::vector<Term> terms, Checking& checking) {
  constexpr long largest_modulus = 12;
  Substitution back;
  for (int round = 0;; ++round) {
    std::optional<Step> step;
    try {
      MainCase main = main_case(goal, terms, checking);
      for (std::size_t i = 0; i < std::min<std::size_t>(2, terms.size()) && !step; ++i) {
        step = residue_step(goal, main.normalizer->term_of(main.forms[i]), false, largest_modulus,
                            checking);
      }
      main.back = back;
      if (!step || round == 3) return main;
    } catch (const Stuck& stuck) {
      step = residue_step(goal, stuck.subject, stuck.cause == Stuck::Cause::fraction,
                          largest_modulus, checking);
      if (!step || round == 3) throw;
    }
    const Term& old = step->terms[0];
    const Term& fresh = step->terms[1];
    for (Term& term : terms) term = substitute(term, {{old.name(), step->terms[2] * fresh}});
    const Term value = substitute(old / step->terms[2], back);
    back.erase(old.name());
    back.emplace(fresh.name(), value);
    goal = goals_after(goal, *step, checking)[0];
    // The old name must not come back as a new one.
    goal.origin.emplace(old.name(), 0);
  }
}

Minimum least_unless_claim(const Goal& goal, const Term& term, Checking& checking) {
  return least_by_cases(goal, term, checking, 20 * deepest_cases);
}

std::optional<Point> first_point(const Goal& goal, Checking& checking) try {
  Goal rest = goal;
  Point point;
  for (const std::string& name : goal.variables) {
    Normalizer normalizer(rest, checking.theory, checking.budget);
    if (normalizer.has_no_point()) return std::nullopt;
    const Term each = variable(name);
    std::optional<Rational> value = normalizer.minimum(each);
    if (const std::optional<Rational> most = normalizer.minimum(-each); !value && most) {
      value = -*most;
    }
    if (!value) {
      const Goal upper = with_condition(rest, at_least(each, 0));
      value = Normalizer(upper, checking.theory, checking.budget).minimum(each);
    }
    if (!value) return std::nullopt;
    point.emplace(name, value->get_num());
    for (Term& condition : rest.conditions) condition = substitute(condition, {{name, *value}});
  }
  if (Normalizer(rest, checking.theory, checking.budget).has_no_point()) return std::nullopt;
  return point;
} catch (const Stuck&) {
  return std::nullopt;
}

std::optional<Step> residue_step(const Goal& goal, const Term& term, bool is_fraction,
                                 long largest_modulus, Checking& checking) {
  std::vector<Term> fractions;
  add_floored(term, fractions);
  if (is_fraction) fractions.push_back(term);
  for (const Term& fraction : fractions) {
    if (!is_in_scope(fraction, goal)) continue;
    try {
      Normalizer normalizer(goal, checking.theory, checking.budget);
      const Form form = normalizer.normal_forms({fraction})[0];
      if (!form.is_polynomial()) continue;
      for (const auto& [monomial, weight] : monomials(varying_part(form))) {
        const Term& first = normalizer.atom(monomial.symbols()[0]).term;
        if (weight.get_den() == 1 || weight.get_den() > largest_modulus) continue;
        const bool is_sign = first.is(Kind::power) && first[0].is_number(-1);
        if (!first.is(Kind::variable) && !(is_sign && first[1].is(Kind::variable))) continue;
        return Step{Rule::residues,
                    {is_sign ? first[1] : first, new_variable(goal, checking.theory, "m"),
                     is_sign ? Term(2) : Term(weight.get_den()), 0}};
      }
    } catch (const Stuck&) {
      continue;
    }
  }
  return std::nullopt;
}

Term new_variable(const Goal& goal, const Theory& theory, const std::string& wanted) {
  std::set<std::string> taken = theory.names;
  taken.insert(goal.variables.begin(), goal.variables.end());
  for (const auto& entry : goal.origin) taken.insert(entry.first);
  if (goal.hypothesis) {
    taken.insert(goal.hypothesis->goal.variables.begin(), goal.hypothesis->goal.variables.end());
  }
  if (taken.contains(wanted)) taken.insert({"k", "j", "i", "l"});
  return variable(fresh_name(wanted, taken));
}

}  // namespace exacta::prove
