// Conditions in OEIS's words, as statements of the language.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "exacta/audit/check/check.hpp"

namespace exacta::audit::pasted {

/// A name that stands for an expression: `k` for `(n - 1)/2`.
struct Abbreviation {
  std::string name;
  std::string meaning;
};

struct Condition {
  std::string statement;
  /// `n = 2k + 1` says that n is odd, and what k is.
  std::optional<Abbreviation> introduces{};
};

/// Reads `n > 1`, `n even`, `odd n > 1`, `n == 1 or 2 (mod 3)`, `3|n`, `n = 1..5` and the like.
std::optional<Condition> read_condition(std::string_view text);

/// `n > 1` or `n >= 2`.
std::optional<Conjecture::Bound> lower_bound_in(std::string_view statement);

/// `x == y (mod m)` or `x ≡ y mod m` as a statement of the language. With `is_condition`, the
/// brackets may be left out after any relation, and several residues may be listed.
std::optional<std::string> read_congruence(std::string_view text, bool is_condition);

}  // namespace exacta::audit::pasted
