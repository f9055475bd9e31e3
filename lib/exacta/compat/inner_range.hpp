// Adds the inner ranges to a Survey that was made without them. `survey` finds them by itself.
#pragma once

#include "exacta/audit/check/conjecture.hpp"

namespace exacta::audit {

/// Completes the survey of a statement. Throws InputError if the statement holds and was tested
/// nowhere.
void examine_inner_ranges(const lang::Setup& setup, const Conjecture& conjecture, Survey& survey);

}  // namespace exacta::audit
