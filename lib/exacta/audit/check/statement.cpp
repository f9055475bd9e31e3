#include "exacta/audit/check/statement.hpp"

#include <memory>

#include "exacta/audit/check/cases.hpp"
#include "exacta/audit/check/inner_ranges.hpp"
#include "exacta/base/errors.hpp"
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

void require_evidence(const Survey& survey) {
  refuse_for_lack(survey.lack_of_evidence);
  if (survey.checked + survey.undecided.count > 0) return;
  refuse_for_lack(survey.unchecked.first.empty()
                      ? "the range is empty"
                      : "no point can be checked: " + survey.unchecked.first[0].reason);
}

Survey check_statement(const lang::Setup& setup, const Conjecture& conjecture,
                       const SurveyOptions& options) {
  const Cases cases(conjecture);
  const auto points = [&](lang::Session& session) {
    const auto sweep = std::make_shared<lang::Sweep>(session, conjecture.ranges);
    return Points{sweep->names(), [sweep] { return sweep->next() ? &sweep->point() : nullptr; },
                  sweep->count().value_or(0)};
  };
  const auto probe = [&](lang::Session& session, const std::vector<std::string>& names) {
    cases.define_shared(session);
    std::vector<Probe> probes;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const lang::Statement statement = session.compile_statement(cases.formula(i), names);
      probes.push_back(cases.conditional(session, i, names, statement_probe(session, statement)));
    }
    return all_probes(std::move(probes));
  };
  Survey result = survey({setup, conjecture.formula, points, probe}, options);
  require_evidence(result);
  cases.complete(result);
  return result;
}

}  // namespace exacta::audit
