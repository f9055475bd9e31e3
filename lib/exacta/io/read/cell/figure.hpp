// What a cell says. Each function throws InputError, giving the cause, for a cell that could be
// read two ways or that a spreadsheet has spoilt (1.23E+15, 5-Sep). Prepend `cell_place` to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/io/read/sheet.hpp"
#include "exacta/lang/value.hpp"

namespace exacta::io {

struct Figure {
  enum class Kind : std::uint8_t { exact, decimal, infinity, truth, list, text, real, formula };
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
  /// The value of Kind::real, such as `2^(3/2)`, or of Kind::formula, such as `1 - p`.
  lang::Value real{};
  /// What else the cell gives for the same number: `12.5%` in `1/8 (12.5%)`.
  std::vector<Figure> other_forms{};
  /// In a list such as `1, 2, ..., 9`: how many items stand before the ellipsis, which is no item.
  std::optional<std::size_t> ellipsis{};
};

/// The cell as whatever it looks like. Several items need brackets, or a comma and a space.
/// The forms of a number must agree.
Figure read_figure(const Cell& cell);
/// The same, where a formula in these symbols may stand for any number.
Figure read_figure(const Cell& cell, const std::vector<std::string>& symbols);

/// The cell as the type of `model`, item by item: `12 / 245` is text if the model is a string, and
/// `1` a list of one if it is a list. A cell that cannot be of that type is Kind::text.
Figure read_figure_like(const Cell& cell, const lang::Value& model);
/// The same, where a formula may use these symbols as well as the model's.
Figure read_figure_like(const Cell& cell, const lang::Value& model,
                        std::vector<std::string> symbols);

/// The cell as a number, whose forms must agree, or else as Kind::text.
Figure read_number(const Cell& cell);

/// `true`, `yes`, `1`, `T`, `Y` or a tick, and their opposites. Nothing for other text.
std::optional<bool> truth_word(std::string_view text);

/// The figure's text with that of its other forms: `1/8 (12.5%)`.
std::string written(const Figure& figure);

/// Says that the text was not read as a number, and why if that can be told.
std::string unread_number(std::string_view text);

/// Whether a decimal is the number correctly rounded, or cut where the decimal says so. Throws
/// UndecidedError for a real that cannot be told from the edge of the last digit.
bool is_decimal_for(const Figure& decimal, const lang::Value& number);

/// The figure as a value of the language, with a decimal taken as exact.
lang::Value value_of(const Figure& figure);

}  // namespace exacta::io
