// From a recurrence that holds for most of the terms to a formula for all of them. The recurrence
// starts from the longest stretch where it holds and runs both ways on its own values, so a typo is
// found where it is, and not wherever it is used.
#pragma once

#include <optional>

#include "exacta/guess/judge/evidence.hpp"

namespace exacta::guess {

/// Nothing if the recurrence holds nowhere. The candidate has the recurrence's own parameters.
std::optional<Candidate> with_base_cases(const Recurrence& recurrence, const Terms& terms,
                                         const Residues& residues);

/// Given a rule's values before `from`, the start at which its leading terms and typos weigh least.
long best_start(const std::map<long, Rational>& earlier, const Terms& terms, long from);

/// Makes base cases of the terms before the formula's start. Each is a breach of the rule unless it
/// is a leading zero or is what `expected` holds for it.
void add_leading_terms(Candidate& candidate, const Terms& terms,
                       const std::map<long, Rational>& expected = {});

}  // namespace exacta::guess
