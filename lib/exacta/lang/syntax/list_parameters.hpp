// Parameters that take a list apart, as in `f([x, y]) = x + y`.
#pragma once

#include <span>

#include "exacta/lang/syntax/syntax.hpp"

namespace exacta::lang {

/// Puts a name in place of each list of names among the parameters, and returns the body inside a
/// `let` for each. A list of plain values is a base case, and stays.
Node* without_list_parameters(Unit& unit, std::span<Node*> parameters, Node* body);

}  // namespace exacta::lang
