// The two sides of an equation as the user wrote them, for the words of a refutation.
#pragma once

#include <optional>
#include <string>

#include "exacta/lang/source.hpp"

namespace exacta::audit {

struct EquationText {
  std::string left;
  /// Empty where the right side is a value written out, such as `0`, `"Team A"` or `[1, 2]`.
  std::string right;
};

/// The equation that is false whenever the statement is, if it is the last thing to be tried:
/// `a == b`, `c or a == b`, `let x = 1 in a == b`.
std::optional<EquationText> closing_equation(const lang::Source& statement);

}  // namespace exacta::audit
