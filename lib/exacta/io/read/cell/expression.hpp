// The exact expressions that a cell may hold, in standard spelling:
//
//   sum     = [sign] product {sign product}
//   product = power {times power} [slash power {"*" power}]      times may be left out: 2√3
//   power   = primary ["!" | "^" exponent]
//   primary = whole number | "pi" | "(" sum ")" | "√" primary | "sqrt(" sum ")"
//
// A mixed number, `1 1/2`, or a repeating decimal is a whole cell and no part of a sum.
#pragma once

#include <optional>

#include "exacta/io/read/cell/numeral.hpp"
#include "exacta/io/read/sheet.hpp"
#include "exacta/lang/value.hpp"

namespace exacta::io {

/// A rational or a real, without the `%` applied. Nothing unless all of the text is in the grammar
/// and has one meaning: `10-12` may be a range, `(5)` an accountant's -5, and `2·5` a decimal.
std::optional<lang::Value> expression_value(const NumberParts& parts, DecimalMark mark);

}  // namespace exacta::io
