// Columns that only spaces part, as in a b-file or a table copied from a PDF.
#pragma once

#include <vector>

#include "exacta/io/read/records.hpp"

namespace exacta::io {

/// One record a line. A number such as `1 ½`, `3 × 10^5` or `1/8 (12.5%)` stays one cell. Where the
/// columns are lined up, a short row gets its blank cells where it has its gaps.
std::vector<Record> spaced_records(const std::vector<Line>& lines);

}  // namespace exacta::io
