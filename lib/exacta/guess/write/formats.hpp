// An outcome of `find_formula`, as `exacta guess` prints it.
#pragma once

#include <string>

#include "exacta/guess/guess.hpp"

namespace exacta::guess {

/// If there is a guess, the first line is its formula.
std::string outcome_text(const Outcome& outcome, const Terms& terms);
std::string outcome_json(const Outcome& outcome, const Terms& terms);
/// In these two, all but the mathematics is a comment.
std::string outcome_latex(const Outcome& outcome, const Terms& terms);
std::string outcome_pari(const Outcome& outcome, const Terms& terms);

}  // namespace exacta::guess
