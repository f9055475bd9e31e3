// An outcome of `find_formula`, as `exacta guess` prints it.
#pragma once

#include <cstdint>
#include <string>

#include "exacta/guess/function.hpp"
#include "exacta/guess/guess.hpp"
#include "exacta/io/write/json.hpp"

namespace exacta::guess {

/// If there is a guess, the first line is its formula.
std::string outcome_text(const Outcome& outcome, const Terms& terms);
std::string outcome_json(const Outcome& outcome, const Terms& terms);
/// In these two, all but the mathematics is a comment.
std::string outcome_latex(const Outcome& outcome, const Terms& terms);
std::string outcome_pari(const Outcome& outcome, const Terms& terms);

// The same for a function of a table's variables.
std::string function_text(const FunctionGuess& found, const Table& table);
/// It has the fields of a sequence too, where n counts the points from `offset` on.
std::string function_json(const FunctionGuess& found, const Table& table, long offset);
std::string function_latex(const FunctionGuess& found, const Table& table);
std::string function_pari(const FunctionGuess& found, const Table& table);

/// What the words call a formula. Where the verdict of a proof is to follow, it is only a guess.
enum class Billing : std::uint8_t { conjecture, guess };

std::string outcome_text(const Outcome& outcome, const Terms& terms, Billing billing);
std::string outcome_latex(const Outcome& outcome, const Terms& terms, Billing billing);
std::string outcome_pari(const Outcome& outcome, const Terms& terms, Billing billing);
std::string function_text(const FunctionGuess& found, const Table& table, Billing billing);
std::string function_latex(const FunctionGuess& found, const Table& table, Billing billing);
std::string function_pari(const FunctionGuess& found, const Table& table, Billing billing);

/// The objects that `outcome_json` and `function_json` write.
io::Json outcome_object(const Outcome& outcome, const Terms& terms);
io::Json function_object(const FunctionGuess& found, const Table& table, long offset);

}  // namespace exacta::guess
