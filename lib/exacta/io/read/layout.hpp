// Layouts that save room on a page, undone so that each row is one point.
#pragma once

#include "exacta/io/read/records.hpp"

namespace exacta::io {

/// Before the headings are known: drops rows and columns of dots, parts cells that hold several
/// columns, and makes `k \ m` of a grid's corner that takes two lines.
void simplify_records(RawTable& table);

/// Puts blocks that stand side by side under one another, as in `n, a(n), n, a(n)`.
void stack_blocks(RawTable& table, Record& headings);

}  // namespace exacta::io
