// What a column holds, to tell the values from the indices and the remarks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exacta/io/read/sheet.hpp"

namespace exacta::io {

/// Whether at least half of the cells that are not blank look like numbers or lists of them, so
/// that a few misprints change nothing.
bool holds_numbers(const Sheet& sheet, std::size_t column);
/// The same for `true`, `no`, `1` and the like.
bool holds_truths(const Sheet& sheet, std::size_t column);

/// Whether one of the first cells is a formula in these symbols.
bool holds_formulas(const Sheet& sheet, std::size_t column,
                    const std::vector<std::string>& symbols);

/// Whether the heading is one such as `Remarks`, `Source` or `Found by`.
bool heads_remarks(std::string_view heading);

/// The column headed `n`, or else `index`.
std::optional<std::size_t> headed_index(const Sheet& sheet);

enum class ValueKind : std::uint8_t { number, truth, text };

/// The likeliest of these columns to hold values of that kind. Remarks and years
/// come last. Among equals it is the last. There must be at least one.
std::size_t likeliest_values(const Sheet& sheet, const std::vector<std::size_t>& columns,
                             ValueKind kind);

/// Says which column was read, and how to choose another.
std::string values_note(const Sheet& sheet, std::size_t column);

}  // namespace exacta::io
