// The terms of a sequence, from a user's file or a pasted list.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::io {

struct Sequence {
  /// The index of the first term, where the input has indices.
  std::optional<Integer> first_index;
  std::vector<Rational> terms;
  /// To show to the user: what was passed over or assumed.
  std::vector<std::string> notes;
  /// Where the terms belong to points that are not one run of integers, as in a triangle: the
  /// names of the variables, and the point of each term.
  std::vector<std::string> variables{};
  std::vector<std::vector<Rational>> points{};
};

/// The terms in the column named, or the last that holds numbers. The indices are the column `n`,
/// or else the first. Throws InputError, naming the cell, for a gap or a term that is not a
/// rational number.
Sequence read_sequence(const std::filesystem::path& file,
                       const std::optional<std::string>& column = std::nullopt);

/// The same from text, such as `1, 2, 5, 14, ...`. Messages call it `label`.
Sequence parse_sequence(std::string_view text, const std::string& label = "the list",
                        const std::optional<std::string>& column = std::nullopt);

/// The same, but it also takes a triangle, a grid, a column for each of several variables, and an
/// index that is no run of integers. `offset` is the first index where the text has none.
Sequence parse_values(std::string_view text, const std::string& label,
                      const std::optional<std::string>& column, std::optional<long> offset);

}  // namespace exacta::io
