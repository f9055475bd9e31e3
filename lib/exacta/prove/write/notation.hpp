// Terms in exacta's language, in LaTeX and in PARI/GP.
#pragma once

#include <string>

#include "exacta/prove/check/term.hpp"

namespace exacta::prove {

std::string plain_text(const Term& term);
/// For math mode. It needs no package but for `\binom`.
std::string latex_math(const Term& term);
/// It needs the definitions that write/pari.cpp puts first.
std::string pari_text(const Term& term);
/// A name that PARI/GP has no use for.
std::string pari_name(const Term& named);

}  // namespace exacta::prove
