#include "exacta/compat/within_bound.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"

namespace exacta::audit {

PointCheck within_bound(PointCheck point_check, const Conjecture& conjecture,
                        const std::vector<std::string>& names) {
  if (!conjecture.bound) return point_check;
  const std::string& name = conjecture.bound->variable;
  const auto position = std::find(names.begin(), names.end(), name) - names.begin();
  if (position == std::ssize(names)) {
    throw InputError(
        fmt::format("the formula has a condition on {}, which is not a variable", name));
  }
  const lang::Value least = conjecture.bound->least;
  const std::string reason =
      fmt::format("the formula is stated for {} >= {}", name, to_string(conjecture.bound->least));
  return [=, inner = std::move(point_check)](auto point, auto moved) -> PointResult {
    if (lang::order(point[position], least) >= 0) return inner(point, moved);
    return {.outcome = PointResult::Outcome::unchecked, .reason = reason};
  };
}

}  // namespace exacta::audit
