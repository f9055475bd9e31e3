// Proves that the formula which `guess` found for an expression holds beyond the terms it was
// given.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exacta/guess/function.hpp"
#include "exacta/prove/prove.hpp"

namespace exacta::guess_proof {

/// What `guess` was asked, and what it found.
struct Guessed {
  /// Any definitions, and then an expression.
  std::string expression;
  /// Each is `name=list`.
  std::vector<lang::Source> ranges;
  const guess::Terms& terms;
  const guess::Table& table;
  const guess::EitherOutcome& found;
};

struct Attempt {
  prove::Result result;
  /// The written form that the verdict is on, as the JSON of `guess` names it: `formula`,
  /// `recurrence`, `closed_form` or `in_own_values`.
  std::string form = "formula";
  /// What `prove` was asked. The statement is empty if the guess says nothing that could be proved.
  std::string statement{};
  std::vector<std::string> ranges{};
  /// `m = 2*n`, for each variable that the statement itself gives a value.
  std::vector<std::string> bindings{};
};

/// Tries each written form in turn, over the ranges continued without end. Nothing if no formula
/// was found. It needs a deep stack, as a Session does.
std::optional<Attempt> prove_guessed(const lang::Setup& setup, const Guessed& guessed);

}  // namespace exacta::guess_proof
