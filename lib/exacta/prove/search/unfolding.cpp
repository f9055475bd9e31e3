// Induction that follows a user's recursion: its calls give way to their definitions, and the calls
// that then appear show where to use the hypothesis.
#include <algorithm>
#include <set>

#include "exacta/prove/search/prover.hpp"

namespace exacta::prove {
namespace {

/// The calls in the goal's claim that have only its variables, and no recurrence of fixed order.
std::vector<Term> calls_to_unfold(const Goal& goal, const Theory& theory) {
  std::set<Term> calls;
  goal.claim.contains([&](const Term& part) {
    const auto known = theory.facts.find(part.name());
    if (part.is(Kind::call) && known != theory.facts.end() && !known->second.is_assumed &&
        !known->second.closed_form && known->second.order == 0 && !part.variables().empty() &&
        is_in_scope(part, goal)) {
      calls.insert(part);
    }
    return false;
  });
  return {calls.rbegin(), calls.rend()};
}

}  // namespace

Proof Prover::by_unfolding(const Goal& goal, Stage stage) {
  if (!goal.claim.contains(Kind::call)) return std::nullopt;
  if (stage.is_derived) {
    Step simplify{Rule::simplify};
    const std::vector<Goal> plain = goals_after(goal, simplify, checking_);
    if (!plain.empty() && plain[0].claim != goal.claim &&
        calls_to_unfold(plain[0], checking_.theory) != calls_to_unfold(goal, checking_.theory)) {
      return then(goal, simplify, at(stage));
    }
  }
  // The calls are found again at each step, since cases may have changed the variables.
  std::function<Proof(const Goal&, std::vector<std::size_t>, const Tactic&)> unfold =
      [&](const Goal& now, std::vector<std::size_t> places, const Tactic& finish) -> Proof {
    const std::vector<Term> calls = calls_to_unfold(now, checking_.theory);
    const std::function<Proof(const Goal&, std::size_t)> from = [&](const Goal& inner,
                                                                    std::size_t i) -> Proof {
      if (i == places.size() || places[i] >= calls.size()) return finish(inner);
      return then(inner, {Rule::unfold, {calls[places[i]]}},
                  [&](const Goal& next) { return from(next, i + 1); });
    };
    try {
      return from(now, 0);
    } catch (const Stuck& stuck) {
      return by_cases(now, stuck, [&](const Goal& part) { return unfold(part, places, finish); });
    }
  };
  const std::size_t count = calls_to_unfold(goal, checking_.theory).size();
  if (count == 0) return std::nullopt;
  std::vector<std::size_t> every(count);
  for (std::size_t i = 0; i < count; ++i) every[i] = count - 1 - i;

  // An identity between a few calls may be the definition itself.
  if (count > 1 || goal.claim.contains(Kind::sum)) {
    const bool has_history =
        std::ranges::any_of(checking_.theory.recursions,
                            [](const auto& entry) { return nesting(entry.second.body) > 0; });
    const Tactic at_once = at({has_history && !stage.is_derived ? 1 : 0, true});
    if (Proof proof = unfold(goal, every, at_once)) return proof;
    for (std::size_t i = 0; i < count && count > 1; ++i) {
      if (Proof proof = unfold(goal, {i}, at_once)) return proof;
    }
  }
  Normalizer normalizer(goal, checking_.theory, checking_.budget);
  std::vector<Term> measures;
  Term total;
  for (const std::string& name : goal.variables) {
    const std::optional<Rational> least = normalizer.minimum(variable(name));
    if (!least) continue;
    measures.push_back(variable(name) - std::min<Rational>(*least, 0));
    total = total + measures.back();
  }
  if (measures.size() > 1) measures.insert(measures.begin(), total);
  for (const Term& measure : measures) {
    Proof proof = then(goal, {Rule::induct, {measure}}, [&](const Goal& inner) {
      return unfold(inner, every, [&](const Goal& open) { return match_hypothesis(open, stage); });
    });
    if (proof) return proof;
  }
  return std::nullopt;
}

/// The points at which a call of the hypothesis is this call. Each variable stays or falls by one,
/// and at most one is solved for.
std::vector<Substitution> Prover::matching_points(const Goal& goal, Normalizer& normalizer,
                                                  const Term& call) {
  const Goal& assumed = goal.hypothesis->goal;
  const std::size_t count = std::min<std::size_t>(assumed.variables.size(), 4);
  std::vector<Substitution> points;
  for (const Term& pattern : calls_to_unfold(assumed, checking_.theory)) {
    if (pattern.name() != call.name()) continue;
    const auto gaps = [&](const Substitution& point) {
      std::vector<Term> terms;
      for (std::size_t i = 0; i < call.parts().size(); ++i) {
        terms.push_back(call[i] - substitute(pattern[i], point));
      }
      return normalizer.normal_forms(terms);
    };
    const auto is_gap = [](const Form& gap) { return !gap.is_zero(); };
    for (unsigned falls = 0; falls < 1U << count; ++falls) {
      for (std::size_t solved = 0; solved <= count; ++solved) {
        Substitution point = goal.present;
        for (std::size_t i = 0; i < count; ++i) {
          Term& value = point.at(assumed.variables[i]);
          if (((falls >> i) & 1U) != 0) value = value - 1;
        }
        try {
          std::vector<Form> left = gaps(point);
          const auto gap = std::ranges::find_if(left, is_gap);
          if (solved < count && gap != left.end()) {
            Term& value = point.at(assumed.variables[solved]);
            const Term start = value;
            value = start + 1;
            const Form slope = *gap - gaps(point)[gap - left.begin()];
            if (!slope.is_constant() || slope.is_zero()) continue;
            value = normalizer.term_of(normalizer.normal_forms({start})[0] + *gap / slope);
            left = gaps(point);
          }
          if (std::ranges::none_of(left, is_gap)) points.push_back(point);
        } catch (const Stuck&) {
          continue;
        }
      }
    }
  }
  return points;
}

Proof Prover::match_hypothesis(const Goal& goal, Stage stage) {
  const Tactic again = [&](const Goal& part) { return match_hypothesis(part, stage); };
  try {
    Normalizer normalizer(goal, checking_.theory, checking_.budget);
    if (normalizer.has_no_point()) return Step{Rule::no_point};
    if (std::optional<Step> step = elimination(goal, normalizer)) return then(goal, *step, again);
    const Term gap = difference(meaning(goal.claim));
    const Term assumed = difference(meaning(goal.hypothesis->goal.claim));
    Step step{Rule::use_hypothesis, {1}};
    Term left = gap;
    for (const std::string& name : std::vector(normalizer.normal_forms({gap})[0].symbols())) {
      const Term call = normalizer.atom(name).term;
      if (!call.is(Kind::call)) continue;
      for (const Substitution& point : matching_points(goal, normalizer, call)) {
        try {
          goals_after(goal, {Rule::use_hypothesis, {1, 1}, {point}}, checking_);
        } catch (const Stuck& stuck) {
          if (stuck.cause == Stuck::Cause::other) continue;
          throw;
        }
        const std::vector<Form> forms = normalizer.normal_forms({left, substitute(assumed, point)});
        if (!forms[0].depends_on(name) || !forms[1].depends_on(name)) continue;
        if (forms[0].denominator_degree(name) + forms[1].denominator_degree(name) > 0) continue;
        // Division with remainder, as polynomials in the call.
        Form rest = forms[0];
        Form weight;
        const auto [degree, lead] = forms[1].coefficients(name).back();
        while (rest.numerator_degree(name) >= degree) {
          const auto [top, coefficient] = rest.coefficients(name).back();
          const Form part = coefficient / lead * power(Form::symbol(name), top - degree);
          weight = weight + part;
          rest = rest - part * forms[1];
        }
        step.terms.push_back(normalizer.term_of(weight));
        step.instances.push_back(point);
        left = normalizer.term_of(rest);
        break;
      }
    }
    if (step.instances.empty()) return prove(goal, stage.deeper());
    return then(goal, step, at(stage.deeper()));
  } catch (const Stuck& stuck) {
    return by_cases(goal, stuck, again);
  }
}

}  // namespace exacta::prove
