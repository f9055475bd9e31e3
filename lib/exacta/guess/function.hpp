// Values at points in, formula and evidence out: `find_formula` for a triangle, a grid or the
// states of a game. The result is confirmed exactly at every point, and is still a conjecture.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exacta/guess/formula/expression.hpp"
#include "exacta/guess/guess.hpp"

namespace exacta::guess {

inline constexpr long max_variables = 6;

/// One number for each variable.
using Point = std::vector<Rational>;

/// The value at each of some points, which may come in any order.
struct Table {
  /// Names as the language has them.
  std::vector<std::string> variables;
  std::vector<Point> points{};
  std::vector<Rational> values{};

  long size() const { return std::ssize(values); }
};

/// a(variables) = body, except at the base cases.
struct FunctionFormula {
  std::vector<std::string> variables;
  symbolic::Expression body;
  std::map<Point, Rational> base_cases{};

  /// Nothing where it has no value.
  std::optional<Rational> at(const Point& point) const;
};

/// A given value that the rule does not give.
struct PointException {
  /// Its place in the table, from 0.
  long position;
  /// Nothing where the rule has no value.
  std::optional<Rational> expected;
};

struct FunctionGuess {
  Kind kind;
  /// "a rational function of a, b and c".
  std::string summary;
  FunctionFormula structure;
  Written formula{};
  Evidence evidence{};
  std::vector<PointException> exceptions{};
  /// The conjectured values after the last.
  Table next{};
};

struct FunctionOutcome {
  std::optional<FunctionGuess> guess;
  /// Without a guess: sentences on what was searched for, and on a fit that was not believed.
  std::vector<std::string> notes{};
};

/// The simplest formula that the values give enough evidence for. Up to `extend` further values are
/// conjectured, if the points are the rows of a triangle or a grid.
/// Throws InputError for no points, a bad name or two values at one point, LimitError past
/// `max_terms` points or `max_variables`, and Cancelled if the context is cancelled.
FunctionOutcome find_function(const Table& table, long extend = 0);

/// For a guess whose n counts the points of a table in one variable, from `first` on: a definition
/// of `a` in that variable. Nothing unless the points go up in equal steps or equal ratios, or the
/// values have a formula in them.
std::optional<Written> in_own_values(const Guess& guess, long first, const Table& table);

/// One of the two is the answer.
struct EitherOutcome {
  std::optional<FunctionGuess> function;
  Outcome sequence;
};

/// For terms that also stand in a table, which may be empty. A function of several variables comes
/// before a formula in the n that counts the points, and a function of one variable after it.
EitherOutcome find_formula_or_function(const Terms& terms, const Table& table,
                                       const Options& options);

}  // namespace exacta::guess
