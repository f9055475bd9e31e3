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

PointCheck Cases::conditional(lang::Session& session, std::size_t i,
                              const std::vector<std::string>& names, PointCheck formula) const {
  // Reading first spares the threads a write to the same word at every point.
  const auto mark = [](std::atomic<bool>& flag) {
    if (!flag.load(std::memory_order_relaxed)) flag = true;
  };
  return [&part = cases_[i], mark, width = names.size(), holds = condition(session, i, names),
          formula = std::move(formula)](auto point, auto moved) -> PointResult {
    if (!part.condition.empty() && !holds(point.first(width))) {
      return {.outcome = PointResult::Outcome::unchecked,
              .reason = "the formula is stated for " + part.wording};
    }
    mark(part.applied);
    PointResult tried = formula(point, moved);
    if (tried.outcome != PointResult::Outcome::unchecked) mark(part.tried);
    return tried;
  };
}

void Cases::complete(CheckResult& check) const {
  check.notes.insert(check.notes.begin(), conjecture_.notes.begin(), conjecture_.notes.end());
  if (check.verdict() == Verdict::confirmed) {
    const bool any_tried =
        std::ranges::any_of(cases_, [](const Case& part) { return part.tried.load(); });
    for (const Case& part : cases_) {
      if (part.tried) continue;
      const std::string formula = io::excerpt(part.formula.text);
      if (any_tried && !part.applied) {
        check.remarks.push_back(
            fmt::format("{} was not tried, as no point falls under it", formula));
        continue;
      }
      const std::vector<PointResult>& unchecked = check.unchecked.first;
      throw InputError(
          fmt::format("{} could be tried nowhere{}, and checking nothing confirms nothing", formula,
                      unchecked.empty() || any_tried ? "" : ": " + unchecked.back().reason));
    }
  }
  check.unread = conjecture_.unread;
}

PointCheck all_checks(std::vector<PointCheck> checks) {
  if (checks.size() == 1) return checks[0];
  return [checks = std::move(checks)](auto point, auto moved) {
    using enum PointResult::Outcome;
    constexpr std::array weakest_first{unchecked, holds, holds_as_rounded, undecided, fails};
    const auto weight = [&](const PointResult& tried) {
      return std::ranges::find(weakest_first, tried.outcome);
    };
    PointResult result = checks[0](point, moved);
    for (std::size_t i = 1; i < checks.size() && result.outcome != fails; ++i) {
      PointResult tried = checks[i](point, moved);
      if (result.outcome == unchecked && tried.outcome == unchecked &&
          !io::contains(result.reason, tried.reason)) {
        result.reason += "; " + tried.reason;
      }
      if (weight(tried) > weight(result)) result = std::move(tried);
    }
    return result;
  };
}

}  // namespace exacta::audit
