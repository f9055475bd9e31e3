// A rational function as a person would write it, in text that the language and PARI/GP read back.
#pragma once

#include <cstddef>
#include <string>

#include "exacta/exact/symbolic/rational_function.hpp"

namespace exacta {

/// `p^2*(3 - 2*p)/(1 - p)^3`. The numerator and the denominator are each factored where that is
/// shorter and they are small enough. Terms rise in degree, unless they would start with a minus.
std::string to_string(const RationalFunction& f);

/// The same for LaTeX's math mode: `\frac{p^{2} (3 - 2 p)}{(1 - p)^{3}}`.
std::string to_latex(const RationalFunction& f);

/// `to_string` for a short formula, and otherwise its symbols and size. It is quick on huge ones.
std::string abbreviate(const RationalFunction& f, std::size_t width);

}  // namespace exacta
