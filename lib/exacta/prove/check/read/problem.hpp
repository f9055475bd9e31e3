// A user's statement and its ranges, as the language parsed them, in the terms of proofs.
#pragma once

#include <string>
#include <vector>

#include "exacta/lang/session.hpp"
#include "exacta/prove/check/goal.hpp"

namespace exacta::lang {
struct Node;
}  // namespace exacta::lang

namespace exacta::prove {

struct Range {
  std::string name;
  /// Compiled with the names of the ranges before it.
  lang::Formula values;
};

struct Problem {
  Goal goal;
  Theory theory;
  /// The claim of each is the end of a range, over the ranges before it.
  std::vector<Goal> range_ends{};
  /// Each clause of the user's definitions that the statement reaches, as an equation to show.
  std::vector<Term> definitions{};
};

/// Throws UndecidedError, which names the place, for anything that proofs do not cover.
Problem read_problem(const lang::Formula& statement, const std::vector<Range>& ranges);

/// 1 or -1 if the end of a range is written `oo` or `-oo`, and otherwise 0.
int infinite_sign(const lang::Node& end);

}  // namespace exacta::prove
