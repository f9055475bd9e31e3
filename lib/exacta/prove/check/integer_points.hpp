// The integer points that satisfy linear inequalities. isl answers each question exactly.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::prove {

struct LinearForm {
  std::map<std::string, Integer> weights{};
  Integer constant = 0;
};

struct Minimum {
  bool is_empty = false;
  /// Nothing if the form falls without bound, or there is no point.
  std::optional<Integer> value{};
};

/// Over the integer points at which no constraint is negative. Throws LimitError if it takes too
/// many steps. Constraints with very long numbers are left out, so the value may be too low.
Minimum least_value(const LinearForm& form, const std::vector<LinearForm>& constraints);

}  // namespace exacta::prove
