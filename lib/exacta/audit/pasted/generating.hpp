// OEIS's generating functions, as statements of the language about their coefficients.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace exacta::audit::pasted {

/// Whether the sentence starts with `G.f.`, `E.g.f.`, `Expansion of` or the like.
bool names_generating_function(std::string_view sentence);

/// `a(n) = n; g.f.: x/(1-x)^2` is two sentences.
std::vector<std::string_view> parted_at_generating_functions(std::string_view sentence);

/// For such a sentence: `E.g.f.: exp(2*z) for n > 0` becomes `a(n) = n!*coefficient(z -> exp(2*z),
/// n) for n > 0`. Throws InputError, with the cause, for one that cannot be checked.
std::string as_coefficients(std::string_view sentence);

/// Rewrites each `[x^n] f` as `coefficient(x -> f, n)`. Throws InputError where it is not clear how
/// far f goes.
std::string with_coefficients(std::string_view sentence);

/// The functions, each written `x -> f`, that `as_coefficients` has put in a formula.
std::vector<std::string> functions_expanded_in(std::string_view formula);

}  // namespace exacta::audit::pasted
