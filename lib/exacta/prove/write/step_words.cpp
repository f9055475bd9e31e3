// The words for the steps that calculate: normal forms, signs, hypotheses and telescopes.
#include <algorithm>

#include "exacta/prove/write/narrator.hpp"

namespace exacta::prove {
namespace {

Term applied(const std::string& letter, std::vector<Term> arguments) {
  arguments.emplace_back();
  return {Kind::written, std::move(arguments), ":" + letter};
}

}  // namespace

void Narrator::tell_direct(const CheckedGoal& proof) {
  const Term& claim = meaning(proof.goal.claim);
  if (proof.step.rule == Rule::decide) return tell_decided(claim, proof.goal);
  const Term shown = claim_of(proof.goal);
  const std::optional<Term> value = short_form(claim[1], proof.goal);
  if (shown[0] == shown.parts().back()) {
    *this << "The two sides are the same. ";
    return;
  }
  if (claim.contains(Kind::floor) && !proof.goal.variables.empty() && is_derived(proof.goal)) {
    *this << "We take whole parts out of the floors and remainders, and work out each floor that "
             "the conditions fix. ";
  }
  if (claim[1].is_number(0) || !value || is_brief_) {
    *this << "All terms cancel. ";
  } else if (value->size() >= shown.parts().back().size() && !value->is(Kind::number)) {
    *this << "The left side simplifies to the right. ";
  } else {
    *this << "Both sides come to" << Display{*value};
  }
}

void Narrator::tell_decided(const Term& claim, const Goal& goal) {
  if (claim.is(Kind::all) || claim.is(Kind::any)) {
    for (const Term& part : claim.parts()) {
      if (claim.is(Kind::any) && !is_known(goal, part, theory_)) continue;
      *this << (claim.is(Kind::any) ? "It is enough that " : "We need ")
            << as_in_case(part, goal, theory_) << ". ";
      tell_decided(meaning(part), goal);
      if (claim.is(Kind::any)) return;
    }
    if (claim.is(Kind::all) && !claim.parts().empty()) return;
  }
  const std::optional<Term> gap =
      claim.is_comparison() ? short_form(difference(claim), goal) : std::nullopt;
  if (!gap) {
    *this << "Direct calculation shows this. ";
    return;
  }
  *this << (claim[1].is_number(0) && !claim.is(Kind::less) && !claim.is(Kind::at_most)
                ? "This quantity is "
                : "The difference of the two sides is ")
        << *gap;
  if (gap->is(Kind::number)) {
    *this << ". ";
    return;
  }
  const bool is_strict = claim.is(Kind::less) || claim.is(Kind::greater);
  *this << ", which is "
        << (claim.is(Kind::equal)     ? "0"
            : claim.is(Kind::unequal) ? "not 0"
            : is_strict               ? "positive"
                                      : "not negative");
  const auto is_curved = [](const Term& part) {
    return part.is(Kind::power) || (part.is(Kind::multiply) && !part[0].variables().empty());
  };
  const auto has_minus = [&](const Term& part) {
    return part.is(Kind::subtract) && part.contains(is_curved);
  };
  if (!gap->contains(has_minus)) {
    *this << " here. ";
    return;
  }
  // A polynomial in one variable is shown from that variable's least value on.
  const bool is_plain = gap->variables().size() == 1 && !gap->contains([](const Term& part) {
    return part.kind() > Kind::power || (part.is(Kind::power) && !part[1].is(Kind::number));
  });
  if (const std::optional<Point> first = is_plain ? least_point(goal, theory_) : std::nullopt) {
    const std::string& name = *gap->variables().begin();
    const Term t = variable(fresh_name("t", {name}));
    const std::optional<Term> shifted = short_form(substitute(*gap, {{name, t + first->at(name)}}),
                                                   {{t.name()}, {at_least(t, 0)}, {}});
    if (shifted && first->at(name) != 0) {
      *this << " here. With " << equal(variable(name), t + first->at(name)) << " and "
            << at_least(t, 0) << " it is" << Display{*shifted};
      return;
    }
  }
  *this << " here. The signs of its factors show this, once each quantity is written as its least "
           "value plus something that is not negative. ";
}

void Narrator::tell_hypothesis(const CheckedGoal& proof) {
  const Goal& goal = proof.goal;
  const Goal& assumed = goal.hypothesis->goal;
  const Term& claim = meaning(goal.claim);
  const Term& hypothesis = meaning(assumed.claim);
  const std::vector<Term>& weights = proof.step.terms;
  const std::vector<Substitution>& points = proof.step.instances;
  const auto tidy = [&](const Term& term) { return as_in_case(term, goal, theory_); };

  // The name D takes only the variables that change.
  std::vector<std::string> moving = assumed.variables;
  std::erase_if(moving, [&](const std::string& name) {
    return std::ranges::all_of(
        points, [&](auto& point) { return point.at(name) == goal.present.at(name); });
  });
  const auto named = [&](const std::string& letter, const Substitution& point) {
    std::vector<Term> arguments;
    arguments.reserve(moving.size());
    for (const std::string& name : moving) arguments.push_back(tidy(point.at(name)));
    return applied(letter, arguments);
  };
  const auto combined = [&](const Term& now, const auto& at) {
    Term total = weights[0] * now;
    for (std::size_t i = 0; i < points.size(); ++i) total = total - weights[i + 1] * at(points[i]);
    return total;
  };
  const auto in_letter = [&](const std::string& letter) {
    return combined(named(letter, goal.present), [&](auto& point) { return named(letter, point); });
  };

  const auto general = [&](const std::string& letter) {
    std::vector<Term> arguments;
    arguments.reserve(moving.size());
    for (const std::string& name : moving) arguments.push_back(variable(name));
    return applied(letter, arguments);
  };
  const auto say_factor = [&] {
    if (weights[0].is(Kind::number)) return;
    *this << "The factor " << weights[0]
          << (claim.is(Kind::equal) ? " is not 0 here. " : " is positive here. ");
  };

  const CheckedGoal& next = proof.next[0];
  // The step may have one general case, and some first values.
  std::vector<Case> cases = cases_of(next, theory_);
  std::ranges::stable_sort(cases, {}, [](const Case& each) {
    return std::pair(each.proof->goal.variables.size(), each.conditions);
  });
  const bool is_plain = !cases.empty() && cases.back().proof->goal.variables == goal.variables &&
                        std::ranges::all_of(cases, [&](const Case& each) {
                          return closes_at_once(*each.proof) &&
                                 (&each == &cases.back() || each.proof->goal.variables.empty());
                        });
  if (claim.is(Kind::equal) && is_plain && !hypothesis[1].is_number(0) &&
      claim == substitute(hypothesis, goal.present)) {
    const Term left =
        combined(claim[0], [&](auto& point) { return substitute(hypothesis[0], point); });
    const std::optional<Term> value = short_form(left, cases.back().proof->goal);
    if (value) {
      const std::string letter = unused_letter("SUVW");
      *this << "If " << general(letter) << " is either side, then"
            << Display{equal(in_letter(letter), *value)};
      const auto is_covered = [&](const Case& each) {
        Substitution point;
        for (const Term& condition : each.conditions) {
          if (condition.is(Kind::equal)) point.emplace(condition[0].name(), condition[1]);
        }
        const Term gap = substitute(left - *value, point);
        return &each == &cases.back() || (gap.variables().empty() && short_form(gap, {}) == Term());
      };
      if (!std::ranges::all_of(cases, is_covered)) {
        *this << "That is for " << cases.back().conditions
              << ". Direct calculation shows that both sides give the same for ";
        for (std::size_t i = 0; i + 1 < cases.size(); ++i)
          *this << cases[i].conditions << (i + 2 == cases.size() ? ". " : "; ");
      }
      std::vector<Term> earlier;
      earlier.reserve(points.size());
      for (const Substitution& point : points) earlier.push_back(named(letter, point));
      *this << "By the hypothesis the two sides have the same ";
      *this << earlier << ". ";
      say_factor();
      *this << "So they have the same " << named(letter, goal.present) << ". ";
      return;
    }
  }
  const std::string letter = unused_letter("DEQR");
  const bool rises = hypothesis.is(Kind::less) || hypothesis.is(Kind::at_most);
  const Kind relation = claim.is(Kind::equal)                             ? Kind::equal
                        : claim.is(Kind::less) || claim.is(Kind::greater) ? Kind::greater
                                                                          : Kind::at_least;
  std::vector<Term> earlier;
  earlier.reserve(points.size());
  for (const Substitution& point : points)
    earlier.emplace_back(relation, std::vector<Term>{named(letter, point), 0});
  *this << "Let " << general(letter) << " be the "
        << (hypothesis[1].is_number(0) && !rises ? "left side"
            : rises                              ? "right side less the left"
                                                 : "left side less the right")
        << ". By the hypothesis " << earlier << ". ";
  say_factor();
  *this << "So it is enough to show that"
        << Display{Term(meaning(next.goal.claim).kind(), {in_letter(letter), 0})};
  tell(next);
}

void Narrator::tell_telescope(const CheckedGoal& proof) {
  const std::vector<Term>& terms = proof.step.terms;
  const Term index = variable(terms[0].name());
  const std::string letter = unused_letter("GHTZ");
  const auto tidy = [&](const Term& term) { return as_in_case(term, proof.goal, theory_); };
  if (terms[3].is_number(0)) {
    *this << "For " << index << " from " << tidy(terms[1]) << " to " << tidy(terms[2])
          << " we first show that" << Display{equal(terms[0][2], terms[4])};
    tell(proof.next[0]);
    start();
    *this << "We put this into the sum. ";
    return tell(proof.next[1], false);
  }
  const bool is_only_sum = !replace(proof.goal.claim, terms[0], 0).contains(Kind::sum);
  *this << "For " << index << " from " << tidy(terms[1]) << " to " << tidy(terms[2])
        << (is_only_sum || is_brief_ ? ", the sum's term is " : ", the term ");
  if (!is_only_sum && !is_brief_) *this << terms[0][2] << " is ";
  *this << applied(letter, {index + 1}) - applied(letter, {index}) + terms[4] << ", where"
        << Display{equal(applied(letter, {index}), terms[3])};
  if (!is_routine(proof.next[0])) {
    *this << "We show that first. ";
    tell(proof.next[0]);
    start();
  }
  if (closes_at_once(proof.next[1]) && meaning(proof.goal.claim).is(Kind::equal)) {
    const bool is_whole = terms[1] == terms[0][0] && terms[2] == terms[0][1];
    *this << (is_whole ? "So the sum telescopes, and what is left cancels. "
                       : "So this part of the sum telescopes. What is left of it cancels with the "
                         "sum's outer terms and the rest of the claim. ");
    return;
  }
  *this << "So that part of the sum telescopes, and we go on with what is left of the claim. ";
  tell(proof.next[1], false);
}

}  // namespace exacta::prove
