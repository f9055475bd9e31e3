// What a row tells of `--digits`, for a table that has no stamp to say.
//
// With one place or more, every row that rounding changes shows a decimal. With none, a rounded
// value looks like any integer, and only a row that keeps a fraction proves its table exact.
#pragma once

#include <cstddef>
#include <string_view>

#include "exacta/lang/value.hpp"

namespace exacta::io {

/// Whether a line, in any format, has a number such as `0.25` or `1e-30`.
bool shows_decimal(std::string_view line);

/// Whether a line, in any format, has a number such as `1/4`.
bool shows_fraction(std::string_view line);

/// Whether a value after the row's first `keys` is, or holds, a fraction or a real.
bool rounding_would_show(const lang::List& row, std::size_t keys);

}  // namespace exacta::io
