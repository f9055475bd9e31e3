// A formula's kind, size and written forms.
#pragma once

#include "exacta/guess/formula/formula.hpp"
#include "exacta/guess/guess.hpp"

namespace exacta::guess {

/// Everything about a simplified formula that does not depend on the evidence for it.
Guess described(const Formula& formula);
/// Its kind and size alone, which take no search for other forms.
std::string summary_of(const Formula& formula);

}  // namespace exacta::guess
