// OEIS's ways to write a function of x, as the language writes them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace exacta::audit::pasted {

/// Rewrites `e^x`, `arctan`, `[1 - x]`, `x^2(1 + x)`, and endless sums and products.
std::string in_series_notation(std::string_view formula, std::string_view variable);

/// Where each outer term ends: at a `+` or `-` that is no sign, and at the end of the text.
std::vector<std::size_t> term_ends(std::string_view formula);

}  // namespace exacta::audit::pasted
