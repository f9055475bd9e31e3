// The ranges that gave a guess its terms, continued without end.
#pragma once

#include <string>
#include <vector>

#include "exacta/guess_proof/guess_proof.hpp"

namespace exacta::guess_proof {

struct EndlessRanges {
  /// As `prove` takes them.
  std::vector<std::string> ranges{};
  /// `m = 2*n`, for each of the user's variables that is given by `let` and not by a range.
  std::vector<std::string> bindings{};
  /// The user's variables that have several values, in order.
  std::vector<std::string> varying{};
  /// For a sequence, the variable that is its n. Empty if its points follow no pattern.
  std::string index{};
  /// Whether some list followed no pattern, so that all integers from its least stand in for it.
  bool is_wider = false;
};

/// Throws UndecidedError, with the reason, if the formula says nothing of further points.
EndlessRanges endless_ranges(lang::Session& session, const Guessed& guessed);

}  // namespace exacta::guess_proof
