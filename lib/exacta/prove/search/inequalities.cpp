// Inequalities: by signs, after some first values, in new variables, or by induction.
#include <algorithm>

#include "exacta/prove/search/prover.hpp"
#include "exacta/prove/search/relations.hpp"

namespace exacta::prove {

Proof Prover::prove_inequality(const Goal& goal, Normalizer& normalizer, Stage stage) {
  const Term& claim = meaning(goal.claim);
  const auto is_recursive = [](const Term& part) { return part.is_loop() || part.is(Kind::call); };
  std::optional<Stuck> obstacle;
  try {
    return normalizer.holds(claim) ? Proof(Step{Rule::decide}) : fail(goal, nullptr, stage);
  } catch (const Stuck& stuck) {
    const bool may_wait = stuck.cause == Stuck::Cause::cases && !stage.is_derived &&
                          claim.contains(is_recursive) && !claim.is(Kind::unequal);
    if (stuck.cause != Stuck::Cause::sign && !may_wait) throw;
    obstacle = stuck;
  }
  const Term& subject = obstacle->subject;
  if (std::optional<Step> step = enumeration(goal, normalizer, most_evaluated_points);
      step && (step->rule == Rule::evaluate || enumeration(goal, normalizer, 64))) {
    return then(goal, *step, at(stage));
  }
  if (std::optional<Step> step = residue_step(goal, subject, false, 12, checking_)) {
    return then(goal, *step, at(stage));
  }
  if (std::optional<Step> step = threshold(goal, normalizer)) return then(goal, *step, at(stage));
  if (stage.depth > 0 && claim.is(Kind::unequal)) {
    for (const long side : {1, 0}) {
      if (has_symbols(claim, checking_.theory)) break;
      if (Proof proof = then(goal, {Rule::one_part, {side}}, at(stage))) return proof;
    }
  } else if (stage.depth > 0) {
    if (Proof proof = by_unfolding(goal, stage)) return proof;
    if (Proof proof = inequality_by_induction(goal, stage)) return proof;
    if (obstacle->cause == Stuck::Cause::sign) {
      for (const bool any_sum : {false, true}) {
        if (Proof proof = by_telescoping(goal, stage, any_sum)) return proof;
      }
      if (Proof proof = by_new_variables(goal, normalizer, subject, stage)) return proof;
    }
  }
  if (obstacle->cause == Stuck::Cause::cases) throw Stuck(*obstacle);
  if (std::optional<Step> step = enumeration(goal, normalizer, most_evaluated_points)) {
    return then(goal, *step, at(stage));
  }
  return fail(goal, &*obstacle, stage);
}

/// A value of one variable from which on the claim is plainly true, or plainly false.
std::optional<Step> Prover::threshold(const Goal& goal, Normalizer& normalizer) {
  const bool is_polynomial = !meaning(goal.claim).contains([](const Term& part) {
    return (part.kind() > Kind::floor && part.kind() < Kind::written) ||
           (part.is(Kind::power) && !part[1].variables().empty());
  });
  for (const std::string& name : goal.variables) {
    if (!goal.claim.mentions(name)) continue;
    for (const long direction : {1, -1}) {
      const Term rising = direction * variable(name);
      const std::optional<Rational> least = normalizer.minimum(rising);
      const std::optional<Rational> most = normalizer.minimum(-rising);
      if (!least && !most) return Step{Rule::split, {at_least(rising, 0)}};
      if (!least) continue;
      const auto from = [&](const Integer& distance) {
        const Rational value = direction * (*least + distance);
        return Term(direction > 0 ? Kind::at_least : Kind::at_most, {variable(name), value});
      };
      const auto is_plain = [&](const Integer& distance) {
        try {
          Normalizer beyond(with_condition(goal, from(distance)), checking_.theory,
                            checking_.budget);
          if (!beyond.has_no_point()) beyond.holds(goal.claim);
          return true;
        } catch (const Stuck&) {
          return false;
        }
      };
      const std::size_t most_bits = is_polynomial && goal.variables.size() == 1 ? 80 : 4;
      Integer low = 0;
      Integer high = 1;
      while (bit_length(high) <= most_bits && !is_plain(high))
        low = std::exchange(high, Integer(2 * high));
      if (bit_length(high) > most_bits) break;
      while (high - low > 1) {
        const Integer middle = (low + high) / 2;
        (is_plain(middle) ? high : low) = middle;
      }
      if (most && *least + high > -*most) break;
      return Step{Rule::split, {from(high)}};
    }
  }
  return std::nullopt;
}

/// Coefficients show signs only where each variable has a bound of its own. So k <= n gives way to
/// n = k + t, and two free variables are put in order.
Proof Prover::by_new_variables(const Goal& goal, Normalizer& normalizer, const Term& subject,
                               Stage stage) {
  const Stage next{stage.depth - 1, stage.is_derived};
  for (const Term& condition : goal.conditions) {
    const Form form = normalizer.normal_forms({difference(condition)})[0];
    if (form.symbols().size() < 2 || form.total_degree() != 1 || form.denominator() != form_of(1)) {
      continue;
    }
    for (const std::string& name : form.symbols()) {
      const Term& old = normalizer.atom(name).term;
      const Term offset = normalizer.term_of(Form::symbol(name) - form);
      if (!old.is(Kind::variable) || form.derivative(name) != form_of(1) ||
          offset.contains([](const Term& part) { return part.kind() > Kind::multiply; }) ||
          std::ranges::any_of(monomials(varying_part(form - Form::symbol(name))),
                              [](const auto& term) { return term.second > 0; })) {
        continue;
      }
      const Term fresh = new_variable(goal, checking_.theory, "t");
      return then(goal, {Rule::residues, {old, fresh, 1, offset}}, at(next));
    }
  }
  // The variables that were brought in last are put in order first.
  std::vector<std::string> names = goal.variables;
  std::erase_if(names, [&](const std::string& name) { return !subject.mentions(name); });
  std::stable_partition(names.begin(), names.end(),
                        [&](const std::string& name) { return !goal.origin.contains(name); });
  for (std::size_t j = 1; j < names.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const Term gap = variable(names[i]) - variable(names[j]);
      if (normalizer.minimum(gap) || normalizer.minimum(-gap)) continue;
      const bool are_alike = goal.origin.contains(names[i]) == goal.origin.contains(names[j]);
      if (!are_alike && names.size() > 2) continue;
      return then(goal, {Rule::split, {at_least(variable(names[i]), variable(names[j]))}},
                  at(stage));
    }
  }
  return std::nullopt;
}

/// D(n) >= c D(n - 1), where c removes one of D's terms, or a longer recurrence with such signs.
Proof Prover::inequality_by_induction(const Goal& goal, Stage stage) {
  const MainCase main = main_case(goal, {difference(meaning(goal.claim))}, checking_);
  for (Plan plan : directions(goal, main)) {
    std::vector<std::vector<Term>> choices;
    try {
      const MainCase shifts = shifted_claims(goal, plan, 1);
      const Normalizer& normalizer = *shifts.normalizer;
      choices = first_order_weights(shifts);
      const IsMain is_main = [&](const std::string& name) {
        const Term& term = normalizer.atom(name).term;
        return term.mentions(plan.variable) && !term.is(Kind::variable);
      };
      const Form below = common_denominator(shifts.forms);
      auto before = coefficients_in(shifts.forms[1] * below, is_main);
      for (const auto& [monomial, weight] : coefficients_in(shifts.forms[0] * below, is_main)) {
        if (before[monomial].is_zero() || monomial.is_constant()) continue;
        const Form ratio = weight / before[monomial];
        const Form scale = primitive_scale({form_of(1), ratio});
        choices.push_back({normalizer.term_of(scale), normalizer.term_of(-ratio * scale)});
      }
      choices.push_back({1, -1});
      if (const auto weights = closure_weights(goal, plan)) choices.push_back(*weights);
    } catch (const Stuck&) {
      continue;
    }
    for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
      if (choice->size() < 2 || std::find(choices.begin(), choice, *choice) != choice) continue;
      plan.weights = *choice;
      const std::optional<Term> start = start_of_step(goal, plan);
      if (!start) continue;
      if (Proof proof = follow(goal, plan, stage, *start)) return proof;
    }
  }
  return std::nullopt;
}

/// From where the step of an induction seems to hold, by its first values. Nothing if it does not.
std::optional<Term> Prover::start_of_step(const Goal& goal, const Plan& plan) {
  const bool grows_fast = goal.claim.contains([](const Term& part) {
    return part.is(Kind::call) || (part.is(Kind::power) && part[1].contains(Kind::power)) ||
           (part.is_loop() && part[1].contains(Kind::power));
  });
  const long count = grows_fast ? 9 : 80;
  const std::optional<Point> first = first_point(goal, checking_);
  if (!first) return std::nullopt;
  const Term gap = difference(meaning(goal.claim));
  std::vector<Term> needs{less(0, plan.weights[0])};
  Term combination = plan.weights[0] * gap;
  for (long i = 1; i < std::ssize(plan.weights); ++i) {
    const Substitution back{{plan.variable, variable(plan.variable) - i * plan.direction}};
    combination = combination + plan.weights[i] * substitute(gap, back);
    needs.push_back(at_most(plan.weights[i], 0));
  }
  needs.push_back(at_least(combination, 0));
  const long order = std::ssize(plan.weights) - 1;
  Normalizer numbers({}, checking_.theory, checking_.budget);
  const auto value_at = [&](long i) {
    return Term(Integer(first->at(plan.variable) + i * plan.direction));
  };
  const auto holds_at = [&](long i, long others) {
    Substitution point;
    for (const auto& [name, value] : *first) point.emplace(name, Integer(value + others));
    point.insert_or_assign(plan.variable, value_at(i));
    try {
      return !numbers.holds(substitute(Term(Kind::all, goal.conditions), point)) ||
             numbers.holds(substitute(Term(Kind::all, needs), point));
    } catch (const Stuck&) {
      return true;
    }
  };
  const auto holds = [&](long i) {
    return holds_at(i, 0) && (goal.variables.size() == 1 || (holds_at(i, 1) && holds_at(i, 4)));
  };
  if (!holds(order + count)) return std::nullopt;
  long start = order;
  for (long i = order; i < order + count && i < start + 12; ++i) {
    if (!holds(i)) start = i + 1;
  }
  if (start == order) return truth(true);
  return Term(plan.direction > 0 ? Kind::at_least : Kind::at_most,
              {variable(plan.variable), value_at(start)});
}

}  // namespace exacta::prove
