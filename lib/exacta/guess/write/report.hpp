// An outcome in words.
#pragma once

#include <string>
#include <vector>

#include "exacta/guess/guess.hpp"

namespace exacta::guess {

/// The evidence, the exceptions, the singular indices and any cautions, as sentences.
std::vector<std::string> evidence_sentences(const Guess& guess, const Terms& terms);

/// Those but the first: all that should make a reader trust the formula less.
std::vector<std::string> caveat_sentences(const Guess& guess, const Terms& terms);

/// What was ruled out and how many terms a larger search needs, as sentences.
std::vector<std::string> ruled_out_sentences(const RuledOut& ruled_out, const Terms& terms);

}  // namespace exacta::guess
