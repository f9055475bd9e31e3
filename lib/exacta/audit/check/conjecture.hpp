// Checks a statement at every point of its ranges, or a formula against a table in a user's file.
// Both throw InputError if there is nothing to check, as that confirms nothing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exacta/audit/check/survey.hpp"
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
};

/// A formula as OEIS gives it: `a(n) = 2*a(n-1) + 1 for n > 0, with a(0) = 0. - _Name_, date`.
/// Text of any other shape is left as it is. Initial terms are read only `with_terms`.
Conjecture read_pasted(const std::string& text, bool with_terms);

Survey check_statement(const lang::Setup& setup, const Conjecture& conjecture,
                       const SurveyOptions& options = {});

struct Against {
  std::vector<io::Sheet> sheets;
  /// As for io::choose_column.
  std::optional<std::string> column{};
  /// The index of the first term, where the table has only terms.
  long offset = 1;
};

/// The formula is an expression to compare with each value, or a statement about them in which
/// `a(n)` is the value at index n. The conjecture's ranges, if any, choose among the rows.
Survey check_against(const lang::Setup& setup, const Conjecture& conjecture, Against against,
                     const SurveyOptions& options = {});

}  // namespace exacta::audit
