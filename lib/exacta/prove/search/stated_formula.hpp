// What a statement itself says about a recursive function.
#pragma once

#include <optional>
#include <string>

#include "exacta/prove/check/normal_form.hpp"
#include "exacta/prove/check/reindexing.hpp"

namespace exacta::prove {

struct StatedFormula {
  /// In the function's parameters.
  Term formula;
  /// The least value of the last argument that the statement speaks of.
  std::optional<Rational> from;
};

/// From a statement f(n + c, k + d, ...) == formula, or a part of one that is joined by `and`.
std::optional<StatedFormula> stated_formula(const Problem& problem, const std::string& function,
                                            Budget& budget);

/// For a statement that calls a function only at b^e, or only at m e + r.
std::optional<Reindexing> stated_reindexing(const Problem& problem, Budget& budget);

}  // namespace exacta::prove
