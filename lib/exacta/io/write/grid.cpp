#include "exacta/io/write/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::io {
namespace {

struct GridSide {
  lang::List keys;
  std::unordered_map<lang::Value, std::size_t, lang::ValueHash> position;
};

/// Keys stand in the order of their first use, or sorted if no run of rows has them falling: so
/// the columns of `n=m..9` are in order even when m counts down.
GridSide side_of(const Table& table, std::size_t column) {
  GridSide side;
  bool rising = true;
  const lang::List* previous = nullptr;
  for (const lang::List& row : table.rows) {
    if (side.position.emplace(row[column], 0).second) side.keys.push_back(row[column]);
    const bool same_run = previous != nullptr && (column == 0 || (*previous)[0] == row[0]);
    rising = rising && row[column].is_rational() &&
             (!same_run || lang::order((*previous)[column], row[column]) <= 0);
    previous = &row;
  }
  if (rising) {
    std::sort(side.keys.begin(), side.keys.end(),
              [](const lang::Value& a, const lang::Value& b) { return lang::order(a, b) < 0; });
  }
  for (std::size_t i = 0; i < side.keys.size(); ++i) side.position[side.keys[i]] = i;
  return side;
}

}  // namespace

GridLayout lay_out_grid(const Table& table) {
  if (table.keys != 2) {
    throw InputError(fmt::format("a grid needs two ranges, down and across, not {}", table.keys));
  }
  GridSide down = side_of(table, 0);
  GridSide across = side_of(table, 1);
  if (down.keys.size() * across.keys.size() > max_grid_cells) {
    throw LimitError(fmt::format("a grid of {} by {} is past the limit of {} cells",
                                 down.keys.size(), across.keys.size(), max_grid_cells));
  }
  GridLayout layout{std::move(down.keys), std::move(across.keys), {}};
  layout.cells.assign(layout.down.size(), std::vector<const lang::List*>(layout.across.size()));
  for (const lang::List& row : table.rows) {
    layout.cells[down.position.at(row[0])][across.position.at(row[1])] = &row;
  }
  return layout;
}

Table as_grid(const Table& table) {
  const GridLayout layout = lay_out_grid(table);
  if (table.headings.size() != 3) {
    throw InputError(fmt::format("a grid shows one expression, not {}", table.headings.size() - 2));
  }
  Table grid{{table.headings[0] + " \\ " + table.headings[1]}, 1};
  for (const lang::Value& key : layout.across) grid.headings.push_back(lang::to_text(key));
  const lang::Value blank{std::string()};
  for (std::size_t i = 0; i < layout.down.size(); ++i) {
    lang::List& row = grid.rows.emplace_back(lang::List{layout.down[i]});
    for (const lang::List* cell : layout.cells[i]) row.push_back(cell ? (*cell)[2] : blank);
  }
  return grid;
}

}  // namespace exacta::io
