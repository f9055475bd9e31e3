// Adds the inner ranges to a CheckResult that was made without them. `check_points` finds them.
#pragma once

#include "exacta/audit/check/check.hpp"

namespace exacta::audit {

/// Completes the result for a statement. Throws InputError if the statement holds and was tested
/// nowhere.
void examine_inner_ranges(const lang::Setup& setup, const Conjecture& conjecture,
                          CheckResult& check);

}  // namespace exacta::audit
