// Quasi-polynomials that hold only after a long irregular start. The Grundy values of Kayles are
// one: they have period 12 from n = 71, and 14 earlier values break it.
#pragma once

#include <optional>

#include "exacta/guess/judge/selection.hpp"

namespace exacta::guess {

/// The quasi-polynomial that the terms end in, with the terms before it as base cases, if there is
/// evidence that it has set in for good and it explains the terms better than the selection's best.
std::optional<JudgedCandidate> by_late_start(const Selection& selection);

}  // namespace exacta::guess
