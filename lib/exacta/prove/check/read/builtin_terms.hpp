// What the language's functions mean, in the few terms that proofs reason about.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exacta/prove/check/term.hpp"

namespace exacta::prove {

/// Whether `builtin_term` knows the name, or its spelling on OEIS.
bool has_builtin_term(const std::string& name);

/// A built-in at numbers, or one of the operators `%`, `//` and `!!`. Nothing for
/// arguments that proofs do not cover.
std::optional<Term> builtin_term(const std::string& name, const std::vector<Term>& arguments);

/// floor(log(x, base)), or its ceiling.
std::optional<Term> rounded_logarithm(const Term& x, const Term& base, bool rounds_up);

/// The term, which the language takes only where it is an integer.
Term if_whole(const Term& x);

}  // namespace exacta::prove
