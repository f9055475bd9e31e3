// Numbers as people and spreadsheets write them.
#pragma once

#include <optional>
#include <string_view>

#include "exacta/io/read/cell/figure.hpp"

namespace exacta::io {

/// The number that all of the text spells, perhaps in several forms and in any notation of
/// markup.hpp; nothing for other text. Throws InputError where the mark is unknown and matters, and
/// for a number that a spreadsheet has rounded.
std::optional<Figure> parse_number(std::string_view text, DecimalMark mark);

/// The decimal mark that a number shows by itself, as `0,5` and `1,234,567` do.
DecimalMark mark_shown(std::string_view text);

/// Whether it is a number that means two things by the two marks, as `4.626` does.
bool hangs_on_mark(std::string_view text);

/// Whether it is digits in threes, such as `-1,234,567`, with perhaps a decimal point after them.
bool has_thousands(std::string_view text, char separator);

/// `5-Sep`, `May 9`, and with `in_digits` also `05/09/2024` and `2024-05-09`.
bool is_date(std::string_view text, bool in_digits = true);

/// `...`, `…` or `⋮`.
bool is_ellipsis(std::string_view text);

/// Whether the text has the look of a value and not of a heading. Never throws.
bool looks_numeric(std::string_view text);

/// The same, or `true` or `false`.
bool looks_like_value(std::string_view text);

}  // namespace exacta::io
