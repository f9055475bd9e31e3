// A sentence cut into clauses, at its commas and at words such as `for`, `if` and `with`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace exacta::audit::pasted {

struct Clause {
  /// The word that says the most among those before it: `for` in `, and for n > 2`.
  enum class Lead : std::uint8_t {
    /// The start of the sentence, or a semicolon.
    none,
    comma,
    conjunction,
    /// `then`, `hence`, `i.e.`
    consequence,
    /// A bracket that ends the clause before it, and holds words or a condition.
    bracket,
    with,
    where,
    /// `for`, `if`, `when`.
    condition,
    exception,
    otherwise
  };
  Lead lead = Lead::none;
  std::string text{};
  /// Whether `and`, or a comma, is among the words before it.
  bool after_and = false;
  bool after_comma = false;
};

/// For a part of a sentence without an outer semicolon.
std::vector<Clause> clauses_of(std::string_view text);

}  // namespace exacta::audit::pasted
