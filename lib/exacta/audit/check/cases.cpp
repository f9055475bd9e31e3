#include "exacta/audit/check/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "exacta/base/errors.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit {

Cases::Cases(const Conjecture& conjecture) : conjecture_(conjecture) {
  const auto add = [&](lang::Source formula, std::string condition, std::string wording) {
    Case& part = cases_.emplace_back();
    part.formula = std::move(formula);
    part.condition = std::move(condition);
    part.wording = std::move(wording);
  };
  for (const Conjecture::Case& part : conjecture.cases)
    add({part.formula}, part.condition, part.wording);
  if (!cases_.empty()) return;
  const std::string bound = conjecture.bound ? fmt::format("{} >= {}", conjecture.bound->variable,
                                                           to_string(conjecture.bound->least))
                                             : "";
  add(conjecture.formula, bound, bound);
}

std::vector<lang::Session::UnknownName> Cases::unknown_names(const lang::Session& session,
                                                             std::size_t i) const {
  if (conjecture_.cases.empty()) return session.unknown_names(conjecture_.formula);
  // The formula alone comes first, so that an error points into it.
  std::vector<lang::Session::UnknownName> names =
      session.unknown_names({conjecture_.definitions + formula(i).text});
  if (!has_condition(i)) return names;
  for (const auto& name : session.unknown_names({conjecture_.definitions + cases_[i].condition})) {
    if (std::ranges::count(names, name.name, &lang::Session::UnknownName::name) == 0)
      names.push_back(name);
  }
  return names;
}

void Cases::define_shared(lang::Session& session) const {
  if (!conjecture_.cases.empty()) session.compile({conjecture_.definitions + "0"});
}

Cases::Test Cases::condition(lang::Session& session, std::size_t i,
                             const std::vector<std::string>& names) const {
  if (!has_condition(i)) return [](auto) { return true; };
  if (conjecture_.cases.empty() && conjecture_.bound &&
      std::ranges::count(names, conjecture_.bound->variable) == 0) {
    throw InputError(fmt::format("the formula has a condition on {}, which is not a variable",
                                 conjecture_.bound->variable));
  }
  return [&session, test = session.compile_statement({cases_[i].condition}, names).whole](
             auto point) { return session.evaluate(test, point).truth(); };
}

Probe Cases::conditional(lang::Session& session, std::size_t i,
                         const std::vector<std::string>& names, Probe formula) const {
  // Reading first spares the threads a write to the same word at every point.
  const auto mark = [](std::atomic<bool>& flag) {
    if (!flag.load(std::memory_order_relaxed)) flag = true;
  };
  return [&part = cases_[i], mark, width = names.size(), holds = condition(session, i, names),
          formula = std::move(formula)](auto point, auto moved) -> Trial {
    if (!part.condition.empty() && !holds(point.first(width))) {
      return {.outcome = Trial::Outcome::unchecked,
              .reason = "the formula is stated for " + part.wording};
    }
    mark(part.applied);
    Trial trial = formula(point, moved);
    if (trial.outcome != Trial::Outcome::unchecked) mark(part.tried);
    return trial;
  };
}

void Cases::complete(Survey& survey) const {
  survey.notes.insert(survey.notes.begin(), conjecture_.notes.begin(), conjecture_.notes.end());
  if (survey.verdict() == Verdict::confirmed) {
    const bool any_tried =
        std::ranges::any_of(cases_, [](const Case& part) { return part.tried.load(); });
    for (const Case& part : cases_) {
      if (part.tried) continue;
      const std::string formula = io::excerpt(part.formula.text);
      if (any_tried && !part.applied) {
        survey.remarks.push_back(
            fmt::format("{} was not tried, as no point falls under it", formula));
        continue;
      }
      const std::vector<Trial>& unchecked = survey.unchecked.first;
      throw InputError(
          fmt::format("{} could be tried nowhere{}, and checking nothing confirms nothing", formula,
                      unchecked.empty() || any_tried ? "" : ": " + unchecked.back().reason));
    }
  }
  survey.unread = conjecture_.unread;
}

Probe all_probes(std::vector<Probe> probes) {
  if (probes.size() == 1) return probes[0];
  return [probes = std::move(probes)](auto point, auto moved) {
    using enum Trial::Outcome;
    constexpr std::array weakest_first{unchecked, holds, holds_as_rounded, undecided, fails};
    const auto weight = [&](const Trial& trial) {
      return std::ranges::find(weakest_first, trial.outcome);
    };
    Trial result = probes[0](point, moved);
    for (std::size_t i = 1; i < probes.size() && result.outcome != fails; ++i) {
      Trial trial = probes[i](point, moved);
      if (result.outcome == unchecked && trial.outcome == unchecked &&
          !io::contains(result.reason, trial.reason)) {
        result.reason += "; " + trial.reason;
      }
      if (weight(trial) > weight(result)) result = std::move(trial);
    }
    return result;
  };
}

}  // namespace exacta::audit
