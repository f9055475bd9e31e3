// The fit of a size that was asked for, to be shown although the terms are no evidence for it.
#pragma once

#include <optional>

#include "exacta/guess/judge/selection.hpp"

namespace exacta::guess {

/// A formula within the options' bounds that the terms determine and that gives them all. Any terms
/// fit an open bound, so one that predicted no term is held closer: without `order` its order is at
/// most 1, and without `degree` its coefficients are constant.
std::optional<JudgedCandidate> requested_fit(const Selection& selection, const Options& options);

}  // namespace exacta::guess
