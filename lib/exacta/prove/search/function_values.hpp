// What a recursive function may be: the closed form that the statement offers, or one that its
// first values suggest, or a lower bound.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "exacta/prove/check/checker.hpp"

namespace exacta::prove {

/// The term in the variable n that definitions of a(n) in the language give, if none is recursive.
using ReadFormula = std::function<std::optional<Term>(const std::string&)>;

class FunctionValues {
 public:
  /// The theory of `checking` must have the outlined facts of every function.
  FunctionValues(std::string name, Checking& checking);

  std::optional<Term> stated(const Problem& problem, const Lemma& lemma) const;
  std::optional<Term> guessed(const ReadFormula& read) const;
  std::optional<LowerBound> bound(bool is_strict) const;

 private:
  std::optional<Term> periodic() const;
  Term with_first_values(Term formula, const Integer& from) const;

  std::string name_;
  Checking& checking_;
  std::vector<std::string> parameters_;
  /// For a function of one argument.
  Integer first_;
  std::vector<Rational> values_;
};

}  // namespace exacta::prove
