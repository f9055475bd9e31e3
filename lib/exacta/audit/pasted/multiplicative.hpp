// `Multiplicative with a(2^e) = 1, a(p^e) = e + 1 for p > 2`, as one formula for a(n).
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace exacta::audit::pasted {

/// Nothing unless the sentence has that form. A prime that no case covers makes the formula an
/// error.
std::optional<std::string> multiplicative_formula(std::string_view sentence);

}  // namespace exacta::audit::pasted
