// The order of the search: simplest kinds first, whole terms before terms with typos.
#pragma once

#include <optional>

#include "exacta/guess/judge/selection.hpp"

namespace exacta::guess {

/// Whether the options confine the search to linear recurrences within bounds.
inline bool is_directed(const Options& options) { return options.order || options.degree; }

struct SearchResult {
  /// The formula to give, if one is believed.
  std::optional<JudgedCandidate> found;
  /// Complete only if none is.
  RuledOut ruled_out;
};

/// Offers the candidates of every family that the options allow to the selection.
SearchResult search(Selection& selection, const Options& options);

}  // namespace exacta::guess
