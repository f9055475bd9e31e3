#include "exacta/guess/judge/selection.hpp"

namespace exacta::guess {

void Selection::offer(std::optional<Candidate> candidate) {
  if (!candidate) return;
  std::optional<Verdict> verdict = judge(*candidate, terms_);
  if (!verdict) return;
  JudgedCandidate judged{std::move(*candidate), std::move(*verdict)};
  if (judged.verdict.believed) {
    if (is_better(judged)) best_ = std::move(judged);
  } else if (judged.verdict.exceptions.empty() && judged.candidate.singular.empty() &&
             judged.verdict.evidence.predicted > 0 &&
             (!best_unsupported_ || judged.verdict.cost < best_unsupported_->verdict.cost)) {
    best_unsupported_ = std::move(judged);
  }
}

bool Selection::could_accept(long parameters) const {
  if (!best_) return true;
  return !best_->verdict.decisive && static_cast<double>(parameters) < best_->verdict.cost;
}

bool Selection::is_better(const JudgedCandidate& judged) const {
  if (!best_) return true;
  const auto rank = [](const Verdict& verdict) {
    return std::pair(verdict.cost, verdict.evidence.fixed);
  };
  if (rank(judged.verdict) >= rank(best_->verdict)) return false;
  // Kinds are offered simplest first, so a later one must have something new to say.
  const Formula& formula = judged.candidate.formula;
  const Formula& held = best_->candidate.formula;
  const long last = terms_.last() + std::min(terms_.size(), 200L) + 64;
  return !best_->verdict.exceptions.empty() || !best_->candidate.singular.empty() ||
         formula.start != held.start || values_of(formula, last) != values_of(held, last);
}

}  // namespace exacta::guess
