#include "exacta/audit/check/statement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "exacta/audit/check/inner_ranges.hpp"
#include "exacta/exact/errors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/sweep.hpp"

namespace exacta::audit {

Probe statement_probe(lang::Session& session, const lang::Statement& statement) {
  return [&session, statement](auto point, auto moved) -> Trial {
    if (moved.empty()) {
      lang::Judgement judgement = session.judge(statement, point);
      if (judgement.holds && !statement.left) return {};
      return {.outcome = judgement.holds ? Trial::Outcome::holds : Trial::Outcome::fails,
              .sides = std::move(judgement.comparison),
              .reason = std::move(judgement.cause)};
    }
    if (!statement.left) return {.outcome = Trial::Outcome::fails};
    const lang::Value left = session.evaluate(statement.left, point);
    const bool holds = lang::equal(left, session.evaluate(statement.right, moved));
    return {.outcome = holds ? Trial::Outcome::holds : Trial::Outcome::fails};
  };
}

Probe within_bound(Probe probe, const Conjecture& conjecture,
                   const std::vector<std::string>& names) {
  if (!conjecture.bound) return probe;
  const std::string& name = conjecture.bound->variable;
  const auto position = std::find(names.begin(), names.end(), name) - names.begin();
  if (position == std::ssize(names)) {
    throw InputError(
        fmt::format("the formula has a condition on {}, which is not a variable", name));
  }
  const lang::Value least = conjecture.bound->least;
  const std::string reason =
      fmt::format("the formula is stated for {} >= {}", name, to_string(conjecture.bound->least));
  return [=, inner = std::move(probe)](auto point, auto moved) -> Trial {
    if (lang::order(point[position], least) >= 0) return inner(point, moved);
    return {.outcome = Trial::Outcome::unchecked, .reason = reason};
  };
}

void require_evidence(const Survey& survey) {
  refuse_for_lack(survey.lack_of_evidence);
  if (survey.checked + survey.undecided.count > 0) return;
  refuse_for_lack(survey.unchecked.first.empty()
                      ? "the range is empty"
                      : "no point can be checked: " + survey.unchecked.first[0].reason);
}

Survey check_statement(const lang::Setup& setup, const Conjecture& conjecture,
                       const SurveyOptions& options) {
  const auto points = [&](lang::Session& session) {
    const auto sweep = std::make_shared<lang::Sweep>(session, conjecture.ranges);
    return Points{sweep->names(), [sweep] { return sweep->next() ? &sweep->point() : nullptr; },
                  sweep->count().value_or(0)};
  };
  const auto probe = [&](lang::Session& session, const std::vector<std::string>& names) {
    const lang::Statement statement = session.compile_statement(conjecture.formula, names);
    return within_bound(statement_probe(session, statement), conjecture, names);
  };
  Survey result = survey({setup, conjecture.formula, points, probe}, options);
  require_evidence(result);
  return result;
}

}  // namespace exacta::audit
