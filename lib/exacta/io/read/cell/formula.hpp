// A cell that holds a formula in symbols, as people and programs write one:
//
//   sum     = [sign] product {sign product}
//   product = power {["*"] power | "/" power}          2p, p q, pq, p^2 (1 - p)
//   power   = primary ["^" whole number]
//   primary = number | symbol | "(" sum ")"
//
// A product without a sign may not follow a divisor, as `1/2p` can be read two ways.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/lang/value.hpp"

namespace exacta::io {

/// Nothing unless all of the text is in the grammar, with at least one of these symbols and no
/// other name. Throws InputError where it can be read two ways, or divides by zero.
std::optional<lang::Value> formula_value(std::string_view text,
                                         const std::vector<std::string>& symbols);

}  // namespace exacta::io
