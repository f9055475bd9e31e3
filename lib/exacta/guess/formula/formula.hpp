// A formula as something to run: base cases, and a rule for every other term.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "exacta/exact/recurrence.hpp"
#include "exacta/guess/formula/expression.hpp"
#include "exacta/guess/guess.hpp"

namespace exacta::guess {

/// What a halving recurrence may use to give a(n), where m = n // 2.
struct Feature {
  /// m^k, a(m + k) or a(n + k).
  enum class Form : std::uint8_t { power, half, near } form;
  long k;

  /// The index of the term that it reads, if it reads one.
  std::optional<long> index(long n) const;

  bool operator==(const Feature&) const = default;
};

/// n // 2 and n % 2, rounding down.
inline long half_of(long n) { return n >> 1; }
inline long parity_of(long n) { return n & 1; }

/// a(n) is a combination of features: one for even n, and one for odd n.
struct Halving {
  using Combination = std::vector<std::pair<Feature, Rational>>;
  std::array<Combination, 2> by_parity;
};

/// a(n) = parts[0](n) / parts[1](n).
struct Quotient {};

/// a(n) = parts[0](n) a(n-1) + a(n-2), as for the two halves of a convergent.
struct Continuant {};

/// a(n) is an expression in n, which may read the terms of other sequences.
struct Explicit {
  Kind kind;
  std::string summary;
  symbolic::Expression body;
  symbolic::Definitions support{};
};

struct Formula {
  /// The first index that has a value, and the first that belongs to the rule.
  long first = 0;
  long start = 0;
  /// Terms before `start`, initial values, and terms at singular indices.
  std::map<long, Rational> base_cases{};
  std::variant<Recurrence, Halving, Quotient, Continuant, Explicit> rule;
  std::vector<Formula> parts{};
};

/// The values from formula.first to `last`, or as far as the first that is undefined or that `keep`
/// refuses. Throws LimitError if together they grow too long.
std::vector<Rational> values_of(const Formula& formula, long last,
                                const std::function<bool(long n, const Rational&)>& keep = {});

/// What a homogeneous recurrence with constant coefficients gives before the formula's start, run
/// back from its initial values.
std::map<long, Rational> values_before_start(const Formula& formula);

Rational value_of(const Halving& halving, long n, const std::function<const Rational&(long n)>& a);

}  // namespace exacta::guess
