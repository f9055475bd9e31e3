// Rows of numbers as the values of a function of two or more variables.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/io/read/sequence.hpp"

namespace exacta::io {

/// The headings that can name variables of a formula, and n, k and so on in place of the others.
std::vector<std::string> variable_names(std::vector<std::string> headings);

/// The numbers between spaces, commas and brackets. Nothing if there is anything else.
std::optional<std::vector<Rational>> numbers_in(std::string_view text);

/// Adds a variable for the place in the row, to a sequence that has one point for each row. It
/// counts from `offset`, or else from 0 if row n has n + 1 or 2n + 1 items, or else from 1.
void number_the_items(Sequence& sequence, const std::vector<std::size_t>& lengths,
                      std::optional<long> offset);
/// The same for rows whose n counts from `first`.
Sequence numbered_rows(const std::vector<std::vector<Rational>>& rows, const Rational& first,
                       std::optional<long> offset);

/// Rows that grow by the same number of items, each on a line, in brackets or before a semicolon.
/// Nothing for any other text.
std::optional<Sequence> parse_triangle(std::string_view text, std::optional<long> offset);

}  // namespace exacta::io
