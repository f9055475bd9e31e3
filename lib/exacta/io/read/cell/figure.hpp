// What a cell says. Each function throws InputError, giving the cause, for a cell that could be
// read two ways or that a spreadsheet has spoilt (1.23E+15, 5-Sep). Prepend `cell_place` to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exacta/io/read/sheet.hpp"
#include "exacta/lang/value.hpp"

namespace exacta::io {

struct Figure {
  enum class Kind : std::uint8_t { exact, decimal, infinity, truth, list, text };
  Kind kind = Kind::text;
  /// As it was written.
  std::string text{};
  /// The number, with any `%` applied; the sign of an infinity; 1 or 0 for a truth value.
  Rational value{};
  /// A decimal's last digit is worth 10^-places: 4 for `6.78%`, 437 for `5.08e-435`.
  long places = 0;
  /// Whether a decimal ends in `+`, `...` or `…`, and so is cut and not rounded.
  bool truncated = false;
  std::vector<Figure> items{};
};

/// The cell as whatever it looks like. Several items need brackets, or a comma and a space.
Figure read_figure(const Cell& cell);

/// The cell as the type of `model`, item by item: `12 / 245` is text if the model is a string, and
/// `1` a list of one if it is a list. A cell that cannot be of that type is Kind::text.
Figure read_figure_like(const Cell& cell, const lang::Value& model);

/// The figure as a value of the language, with a decimal taken as exact.
lang::Value value_of(const Figure& figure);

}  // namespace exacta::io
