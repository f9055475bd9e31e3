// Where each row of a table of two variables stands in a grid.
#pragma once

#include <cstddef>
#include <vector>

#include "exacta/io/write/table.hpp"

namespace exacta::io {

inline constexpr std::size_t max_grid_cells = 5'000'000;

struct GridLayout {
  lang::List down;
  lang::List across;
  /// The table's row at each crossing, or null.
  std::vector<std::vector<const lang::List*>> cells;
};

/// Throws InputError unless the table has two variables.
GridLayout lay_out_grid(const Table& table);

}  // namespace exacta::io
