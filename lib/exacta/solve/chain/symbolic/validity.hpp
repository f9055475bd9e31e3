// Says where an answer with symbols is valid: where all the chances are positive.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "exacta/exact/symbolic/rational_function.hpp"

namespace exacta::solve {

/// `the answer holds where every chance is positive: 0 < p < 1`. Nothing if all are positive
/// numbers.
std::optional<std::string> validity_note(std::span<const RationalFunction> chances);

/// The same for a choice between two outcomes, one of which has this chance.
std::optional<std::string> validity_note(const RationalFunction& chance);

}  // namespace exacta::solve
