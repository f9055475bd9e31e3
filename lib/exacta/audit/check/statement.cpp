#include "exacta/audit/check/statement.hpp"

#include "exacta/audit/check/cases.hpp"
#include "exacta/audit/check/inner_ranges.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/sweep.hpp"

namespace exacta::audit {

PointCheck statement_check(lang::Session& session, const lang::Statement& statement) {
  return [&session, statement](auto point, auto moved) -> PointResult {
    if (moved.empty()) {
      lang::Judgement judgement = session.judge(statement, point);
      if (judgement.holds && !statement.left) return {};
      return {
          .outcome = judgement.holds ? PointResult::Outcome::holds : PointResult::Outcome::fails,
          .sides = std::move(judgement.comparison),
          .reason = std::move(judgement.cause)};
    }
    if (!statement.left) return {.outcome = PointResult::Outcome::fails};
    const lang::Value left = session.evaluate(statement.left, point);
    const bool holds = lang::equal(left, session.evaluate(statement.right, moved));
    return {.outcome = holds ? PointResult::Outcome::holds : PointResult::Outcome::fails};
  };
}

void require_evidence(const CheckResult& check) {
  refuse_for_lack(check.lack_of_evidence);
  if (check.checked + check.undecided.count > 0) return;
  refuse_for_lack(check.unchecked.first.empty()
                      ? "the range is empty"
                      : "no point can be checked: " + check.unchecked.first[0].reason);
}

CheckResult check_statement(const lang::Setup& setup, const Conjecture& conjecture,
                            const CheckOptions& options) {
  const Cases cases(conjecture);
  const auto points = [&](lang::Session& session) {
    return sweep::points_of(lang::Sweep(session, conjecture.ranges));
  };
  const auto point_check = [&](lang::Session& session, const std::vector<std::string>& names) {
    cases.define_shared(session);
    std::vector<PointCheck> checks;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const lang::Statement statement = session.compile_statement(cases.formula(i), names);
      checks.push_back(cases.conditional(session, i, names, statement_check(session, statement)));
    }
    return all_checks(std::move(checks));
  };
  CheckResult result = check_points({setup, conjecture.formula, points, point_check}, options);
  require_evidence(result);
  cases.complete(result);
  return result;
}

}  // namespace exacta::audit
