// A guess as mathematics. All its written forms are spelt from this.
#pragma once

#include <optional>

#include "exacta/guess/formula/expression.hpp"
#include "exacta/guess/formula/formula.hpp"

namespace exacta::guess {

struct Structure {
  /// The rule and its base cases, which were confirmed on every term.
  Formula formula;
  /// The definition of a(n) with rationals alone: `closed` where that is so and reads well, and
  /// else `recursive`.
  symbolic::Definitions simplest;
  std::optional<symbolic::Definitions> recursive{};
  std::optional<symbolic::Definitions> closed{};
  /// The sum of a(n) x^n.
  std::optional<symbolic::Expression> generating_function{};
  /// Where that has no such form: a polynomial in x and A that is 0 at it.
  std::optional<symbolic::Expression> generating_equation{};
};

}  // namespace exacta::guess
