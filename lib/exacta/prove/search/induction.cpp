// Induction along one variable. The claim's difference D is shifted, and weights are sought for
// which c0 D(n) + c1 D(n - 1) + ... is 0, or at least has lost its most involved part.
#include <algorithm>
#include <set>

#include "exacta/prove/search/prover.hpp"
#include "exacta/prove/search/relations.hpp"
#include "exacta/prove/search/telescoping.hpp"

namespace exacta::prove {
namespace {

constexpr long highest_telescoping_order = 5;

bool is_coefficient(const Atom& atom) {
  return atom.term.is(Kind::variable) || atom.term.is(Kind::symbol);
}

/// The atom that an induction should remove first, if there is any but variables and symbols.
std::optional<std::string> top_atom(const Form& form, const Normalizer& normalizer) {
  const auto rank = [&](const std::string& name) {
    const Term& term = normalizer.atom(name).term;
    return std::tuple(!term.variables().empty() && !term.is(Kind::variable), nesting(term),
                      term.is_loop() && is_definite(term), term.is(Kind::call), term.size());
  };
  const auto top = std::ranges::max_element(form.symbols(), {}, rank);
  if (top == form.symbols().end() || !std::get<0>(rank(*top))) return std::nullopt;
  return *top;
}

std::vector<Term> weight_terms(const std::vector<Form>& weights, const Normalizer& normalizer) {
  const Form scale = primitive_scale(weights);
  std::vector<Term> terms;
  terms.reserve(weights.size());
  for (const Form& weight : weights) terms.push_back(normalizer.term_of(weight * scale));
  while (terms.back().is_number(0)) terms.pop_back();
  return terms;
}

/// 1 - c/c0 where the first weight is a number, which is how a person would write it.
std::vector<Term> monic(std::vector<Term> weights) {
  const Term first = weights[0];
  if (!std::ranges::all_of(weights, [](const Term& t) { return t.is(Kind::number); }))
    return weights;
  for (Term& weight : weights) weight = weight / first;
  return weights;
}

}  // namespace

/// The variables of the most involved atom that are bounded on one side, the end of a sum first.
std::vector<Prover::Plan> Prover::directions(const Goal& goal, const MainCase& main) {
  const std::optional<std::string> top = top_atom(main.forms[0], *main.normalizer);
  if (!top) return {};
  const Term atom = substitute(main.normalizer->atom(*top).term, main.back);
  std::vector<std::string> names = goal.variables;
  std::erase_if(names, [&](const std::string& name) { return !atom.mentions(name); });
  std::stable_partition(names.begin(), names.end(), [&](const std::string& name) {
    return goal.claim.contains(
        [&](const Term& part) { return part.is_loop() && part[1].mentions(name); });
  });

  Normalizer normalizer(goal, checking_.theory, checking_.budget);
  std::vector<Plan> plans;
  for (const long direction : {1, -1}) {
    for (const std::string& name : names) {
      const Term rising = direction * variable(name);
      std::vector<Term> measures{rising};
      for (const Term& condition : goal.conditions) measures.push_back(difference(condition));
      for (const Term& measure : measures) {
        if (!looks_whole(measure)) continue;
        try {
          const Term back = substitute(measure, {{name, variable(name) - direction}});
          const Form fall = normalizer.normal_forms({measure - back})[0];
          const std::optional<Rational> least = normalizer.minimum(measure);
          if (!fall.is_constant() || fall.constant() <= 0 || !least) continue;
          plans.push_back({name, direction, *least >= 0 ? measure : measure - *least});
          break;
        } catch (const Stuck&) {
          continue;
        }
      }
    }
    if (!plans.empty()) break;
  }
  // A variable without bounds is split at 0.
  if (plans.empty() && !names.empty()) {
    throw Stuck(Stuck::Cause::cases, at_least(variable(names[0]), 0));
  }
  return plans;
}

MainCase Prover::shifted_claims(const Goal& goal, const Plan& plan, long order,
                                bool without_floors) {
  Goal inner = goal;
  std::vector<Term> terms;
  Substitution back;
  for (long i = 0; i <= order; ++i) {
    back = {{plan.variable, variable(plan.variable) - i * plan.direction}};
    terms.push_back(substitute(difference(meaning(goal.claim)), back));
  }
  for (const Term& condition : goal.conditions) {
    inner.conditions.push_back(substitute(condition, back));
  }
  return without_floors ? main_case_without_floors(inner, terms, checking_)
                        : main_case(inner, terms, checking_);
}

Proof Prover::by_induction(const Goal& goal, const MainCase& main, Stage stage) {
  const std::vector<Plan> plans = directions(goal, main);
  if (plans.empty()) return std::nullopt;
  const Atom& top = main.normalizer->atom(top_atom(main.forms[0], *main.normalizer).value());
  const bool has_definite_sum = top.summand && is_definite(top.term);

  std::vector<Plan> tried;
  const auto attempt = [&](Plan plan, std::vector<Term> weights) -> Proof {
    if (weights.size() < 2 || weights.front().is_number(0)) return std::nullopt;
    plan.weights = monic(std::move(weights));
    if (std::ranges::any_of(tried, [&](const Plan& other) {
          return other.variable == plan.variable && other.weights == plan.weights;
        })) {
      return std::nullopt;
    }
    tried.push_back(plan);
    return follow(goal, plan, stage);
  };
  // Each variable has its turn before any gets a longer recurrence.
  std::set<std::string> finished;
  for (long order = 0; order <= (has_definite_sum ? highest_telescoping_order : 1); ++order) {
    for (const Plan& plan : plans) {
      if (finished.contains(plan.variable) || (order == 0 && !main.back.empty())) continue;
      try {
        std::vector<std::vector<Term>> choices;
        if (order == 0) {
          choices = first_order_weights(shifted_claims(goal, plan, 1));
        } else if (auto weights = has_definite_sum ? telescoping_weights(goal, plan, order)
                                                   : closure_weights(goal, plan)) {
          choices.push_back(std::move(*weights));
          finished.insert(plan.variable);
        }
        for (std::vector<Term>& weights : choices) {
          if (Proof proof = attempt(plan, std::move(weights))) return proof;
        }
      } catch (const Stuck& stuck) {
        if (!main.back.empty()) continue;
        if (std::optional<Step> step = residue_step(goal, stuck.subject, false, 12, checking_)) {
          return then(goal, *step, at(stage));
        }
      }
    }
  }
  return std::nullopt;
}

/// D(n)/D(n - 1) if that is simpler than D, and the ratio of the top sum's or product's weights.
std::vector<std::vector<Term>> Prover::first_order_weights(const MainCase& shifts) {
  const Normalizer& normalizer = *shifts.normalizer;
  const Form& now = shifts.forms[0];
  const Form& before = shifts.forms[1];
  const std::optional<std::string> top = top_atom(now, normalizer);
  if (!top || before.is_zero()) return {};
  std::vector<std::vector<Term>> found;
  const Form ratio = now / before;
  const bool is_loop = normalizer.atom(*top).term.is_loop();
  const bool is_simple = std::ranges::all_of(ratio.symbols(), [&](const std::string& name) {
    return is_coefficient(normalizer.atom(name)) || normalizer.atom(name).term.is(Kind::root);
  });
  if (is_simple || (now.term_count() > 2 && ratio.term_count() < now.term_count() &&
                    !has_atom(ratio, normalizer, {Kind::sum, Kind::product}))) {
    found.push_back(weight_terms({form_of(1), -ratio}, normalizer));
  }
  const long degree = now.numerator_degree(*top);
  if (is_loop && degree > 0 && degree == before.numerator_degree(*top) &&
      now.denominator_degree(*top) + before.denominator_degree(*top) == 0) {
    const Form lead =
        now.coefficients(*top).back().second / before.coefficients(*top).back().second;
    const auto is_other_sum = [&](const std::string& name) {
      const Term& term = normalizer.atom(name).term;
      return term.is_loop() && is_definite(term) &&
             nesting(term) >= nesting(normalizer.atom(*top).term) && !now.depends_on(name);
    };
    if (std::ranges::none_of(before.symbols(), is_other_sum)) {
      found.push_back(weight_terms({form_of(1), -lead}, normalizer));
    }
  }
  return found;
}

/// Shifts act linearly on the products of atoms, so enough shifts of D are dependent.
std::optional<std::vector<Term>> Prover::closure_weights(const Goal& goal, const Plan& plan) {
  std::size_t atoms_before = 0;
  for (const long order : {2, 4, 8, 16}) {
    const MainCase shifts = shifted_claims(goal, plan, order);
    const Normalizer& normalizer = *shifts.normalizer;
    const IsMain is_main = [&](auto& name) { return !is_coefficient(normalizer.atom(name)); };
    std::set<std::string> atoms;
    for (const Form& form : shifts.forms) {
      if (coefficients_in(form.denominator(), is_main).size() > 1) return std::nullopt;
      atoms.insert(form.symbols().begin(), form.symbols().end());
    }
    if (const auto relation = linear_relation(shifts.forms, is_main, 0, checking_.budget)) {
      return weight_terms(*relation, normalizer);
    }
    // New atoms with each shift, as from n^n, never become dependent.
    if (order > 4 && atoms.size() > atoms_before) return std::nullopt;
    atoms_before = atoms.size();
  }
  return std::nullopt;
}

std::optional<std::vector<Term>> Prover::telescoping_weights(const Goal& goal, const Plan& plan,
                                                             long order) {
  const MainCase shifts = shifted_claims(goal, plan, order, true);
  const std::vector<std::string> sums = sums_in(shifts.forms[0], *shifts.normalizer);
  std::optional<Telescoper> found =
      sums.empty() ? std::nullopt : find_telescoper(shifts, sums[0], checking_);
  if (!found) return std::nullopt;
  for (Term& weight : found->weights) weight = substitute(weight, shifts.back);
  Normalizer plain({goal.variables, {}, {}}, checking_.theory, checking_.budget);
  return weight_terms(plain.normal_forms(found->weights), plain);
}

/// The hypothesis is used where `start` holds.
Proof Prover::follow(const Goal& goal, const Plan& plan, Stage stage, const Term& start) {
  const auto step = [&](const Goal& now) {
    Step use{Rule::use_hypothesis, {substitute(plan.weights[0], now.present)}};
    for (long i = 1; i < std::ssize(plan.weights); ++i) {
      if (plan.weights[i].is_number(0)) continue;
      use.terms.push_back(-substitute(plan.weights[i], now.present));
      Term& moved = use.instances.emplace_back(now.present).at(plan.variable);
      moved = moved - i * plan.direction;
    }
    return use;
  };
  return then(goal, {Rule::induct, {plan.measure}}, [&](const Goal& inner) {
    if (start == truth(true)) return use(inner, step, stage);
    return then(inner, {Rule::split, {start}}, [&](const Goal& side) {
      return side.conditions.back() == start ? use(side, step, stage)
                                             : prove(side, {0, stage.is_derived});
    });
  });
}

/// Where the hypothesis does not apply, or the first weight is 0, the goal is a base case.
Proof Prover::use(const Goal& goal, const std::function<Step(const Goal&)>& step, Stage stage) {
  try {
    Normalizer normalizer(goal, checking_.theory, checking_.budget);
    if (normalizer.has_no_point()) return Step{Rule::no_point};
    if (goal.variables.size() > 1 || !elimination(goal, normalizer)) {
      const Step now = step(goal);
      for (const Term& weight : now.terms) normalizer.normal_forms({weight});
      return then(goal, now, at(stage.deeper()));
    }
  } catch (const Stuck& stuck) {
    if (stuck.cause != Stuck::Cause::other) {
      return by_cases(goal, stuck, [&](const Goal& part) { return use(part, step, stage); });
    }
  }
  Normalizer normalizer(goal, checking_.theory, checking_.budget);
  const bool is_thin = elimination(goal, normalizer) || enumeration(goal, normalizer, 24);
  return prove(goal, {is_thin ? stage.depth : stage.depth - 1, stage.is_derived});
}

}  // namespace exacta::prove
