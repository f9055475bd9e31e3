// Terms from the language, and the language's reading of what guess writes.
#pragma once

#include <string>

#include "exacta/guess/guess.hpp"

namespace exacta::test {

/// a(first), ... for the definitions of a(n) in `formula`.
guess::Terms terms_of(const std::string& formula, long first, long count);

/// The first terms only.
guess::Terms prefix(const guess::Terms& terms, long count);

/// The guess from the given terms. If there is one, this checks that its tree, its text as the
/// language reads it, and its conjectured terms are all those of `truth`, and that its evidence
/// accounts for every term.
std::optional<guess::Guess> checked_guess(const guess::Terms& given, const guess::Terms& truth,
                                          guess::Options options = {});

}  // namespace exacta::test
