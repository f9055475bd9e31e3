// An outcome in words.
#pragma once

#include <string>
#include <vector>

#include "exacta/guess/function.hpp"
#include "exacta/guess/guess.hpp"

namespace exacta::guess {

/// The evidence, the exceptions, the singular indices and any cautions, as sentences.
std::vector<std::string> evidence_sentences(const Guess& guess, const Terms& terms);

/// Those but the first: all that should make a reader trust the formula less.
std::vector<std::string> caveat_sentences(const Guess& guess, const Terms& terms);

/// The evidence, the exceptions and any cautions of a function, as sentences.
std::vector<std::string> evidence_sentences(const FunctionGuess& guess, const Table& table);
/// `n`, `n and k`, `a, b and c`.
std::string variables_phrase(const std::vector<std::string>& variables);

/// What was ruled out and how many terms a larger search needs, as sentences.
std::vector<std::string> ruled_out_sentences(const RuledOut& ruled_out, const Terms& terms);

}  // namespace exacta::guess
