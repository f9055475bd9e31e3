// Definitions such as `g(n+1) = 3*g(n) + 1`, whose arguments are shifted.
#pragma once

#include "exacta/lang/syntax/syntax.hpp"

namespace exacta::lang {

/// Rewrites `g(n+1) = body` as `g(m) = let n = m - 1 in body`. The parameter m is named `n+1`,
/// which no expression can spell, and its node's `value` is the shift.
/// Throws InputError where one name has two shifts, as in `T(n, n+1)`.
Definition without_shifts(Unit& unit, Definition definition);

}  // namespace exacta::lang
