#include "exacta/prove/write/narrator.hpp"

#include <algorithm>
#include <set>

#include "exacta/base/errors.hpp"
#include "exacta/base/stack.hpp"

namespace exacta::prove {
namespace {

constexpr std::size_t longest_inline = 24;
constexpr std::size_t longest_shown = 120;
constexpr std::size_t most_listed = 12;

bool closes_at_once(const CheckedGoal& proof) {
  const Rule rule = proof.step.rule;
  return proof.next.empty() && (rule == Rule::simplify || rule == Rule::decide);
}

/// Whether the claim is what a step has left, and no longer has two sides worth showing.
bool is_derived(const Goal& goal) {
  return !goal.is_statement && goal.claim.is_comparison() && goal.claim[1].is_number(0);
}

Term applied(const std::string& letter, std::vector<Term> arguments) {
  arguments.emplace_back();
  return {Kind::written, std::move(arguments), ":" + letter};
}

}  // namespace

bool is_routine(const CheckedGoal& proof) {
  const Rule rule = proof.step.rule;
  return rule < Rule::induct && std::ranges::all_of(proof.next, is_routine);
}

void Narrator::start(std::string heading) {
  if (!paragraphs_.empty() && paragraphs_.back().pieces.empty() && heading.empty()) return;
  paragraphs_.push_back({depth_, std::move(heading)});
}

Narrator& Narrator::operator<<(const std::string& text) {
  paragraphs_.back().pieces.emplace_back(text);
  return *this;
}

Narrator& Narrator::operator<<(const Term& formula) {
  paragraphs_.back().pieces.emplace_back(formula);
  return *this;
}

Narrator& Narrator::operator<<(const Display& display) {
  if (display.formula.size() <= longest_inline / 2) return *this << " " << display.formula << ". ";
  paragraphs_.back().pieces.emplace_back(display);
  return *this;
}

Narrator& Narrator::operator<<(const std::vector<Term>& formulas) {
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    *this << (i == 0 ? "" : i + 1 == formulas.size() ? " and " : ", ") << formulas[i];
  }
  return *this;
}

std::string Narrator::unused_letter(const std::string& letters) const {
  const Problem& problem = proof_.problem.value();
  for (const char letter : letters) {
    std::string name(1, letter);
    const auto has_name = [&](const Term& part) {
      return part.name() == name || part.name() == ":" + name;
    };
    const auto uses_name = [&](const Term& term) { return term.contains(has_name); };
    if (!uses_name(problem.goal.claim) && std::ranges::none_of(problem.definitions, uses_name)) {
      return name;
    }
  }
  return letters;
}

std::optional<Term> Narrator::short_form(const Term& term, const Goal& goal) const try {
  Budget budget(100'000);
  Term form = Normalizer(goal, theory_, budget).simplified(term);
  if (form.size() > longest_shown) return std::nullopt;
  return form;
} catch (const Stuck&) {
  return std::nullopt;
} catch (const LimitError&) {
  return std::nullopt;
}

void Narrator::tell(const CheckedGoal& proof, bool shown) {
  require_stack();
  const std::vector<Term>& terms = proof.step.terms;
  const Rule rule = proof.step.rule;
  if (rule == Rule::split || rule == Rule::residues || rule == Rule::eliminate) {
    return tell_cases(proof);
  }
  if (!shown && !is_brief_ && rule != Rule::evaluate && rule != Rule::use_hypothesis &&
      claim_of(proof.goal).size() <= longest_shown && proof.goal.claim.contains(Kind::choose) &&
      !claim_of(proof.goal).contains(Kind::choose)) {
    *this << "The claim reads" << Display{claim_of(proof.goal)};
  }
  if (closes_at_once(proof)) return tell_direct(proof);
  switch (rule) {
    case Rule::evaluate:
      return tell_first_values(evaluated_points(proof.goal, theory_));
    case Rule::simplify:
    case Rule::clear_denominator:
      if (!is_brief_)
        *this << "With like terms collected, the claim is" << Display{proof.next[0].goal.claim};
      return tell(proof.next[0]);
    case Rule::each_part:
    case Rule::one_part:
      return tell_parts(proof);
    case Rule::induct: {
      const bool is_shifted =
          (terms[0].is(Kind::add) || terms[0].is(Kind::subtract)) && terms[0][1].is(Kind::number);
      *this << "We use induction on " << (is_shifted ? terms[0][0] : terms[0]) << ". ";
      return tell(proof.next[0]);
    }
    case Rule::use_hypothesis:
      return tell_hypothesis(proof);
    case Rule::generalize:
      *this << "We show this with any integer " << at_least(terms[1], terms[2])
            << " in the place of " << terms[0] << ". ";
      return tell(proof.next[0]);
    case Rule::unfold:
      *this << "We write out " << as_in_case(terms[0], proof.goal, theory_)
            << " by its definition. ";
      return tell(proof.next[0], false);
    case Rule::telescope:
      return tell_telescope(proof);
    default:
      *this << "No point meets these conditions. ";
  }
}

void Narrator::tell_cases(const CheckedGoal& proof) {
  std::vector<Case> cases = cases_of(proof, theory_);
  std::vector<Point> points;
  std::vector<Case> direct;
  std::erase_if(cases, [&](const Case& each) {
    if (each.proof->step.rule != Rule::evaluate) return false;
    const std::vector<Point> more = evaluated_points(each.proof->goal, theory_);
    points.insert(points.end(), more.begin(), more.end());
    return true;
  });
  // Cases with fewer variables are the first values, or lie on a boundary.
  std::ranges::stable_sort(cases, {}, [](const Case& each) {
    const std::size_t count = each.proof->goal.variables.size();
    return std::pair(count, count == 0 ? each.conditions : std::vector<Term>());
  });
  const std::size_t most = cases.empty() ? 0 : cases.back().proof->goal.variables.size();
  const bool is_long = cases.size() > most_listed;
  const bool may_list = cases.size() > most_listed / 2 || is_derived(proof.goal);
  std::erase_if(cases, [&](const Case& each) {
    const bool is_small = each.proof->goal.variables.size() < most || is_long ||
                          (is_derived(proof.goal) && is_routine(proof));
    if (!may_list || !is_small || !closes_at_once(*each.proof)) return false;
    direct.push_back(each);
    return true;
  });
  const bool has_many = cases.size() > 3;
  if (has_many) std::ranges::reverse(cases);

  if (!points.empty()) {
    std::ranges::sort(points);
    tell_first_values(points);
  }
  const auto say_direct = [&] {
    for (std::size_t i = 0; i < direct.size(); ++i) {
      *this << direct[i].conditions << (i + 1 == direct.size() ? ". " : "; ");
    }
  };
  if (cases.size() <= 1 && !direct.empty()) {
    *this << (cases.empty() ? "Direct calculation shows this in each of these cases: "
                            : "Direct calculation shows this for ");
    say_direct();
  }
  if (cases.empty()) return;
  if (cases.size() == 1) {
    const bool is_only = points.empty() && direct.empty();
    if (!points.empty()) start();
    if (!cases[0].conditions.empty())
      *this << (is_only ? "Here " : "Now let ") << cases[0].conditions << ". ";
    return tell(*cases[0].proof, cases[0].conditions.empty());
  }
  const std::string prefix = case_prefix_;
  const bool was_brief = is_brief_;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const std::string number = prefix + std::to_string(i + 1);
    start("Case " + number);
    *this << "Let " << cases[i].conditions << ". ";
    case_prefix_ = number + ".";
    is_brief_ = was_brief || (has_many && i > 0);
    ++depth_;
    tell(*cases[i].proof, false);
    --depth_;
  }
  case_prefix_ = prefix;
  is_brief_ = was_brief;
  if (direct.empty()) return;
  start();
  *this << "Direct calculation shows it in the other cases: ";
  say_direct();
}

void Narrator::tell_first_values(const std::vector<Point>& points) {
  const auto say_point = [&](const Point& point) {
    bool is_first = true;
    for (const std::string& name : proof_.problem.value().goal.variables) {
      *this << (std::exchange(is_first, false) ? "" : ", ")
            << equal(variable(name), point.at(name));
    }
  };
  if (points.size() > most_listed / 2 || points[0].empty()) {
    *this << "Evaluation shows the statement";
    if (!points[0].empty()) {
      *this << " at the " << std::to_string(points.size()) << " points from ";
      say_point(points.front());
      *this << " to ";
      say_point(points.back());
    }
    *this << ". ";
    return;
  }
  const Term& claim = meaning(proof_.problem.value().goal.claim);
  for (const Point& point : points) {
    *this << "At ";
    say_point(point);
    const auto& last = proof_.evaluated.at(point);
    const auto is_short = [](const lang::Value& x) { return x.is_rational() && x.bytes() < 100; };
    if (!claim.is_comparison() || !last || !is_short(last->left) || !is_short(last->right)) {
      *this << " evaluation shows the statement. ";
    } else if (claim.is(Kind::equal)) {
      *this << " both sides are " << Term(last->left.rational()) << ". ";
    } else {
      *this << " it says " << claim.with({last->left.rational(), last->right.rational()}) << ". ";
    }
  }
}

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
      *this << " here. For with " << equal(variable(name), t + first->at(name)) << " and "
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

void Narrator::tell_parts(const CheckedGoal& proof) {
  if (proof.next.size() == 1) {
    *this << "It is enough to show that" << Display{claim_of(proof.next[0].goal)};
    return tell(proof.next[0]);
  }
  const std::string prefix = case_prefix_;
  for (std::size_t i = 0; i < proof.next.size(); ++i) {
    const std::string number = prefix + std::to_string(i + 1);
    start("Part " + number);
    *this << "We show that" << Display{claim_of(proof.next[i].goal)};
    case_prefix_ = number + ".";
    ++depth_;
    tell(proof.next[i]);
    --depth_;
  }
  case_prefix_ = prefix;
}

}  // namespace exacta::prove
