// A range inside a statement, as in `all([f(n) > 0 for n in 1..30])`, gets the same care as one
// beside it: it is named in the evidence, it may not be empty, and it has a counterexample.
#pragma once

#include "exacta/audit/check/conjecture.hpp"

namespace exacta::audit {

/// Completes the survey of a statement. Throws InputError if the statement holds and one of its
/// own ranges is empty at every point.
void examine_inner_ranges(const lang::Setup& setup, const Conjecture& conjecture, Survey& survey);

}  // namespace exacta::audit
