#include "exacta/io/read/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// Titles may push the headings this far down.
constexpr std::size_t deepest_heading = 6;

bool is_void(const Cell& cell) { return cell.text.find_first_not_of("-+=_") == cell.text.npos; }
bool is_dots(const Cell& cell) { return is_ellipsis(cell.text); }
bool is_number(const Cell& cell) { return looks_numeric(cell.text); }

void erase_column(std::vector<Record>& records, std::size_t column) {
  for (Record& record : records) {
    if (column < record.size()) record.erase(record.begin() + static_cast<long>(column));
  }
}

/// Dots stand for rows that are left out. Only a table with indices can spare those.
void drop_ellipses(RawTable& table) {
  std::vector<Record>& records = table.records;
  const auto is_wide = [](const Record& record) { return record.size() > 1; };
  if (std::ranges::none_of(records, is_wide)) return;
  const auto holds_dots = [&](std::size_t j) {
    return std::ranges::all_of(records, [&](const Record& record) {
      return j >= record.size() || record[j].text.empty() || is_dots(record[j]);
    });
  };
  for (std::size_t i = 0; i < std::min(records.size(), deepest_heading); ++i) {
    const std::size_t j = std::ranges::find_if(records[i], is_dots) - records[i].begin();
    if (j >= 2 && j < records[i].size() && holds_dots(j)) erase_column(records, j);
  }
  std::erase_if(records, [&](const Record& record) {
    const bool only_dots =
        std::ranges::any_of(record, is_dots) && std::ranges::all_of(record, [](const Cell& cell) {
          return cell.text.empty() || is_dots(cell);
        });
    if (only_dots) table.notes.push_back(passed_over(record[0].line, "..."));
    return only_dots;
  });
}

/// A bar may part only the corner from the rest, `n\k | 0 1 2`, or only the blocks, `n a | n a`.
void split_spaced_cells(RawTable& table) {
  const auto holds_columns = [](const Record& top) {
    if (top.size() < 2 || !contains(top[1].text, " ")) return false;
    if (top.size() == 2 && grid_variables(top)) {
      return std::ranges::all_of(split_fields({top[1].text, 0}, ' '), is_number);
    }
    return split_fields({top[0].text, 0}, ' ').size() > 1 && !is_number(top[0]) &&
           replace_all(top[0].text, " ", "") == replace_all(top[1].text, " ", "");
  };
  if (table.records.size() < 2 || !holds_columns(table.records[0])) return;
  const bool is_grid = grid_variables(table.records[0]).has_value();
  for (Record& record : table.records) {
    Record parted;
    for (const Cell& cell : record) {
      if (is_grid && parted.empty()) {
        parted.push_back(cell);
        continue;
      }
      for (const Cell& field : split_fields({cell.text, cell.line}, ' '))
        add_cell(parted, field.text, cell.line);
    }
    record = std::move(parted);
  }
}

/// The one word that the cells hold, each of them or some. Empty if there is none, or several.
std::string lone_name(std::span<const Cell> cells) {
  std::string name;
  for (const Cell& cell : cells) {
    if (is_void(cell)) continue;
    const std::string word(trim(replace_all(cell.text, "\\", "")));
    if (word.empty()) continue;
    if (is_number(cell) || contains(word, " ") || (!name.empty() && word != name)) return {};
    name = word;
  }
  return name;
}

bool are_column_indices(std::span<const Cell> cells) {
  while (!cells.empty() && cells.back().text.empty()) cells = cells.first(cells.size() - 1);
  return cells.size() > 1 && std::ranges::all_of(cells, is_number);
}

/// The name in `k = 2`, which is then taken off. Empty for other text.
std::string take_index_name(std::string& text) {
  const std::size_t sign = text.find('=');
  if (sign == text.npos || !looks_numeric(trim(text.substr(sign + 1)))) return {};
  std::string name(trim(text.substr(0, sign)));
  text = std::string(trim(text.substr(sign + 1)));
  return name;
}

/// A grid may name its variables beside the first indices, `k = 1` across and `n = 1` down.
void name_corner(std::vector<Record>& records) {
  if (records.size() < 2 || records[0].size() < 3 || !is_void(records[0][0])) return;
  std::string first_column = records[0][1].text;
  std::string first_row = records[1][0].text;
  const std::string across = take_index_name(first_column);
  const std::string down = take_index_name(first_row);
  if (across.empty() || down.empty() || across == down) return;
  const auto drop_name = [](Cell& cell, const std::string& name) {
    if (std::string text = cell.text; take_index_name(text) == name) cell.text = text;
  };
  for (Cell& cell : records[0]) drop_name(cell, across);
  for (Record& record : records) drop_name(record[0], down);
  records[0][0].text = down + " \\ " + across;
}

/// A name may stand at the side of all the rows, in a column of its own.
void move_side_name(std::vector<Record>& records, std::size_t top) {
  const Record& indices = records[top + 1];
  if (indices.size() < 4 || !is_void(indices[0]) || !is_void(indices[1]) ||
      !are_column_indices(std::span(indices).subspan(2))) {
    return;
  }
  Record side;
  for (std::size_t i = top + 2; i < records.size(); ++i) side.push_back(records[i].at(0));
  const std::string name = lone_name(side);
  if (name.empty() || lone_name(records[top]).empty()) return;
  erase_column(records, 0);
  records[top + 1][0].text = name;
}

/// The columns' variable stands over their indices, or beside them with the rows' variable below.
bool join_corner_at(RawTable& table, std::size_t top) {
  std::vector<Record>& records = table.records;
  move_side_name(records, top);
  const std::span<const Cell> upper(records[top]);
  const std::span<const Cell> lower(records[top + 1]);
  if (upper.empty() || lower.empty() || records[top + 2].empty() || !is_number(records[top + 2][0]))
    return false;
  const bool indices_first = are_column_indices(upper.subspan(1));
  std::string down = lone_name(lower.first(1));
  std::string across;
  if (indices_first && !grid_variables(records[top]) &&
      std::ranges::all_of(lower.subspan(1), is_void)) {
    across = lone_name(upper.first(1));
  } else if (are_column_indices(lower.subspan(1)) && !grid_variables(records[top + 1])) {
    // Where spaces part the cells, only its shortness tells a name from a title.
    const bool stands_alone = table.spaced && upper.size() == 1 && upper[0].text.size() == 1;
    across = lone_name(upper.subspan(stands_alone ? 0 : 1));
    if (!stands_alone && !is_void(upper[0])) {
      down = is_void(lower[0]) || down == upper[0].text ? lone_name(upper.first(1)) : "";
    }
  }
  if (down.empty() || across.empty() || down == across) return false;
  table.notes.push_back(fmt::format("{}: the grid is read with {} down the side and {} across",
                                    upper[0].line, clip(down, 40), clip(across, 40)));
  records.erase(records.begin() + static_cast<long>(top + (indices_first ? 1 : 0)));
  records[top][0].text = down + " \\ " + across;
  return true;
}

/// Whether the first columns of the blocks, without headings, count on from one to the next: down
/// each block, or along each row.
bool is_one_index(const std::vector<Record>& records, std::size_t block) {
  const std::size_t blocks = records[0].size() / block;
  const auto counts_on = [&](bool down) {
    std::optional<Integer> next;
    for (std::size_t k = 0; k < blocks * records.size(); ++k) {
      const Record& row = records[down ? k % records.size() : k / blocks];
      const std::string& text = row[block * (down ? k / records.size() : k % blocks)].text;
      if (text.empty()) continue;
      Integer index;
      if (index.set_str(text, 10) != 0 || index != next.value_or(index)) return false;
      next = index + 1;
    }
    return true;
  };
  return records.size() > 1 && !records[0][block].text.empty() &&
         (counts_on(true) || counts_on(false));
}

/// The width of a block, or 0 if there is only one.
std::size_t block_width(const std::vector<Record>& records, const Record& headings) {
  const std::size_t width = headings.size();
  const bool headed = !std::ranges::all_of(headings, &std::string::empty, &Cell::text);
  for (std::size_t block = 2; 2 * block <= width; ++block) {
    if (width % block != 0) continue;
    const auto shifted = std::span(headings).subspan(block);
    const bool repeats = std::ranges::equal(shifted, std::span(headings).first(shifted.size()), {},
                                            &Cell::text, &Cell::text);
    if (headed ? repeats && headings[0].text != headings[1].text
               : block <= 3 && is_one_index(records, block)) {
      return block;
    }
  }
  return 0;
}

}  // namespace

void simplify_records(RawTable& table) {
  std::erase_if(table.records, [](const Record& record) { return record.empty(); });
  drop_ellipses(table);
  split_spaced_cells(table);
  name_corner(table.records);
  const std::size_t tops = table.headed ? 1 : deepest_heading;
  for (std::size_t top = 0; top < tops && top + 2 < table.records.size(); ++top) {
    if (is_number(table.records[top][0]) || join_corner_at(table, top)) break;
  }
}

void stack_blocks(RawTable& table, Record& headings) {
  const std::size_t block = block_width(table.records, headings);
  if (block == 0) return;
  table.notes.push_back(fmt::format("{}: the table has {} blocks, which are read one after another",
                                    table.records[0][0].line, headings.size() / block));
  std::vector<Record> stacked;
  for (std::size_t start = 0; start < headings.size(); start += block) {
    for (const Record& record : table.records) {
      const auto cells = std::span(record).subspan(start, block);
      if (!std::ranges::all_of(cells, &std::string::empty, &Cell::text))
        stacked.emplace_back(cells.begin(), cells.end());
    }
  }
  table.records = std::move(stacked);
  headings.resize(block);
}

}  // namespace exacta::io
