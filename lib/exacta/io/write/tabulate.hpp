// Evaluates columns of expressions over ranges, on all cores and in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "exacta/io/write/table.hpp"
#include "exacta/lang/session.hpp"

namespace exacta::io {

struct TableRequest {
  /// Each is `expression` or `heading: expression`.
  std::vector<lang::Source> columns;
  /// Each is `name=list`, as for lang::Sweep.
  std::vector<lang::Source> ranges;
};

/// The most rows that `tabulate` holds.
inline constexpr std::size_t max_held_rows = 5'000'000;
/// Throws LimitError for more.
void require_held_rows(std::uint64_t count);

/// The whole table. Throws InputError if it has no rows. An Error in a row names its point, and
/// is that of the first row that fails.
Table tabulate(const lang::Setup& setup, const TableRequest& request);

}  // namespace exacta::io
