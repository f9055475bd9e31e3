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
};

/// The terms in the column named, or the last that holds numbers. The indices are the column `n`,
/// or else the first. Throws InputError, naming the cell, for a gap or a term that is not a
/// rational number.
Sequence read_sequence(const std::filesystem::path& file,
                       const std::optional<std::string>& column = std::nullopt);

/// The same from text, such as `1, 2, 5, 14, ...`. Messages call it `label`.
Sequence parse_sequence(std::string_view text, const std::string& label = "the list",
                        const std::optional<std::string>& column = std::nullopt);

}  // namespace exacta::io
