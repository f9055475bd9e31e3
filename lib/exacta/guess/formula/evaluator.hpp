// The exact values of a sequence that definitions give, at indices of any size.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "exacta/base/cache.hpp"
#include "exacta/guess/formula/expression.hpp"

namespace exacta::guess::symbolic {

/// As deep as the language's own recursion goes.
inline constexpr std::size_t most_pending_terms = 100'000;
/// The most terms of one harmonic number or other sum.
inline constexpr long most_summands = 10'000'000;

/// The value of each variable.
using Bindings = std::vector<std::pair<std::string, Rational>>;

/// It remembers values, so a walk forward takes one step a term. It belongs to one thread.
class Evaluator {
 public:
  explicit Evaluator(Definitions definitions);
  /// For an expression without base cases, which may read the terms of `support`.
  explicit Evaluator(const Expression& body, Definitions support = {});

  /// The value of the last definition. Throws InputError where that has no rational value,
  /// DepthError if too many terms lie between n and those remembered, and LimitError for a number
  /// that is too long.
  Rational at(const Integer& n);
  /// The same, but nothing in place of an InputError.
  std::optional<Rational> value_at(long n);
  /// Likewise at a point, for an expression that reads no terms.
  std::optional<Rational> value_at(const Bindings& point);

 private:
  /// The name of a sequence, and an index.
  using Place = std::pair<char, Integer>;
  struct PlaceHash {
    std::size_t operator()(const Place& place) const;
  };
  class Arithmetic;
  /// A sum over an index as far as `to`, from which the next value is a few steps away.
  struct PartialSum {
    long to;
    Rational value;
  };

  const Definition& definition_of(char name) const;
  /// A base case, a remembered value, or null.
  const Rational* known(const Place& place);
  /// A term that the expression reads at n, and that is not known yet.
  std::optional<Place> first_unknown(const Expression& expression, const Integer& n);

  Definitions definitions_;
  /// False for a closed form, whose values are not worth remembering.
  bool reads_terms_ = false;
  Cache<Place, Rational, PlaceHash> values_;
  /// By the address of the node.
  std::map<const void*, PartialSum> partial_sums_;
};

}  // namespace exacta::guess::symbolic
