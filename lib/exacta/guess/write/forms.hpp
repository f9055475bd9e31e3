// The definitions by which a formula is best shown to a reader, and the name of its kind.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exacta/guess/formula/expression.hpp"
#include "exacta/guess/formula/formula.hpp"
#include "exacta/guess/guess.hpp"

namespace exacta::guess::symbolic {

/// The ways to define one sequence, and what kind it is.
struct Forms {
  Kind kind;
  std::string summary;
  /// The definitions that the others use.
  Definitions support{};
  std::optional<Definition> recursive{};
  std::optional<Definition> closed{};
  /// Whether `closed` can stand as the formula: it is exact, and takes no product over k.
  bool closed_is_plain = true;
  std::optional<long> degree{};

  Definitions with(const Definition& last) const {
    Definitions all = support;
    all.push_back(last);
    return all;
  }
  Definitions simplest() const {
    return with(closed && closed_is_plain ? *closed : recursive.value());
  }
};

/// The forms of a simplified formula, whose sequence is to have this name.
Forms forms_of(const Formula& formula, char name);

/// The length of its text, where a binomial, a harmonic number and their like count as short.
long length_to_read(const Expression& expression);
/// The same with the base cases.
long length_to_read(const Definitions& definitions);
/// Of equal expressions, the first that is shortest.
std::optional<Expression> shortest_to_read(const std::vector<Expression>& expressions);

/// The b(n) of a(n) = b(n) a(n-1) + a(n-2), if the formula is that and b is a polynomial.
std::optional<Polynomial> polynomial_quotient(const Formula& formula);

}  // namespace exacta::guess::symbolic
