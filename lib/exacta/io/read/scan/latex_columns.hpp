// What a tabular's preamble sets into its cells. `r@{.}l` makes one number of two cells, and
// `>{$-}r<{$}` puts a sign before each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "exacta/io/read/scan/spans.hpp"

namespace exacta::io {

struct LatexColumn {
  /// As plain text.
  std::string before{};
  std::string after{};
  /// What stands between it and the next column, in place of a space.
  std::string joint{};
};

std::vector<LatexColumn> latex_columns(std::string_view preamble);

/// Adds that text to each cell that holds a digit, and makes one cell of those that a joint binds.
void apply_columns(const std::vector<LatexColumn>& columns, SpanningRow& row);

}  // namespace exacta::io
