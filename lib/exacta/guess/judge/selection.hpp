// The simplest believable formula among those offered so far.
#pragma once

#include <optional>

#include "exacta/guess/judge/evidence.hpp"
#include "exacta/guess/judge/information.hpp"

namespace exacta::guess {

struct JudgedCandidate {
  Candidate candidate;
  Verdict verdict;
};

class Selection {
 public:
  explicit Selection(const Terms& terms)
      : terms_(terms),
        residues_(residues_of(terms)),
        information_(information_in(terms, residues_)) {}

  const Terms& terms() const { return terms_; }
  const Residues& residues() const { return residues_; }

  const Information& information(long n) const { return information_[n - terms_.first]; }

  /// Lets simpler formulas be accepted again, though the evidence for the best one is decisive.
  void reopen() { best_.value().verdict.decisive = false; }
  /// Judges the candidate, and keeps it if it is the best so far.
  void offer(std::optional<Candidate> candidate);

  /// Whether a formula with so many parameters could still become the best.
  bool could_accept(long parameters) const;
  const std::optional<JudgedCandidate>& best() const { return best_; }
  /// The simplest formula that gave every term, and predicted some, but was not believed.
  const std::optional<JudgedCandidate>& best_unsupported() const { return best_unsupported_; }

 private:
  bool is_better(const JudgedCandidate& judged) const;

  const Terms& terms_;
  Residues residues_;
  std::vector<Information> information_;
  std::optional<JudgedCandidate> best_;
  std::optional<JudgedCandidate> best_unsupported_;
};

}  // namespace exacta::guess
