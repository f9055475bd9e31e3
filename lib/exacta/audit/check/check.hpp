// Checks a statement at every point of its ranges, or a formula against a table in a user's file.
// Both throw InputError if there is nothing to check, as that confirms nothing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exacta/audit/check/range_check.hpp"
#include "exacta/io/read/sheet.hpp"

namespace exacta::audit {

struct Conjecture {
  lang::Source formula;
  /// Each is `name=list`.
  std::vector<lang::Source> ranges{};
  /// Points below such a bound are not checked.
  struct Bound {
    std::string variable;
    Integer least;
  };
  std::optional<Bound> bound{};
  /// Terms `a(index)` that are stated outright, and stand in for the formula against a file.
  std::map<Integer, Rational> initial_terms{};

  /// One of several formulas, or one with a condition that is no simple bound.
  struct Case {
    std::string formula;
    /// A statement of the language. Empty: always.
    std::string condition{};
    /// The condition as it was worded: `n odd`.
    std::string wording{};
  };
  /// Where there are any, each must hold wherever its condition does, and `formula` is the first.
  std::vector<Case> cases{};
  /// What the cases share, each ended by `;`.
  std::string definitions{};
  /// To show to the user: the remarks that were passed over, and what was assumed.
  std::vector<std::string> notes{};
  /// Parts of the text that claim something and cannot be checked. With any, it is not confirmed.
  std::vector<std::string> unread{};
  /// Those that were pasted as such, each written `x -> f`. Their coefficients are in the formulas.
  std::vector<std::string> generating_functions{};
};

/// A line as OEIS gives it: `a(n) = n/2 for n even, n^2 for n odd, with a(0) = 1. - _Name_, date`.
/// Text of any other shape is left as it is. Initial terms, and several formulas on one line, are
/// read only `with_terms`. Throws InputError for words that may change the claim.
Conjecture read_pasted(const std::string& text, bool with_terms);

CheckResult check_statement(const lang::Setup& setup, const Conjecture& conjecture,
                            const CheckOptions& options = {});

struct Against {
  std::vector<io::Sheet> sheets;
  /// As for io::choose_column.
  std::optional<std::string> column{};
  /// The index of the first term, where the table has only terms.
  long offset = 1;
  /// Whether a generating function may set the offset instead, by where its series starts.
  bool may_choose_offset = false;
};

/// The formula is an expression to compare with each value, or a statement about them in which
/// `a(n)` is the value at index n. The conjecture's ranges, if any, choose among the rows.
CheckResult check_against(const lang::Setup& setup, const Conjecture& conjecture, Against against,
                          const CheckOptions& options = {});

}  // namespace exacta::audit
