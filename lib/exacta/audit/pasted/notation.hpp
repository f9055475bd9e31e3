// OEIS's older and looser ways to write a formula, as the language writes them.
#pragma once

#include <string>
#include <string_view>

namespace exacta::audit::pasted {

/// Rewrites `sum(k=0, n, x)`, `sum{k=0..n, x}`, `Sum(x, k=0..n)`, `Sum_{k=0}^{n}`, `2^{n}` and
/// `|x|`. Text that is already in the language stays as it is.
std::string in_our_notation(std::string_view formula);

/// A sum's term ends at the next `+` or `-`. Where later terms use its variable, which means
/// nothing outside, they get brackets: `Sum_{k=1..n} k + 1/k` becomes `Sum_{k=1..n} (k + 1/k)`.
std::string with_summands_whole(std::string formula);

/// Throws InputError for `+-x` and `[n/2]`, which the language would not read as OEIS means them.
void refuse_loose_signs(std::string_view formula);

}  // namespace exacta::audit::pasted
