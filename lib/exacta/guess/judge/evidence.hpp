// Runs a candidate formula over every term, and weighs what it predicted against what it cost.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "exacta/guess/formula/formula.hpp"
#include "exacta/guess/judge/weights.hpp"
#include "exacta/guess/modular.hpp"

namespace exacta::guess {

struct Candidate {
  Formula formula;
  /// How many numbers were chosen to make it fit.
  long parameters = 0;
  /// The terms that those were chosen from. It is widened to as many terms as there are parameters.
  Span fitted{};
  long least_predicted = 0;
  /// Where the rule goes by residue, only a typo's own class speaks against it.
  long least_predicted_with_typo = 0;
  /// Where it takes more terms to fix than it has parameters, as some of those came out 0.
  long least_fixed = 0;
  /// Base cases that break the rule, each with the rule's own value if it has one.
  std::map<long, std::optional<Rational>> breaches{};
  /// Base cases past the initial values, where the rule divides by zero.
  std::vector<long> singular{};
  /// Whether other formulas of its size fit as well.
  bool ambiguous = false;
};

struct Verdict {
  bool believed = false;
  /// Whether the evidence is so strong that no other formula is worth looking for.
  bool decisive = false;
  /// The parameters, with a charge for each exception. The simplest formula has the least.
  double cost = 0;
  Evidence evidence{};
  std::vector<Exception> exceptions{};
};

/// The most typos that so many terms may have.
long most_typos(long terms);

/// Nothing if the formula does not fit, even with exceptions.
std::optional<Verdict> judge(const Candidate& candidate, const Terms& terms);

}  // namespace exacta::guess
