// Cells that are merged over several rows or columns, as LaTeX and HTML have them.
#pragma once

#include <cstdint>
#include <vector>

#include "exacta/io/read/records.hpp"

namespace exacta::io {

struct SpanningCell {
  PlainText plain;
  std::uint32_t line = 0;
  long columns = 1;
  /// Negative where it reaches upward.
  long rows = 1;
};
using SpanningRow = std::vector<SpanningCell>;

/// Whether a row has a blank cell where one from another row covers it, as in LaTeX.
enum class CoveredCells : std::uint8_t { written, left_out };

/// A merged cell is copied to each place that it covers. A line of text across the whole table is
/// passed over, and two levels of headings become one.
RawTable table_of_spans(std::vector<SpanningRow> rows, CoveredCells covered);

}  // namespace exacta::io
