// Terms in, formula and evidence out. Candidates are found modulo primes; each is then run in exact
// arithmetic over every term, and is kept only if it predicted enough terms that it was not fitted
// to. The result is still a conjecture.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::guess {

/// a(first), a(first + 1), ...
struct Terms {
  std::vector<Rational> values;
  long first = 1;

  long size() const { return std::ssize(values); }
  long last() const { return first + size() - 1; }
  const Rational& at(long n) const { return values[n - first]; }
};

inline constexpr long max_terms = 100'000;
inline constexpr long max_offset = 1'000'000'000;
inline constexpr long max_order = 2000;
inline constexpr long max_degree = 2000;
/// More terms than this before a rule starts are too many to list one by one.
inline constexpr long longest_short_start = 12;

struct Options {
  /// Either bound confines the search to linear recurrences within it, and allows lattice reduction
  /// where there are fewer equations than unknowns.
  std::optional<long> order{};
  std::optional<long> degree{};
  /// How many further terms to conjecture, up to max_terms.
  long extend = 0;
};

enum class Kind : std::uint8_t {
  polynomial,
  quasi_polynomial,
  rational,
  c_finite,
  hypergeometric,
  p_recursive,
  halving,
  continued_fraction,
  ratio,
  power,
  combination
};

/// `polynomial`, `p-recursive`, ...
std::string_view name_of(Kind kind);

/// One piece of mathematics in exacta's language, in PARI/GP and in LaTeX.
struct Written {
  std::string text;
  std::string pari;
  std::string latex;
};

/// A given term that the rule does not give.
struct Exception {
  long n;
  Rational given;
  /// Nothing where the rule has no value at n.
  std::optional<Rational> expected;
};

/// Each term is one of: fixed the formula, was predicted by it, or is an exception.
struct Evidence {
  long fixed = 0;
  long predicted = 0;
  /// Reasons to trust the formula less than those counts suggest. Each is a sentence.
  std::vector<std::string> cautions{};
};

struct Structure;

struct Guess {
  Kind kind = Kind::polynomial;
  /// The kind with its size: "a recurrence of order 2 with polynomial coefficients of degree 1".
  std::string summary;
  /// Defines a(n) with rationals alone. It gives the terms before `from` their given values.
  Written formula;
  /// Other definitions of the same a(n), where there are any.
  std::optional<Written> recurrence;
  std::optional<Written> closed_form;
  /// The sum of a(n) x^n.
  std::optional<Written> generating_function;
  /// Sentences that read the terms as parts of continued fractions.
  std::vector<std::string> continued_fractions;
  /// Of a linear recurrence; `degree` is also that of a polynomial or a quasi-polynomial.
  std::optional<long> order;
  std::optional<long> degree;
  /// The rule holds from this n on.
  long from = 0;
  Evidence evidence;
  std::vector<Exception> exceptions;
  /// Where the rule divides by zero, past its initial values. The formula has a base case for each
  /// of these that is among the terms, and no value from the first that is not.
  std::vector<Integer> singular;
  /// The conjectured terms after the last. They stop short at a singular index.
  std::vector<Rational> next;
  /// The rule, and the trees that the forms above are spelt from: see formula/structure.hpp.
  std::shared_ptr<const Structure> structure{};
  /// A polynomial in x and A that is 0 where A is the generating function, if that is algebraic of
  /// a degree above 2.
  std::optional<Written> generating_equation{};
  /// Where n counts the values of a variable: the same as a function of those. See function.hpp.
  std::optional<Written> in_own_values{};
};

/// No homogeneous recurrence of this order, with polynomial coefficients up to this degree, fits
/// every term.
struct Exclusion {
  long order;
  long degree;
  /// How many terms a recurrence of the next degree needs, spare ones included.
  long terms_needed;
};

struct RuledOut {
  /// No formula of this size or less fits every term. -1: none was ruled out.
  long polynomial_degree = -1;
  long constant_order = -1;
  /// Order 0 stands for rational functions.
  std::vector<Exclusion> recurrences{};
  /// The fewest terms that would let a larger size be tried.
  std::optional<long> terms_needed{};
  /// Sentences on formulas that fit but were not believed, and on limits that the search met.
  std::vector<std::string> notes{};
};

struct Outcome {
  std::optional<Guess> guess;
  /// Filled in when there is no guess.
  RuledOut ruled_out;
  /// Without a guess, where the options bound the search: a formula within those bounds that gives
  /// every term, but that the terms are not enough evidence for.
  std::optional<Guess> fit{};
};

/// The simplest formula that the terms give enough evidence for.
/// Throws InputError for no terms, LimitError past the limits above, and Cancelled if the context
/// is cancelled (see base/context.hpp).
Outcome find_formula(const Terms& terms, const Options& options = {});

/// The same, but if there is no formula it throws NoAnswerError, which says what was ruled out.
Guess require_formula(const Terms& terms);

}  // namespace exacta::guess
