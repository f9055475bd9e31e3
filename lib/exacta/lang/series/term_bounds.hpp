// Proves, from the text of a function k -> term, that all its terms from some k on start at a high
// power of the series' variable. No number of computed terms could show that.
#pragma once

#include <optional>

#include "exacta/lang/series/series.hpp"

namespace exacta::lang {

/// What holds of a function's value for every whole k from some point on.
struct TermBounds {
  /// The value is O(t^low).
  double low = 0;
  /// The value minus 1 is O(t^low_beside_one).
  double low_beside_one = 0;
};

/// For every k >= first. Nothing if the function's text has a form that gives no bound.
std::optional<TermBounds> bound_terms(const Function& term, long first);

}  // namespace exacta::lang
