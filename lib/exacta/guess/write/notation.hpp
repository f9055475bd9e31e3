// Trees, spelt in exacta's language, PARI/GP and LaTeX.
#pragma once

#include <vector>

#include "exacta/guess/formula/expression.hpp"
#include "exacta/guess/function.hpp"
#include "exacta/guess/write/typeset.hpp"

namespace exacta::guess {

typeset::Spelling spelt(const symbolic::Expression& expression);
std::vector<typeset::Definition> spelt(const symbolic::Definitions& definitions);
/// a(n, k) = ..., after its base cases.
Written written(const FunctionFormula& formula);

}  // namespace exacta::guess
