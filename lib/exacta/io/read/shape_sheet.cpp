// From records to a rectangle of cells under headings.
#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/column_kind.hpp"
#include "exacta/io/read/layout.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

std::size_t filled_width(const Record& record) {
  std::size_t width = record.size();
  while (width > 0 && record[width - 1].text.empty()) --width;
  return width;
}

/// Pads short rows. A row that is too long is a fault, as its cells may have shifted.
void make_rectangle(RawTable& table, Record& headings) {
  constexpr std::size_t most_cells = 50'000'000;
  const std::size_t width = headings.empty() ? table.records[0].size() : headings.size();
  if (width * table.records.size() > most_cells) {
    throw LimitError(fmt::format("a table may have at most {} cells", most_cells));
  }
  for (Record& record : table.records) {
    if (filled_width(record) > width && table.fault.empty()) {
      table.fault = fmt::format(
          "{}: this row has {} cells, but the {} has {}; a cell that holds a separator, as 1,234 "
          "and lists do, needs double quotes",
          record[0].line, filled_width(record), headings.empty() ? "first" : "header", width);
    }
    while (record.size() < width) add_cell(record, "", record[0].line);
    record.resize(width);
  }
  headings.resize(width);
}

void drop_blank_columns(std::vector<Record>& records, Record& headings) {
  std::vector<bool> used(headings.size());
  const auto mark = [&](const Record& record) {
    for (std::size_t j = 0; j < record.size(); ++j) used[j] = used[j] || !record[j].text.empty();
  };
  mark(headings);
  std::ranges::for_each(records, mark);
  if (std::count(used.begin(), used.end(), false) == 0) return;
  const auto drop = [&](Record& record) {
    Record kept;
    for (std::size_t j = 0; j < record.size(); ++j) {
      if (used[j]) kept.push_back(std::move(record[j]));
    }
    record = std::move(kept);
  };
  drop(headings);
  std::ranges::for_each(records, drop);
}

void unfold_grid(RawTable& table, Record& headings,
                 const std::pair<std::string, std::string>& names) {
  std::vector<Record> rows;
  std::size_t blanks = 0;
  for (const Record& record : table.records) {
    for (std::size_t j = 1; j < record.size(); ++j) {
      if (is_total(headings[j].text)) continue;
      if (record[j].text.empty() || is_ellipsis(record[j].text)) {
        ++blanks;
      } else {
        rows.push_back({record[0], headings[j], record[j]});
      }
    }
  }
  if (is_total(headings.back().text))
    table.notes.push_back(fmt::format("{}: passed over the column of totals", headings[0].line));
  if (blanks > 0) {
    table.notes.push_back(
        fmt::format("{}: the grid has {}", headings[0].line, counted(blanks, "blank cell")));
  }
  table.records = std::move(rows);
  headings = {Cell{names.first}, Cell{names.second}, Cell{names.first + " \\ " + names.second}};
}

void turn_upright(RawTable& table, Record& headings) {
  table.notes.push_back(
      fmt::format("{}: the table runs across, so each row is read as a column", headings[0].line));
  std::vector<Record> turned(headings.size());
  for (std::size_t j = 0; j < headings.size(); ++j) {
    turned[j].push_back(headings[j]);
    for (const Record& record : table.records) turned[j].push_back(record[j]);
  }
  headings = turned[0];
  table.records.assign(turned.begin() + 1, turned.end());
}

/// Which marks the numbers of a column, or of a table, show.
struct MarksShown {
  bool point = false;
  bool comma = false;

  void add(DecimalMark mark) {
    point = point || mark == DecimalMark::point;
    comma = comma || mark == DecimalMark::comma;
  }
  bool any() const { return point || comma; }
  DecimalMark mark() const {
    return point == comma ? DecimalMark::unknown : point ? DecimalMark::point : DecimalMark::comma;
  }
};

/// A column goes by its own numbers, then by the table's, and last by what is usual in the syntax.
void settle_marks(RawTable& table, const Record& headings) {
  const std::size_t width = headings.size();
  std::vector<bool> remarks;
  for (const Cell& heading : headings) remarks.push_back(heads_remarks(heading.text));
  std::vector<MarksShown> columns(width);
  MarksShown all;
  for (const Record& record : table.records) {
    for (std::size_t j = 0; j < width; ++j) {
      const DecimalMark mark = mark_shown(record[j].text);
      columns[j].add(mark);
      if (!remarks[j]) all.add(mark);
    }
  }
  bool assumed = false;
  for (Record& record : table.records) {
    for (std::size_t j = 0; j < width; ++j) {
      Cell& cell = record[j];
      cell.mark = columns[j].any() ? columns[j].mark() : all.any() ? all.mark() : table.usual_mark;
      if (assumed || all.any() || cell.mark != DecimalMark::point) continue;
      assumed = contains(cell.text, ",") && hangs_on_mark(cell.text);
      if (!assumed) continue;
      table.notes.push_back(fmt::format("{}: the comma in {} is read as a thousands separator",
                                        cell.line, excerpt(cell.text)));
    }
  }
}

/// In two columns without headings, which is a b-file.
void note_gaps(RawTable& table) {
  std::optional<Integer> previous;
  for (const Record& record : table.records) {
    Integer index;
    if (index.set_str(record[0].text, 10) != 0) return;
    if (previous && index != *previous + 1) {
      table.notes.push_back(fmt::format("{}: {}", record[0].line, index_gap(*previous, index)));
    }
    previous = std::move(index);
  }
}

/// The first few, each with the file's name.
std::vector<std::string> placed_notes(const std::vector<std::string>& notes,
                                      const std::string& file) {
  constexpr std::size_t most = 10;
  std::vector<std::string> placed;
  for (std::size_t i = 0; i < std::min(notes.size(), most); ++i)
    placed.push_back(file + ":" + notes[i]);
  if (notes.size() > most)
    placed.push_back(fmt::format("{}: and {} more such notes", file, notes.size() - most));
  return placed;
}

}  // namespace

std::string index_gap(const Integer& before, const Integer& after) {
  const std::string jump =
      fmt::format("the index goes from {} to {}", to_string(before), to_string(after));
  if (after <= before)
    return after == before ? "the index " + to_string(after) + " is repeated" : jump;
  const std::string first = to_string(Integer(before + 1));
  if (after == before + 2) return fmt::format("a gap: {}, so {} is missing", jump, first);
  return fmt::format("a gap: {}, so {} to {} are missing", jump, first,
                     to_string(Integer(after - 1)));
}

std::optional<Sheet> shape_sheet(RawTable table, const std::string& file) {
  if (!table.listed) simplify_records(table);
  Record headings = table.listed ? Record{} : take_headings(table);
  if (table.records.empty()) {
    if (table.fault.empty()) return std::nullopt;
    throw InputError(file + ":" + table.fault);
  }
  const bool headed = !headings.empty();
  make_rectangle(table, headings);
  Sheet sheet{file};
  for (const Cell& heading : headings) sheet.labels.push_back(heading.text);
  if (!table.listed) drop_blank_columns(table.records, headings);
  if (headings.empty()) throw InputError(file + ":" + table.fault);
  const auto is_across = [&](const Record& record) { return runs_across(headings, record); };
  if (const auto names = grid_variables(headings)) {
    unfold_grid(table, headings, *names);
  } else if (std::ranges::all_of(table.records, is_across)) {
    turn_upright(table, headings);
  } else if (headed && !table.headed && is_digit(headings[0].text[0])) {
    table.notes.push_back(
        fmt::format("{}: {} is read as a heading", headings[0].line, excerpt(headings[0].text)));
  }
  if (table.records.empty()) return std::nullopt;
  const bool is_b_file = !headed && headings.size() == 2;
  stack_blocks(table, headings);
  if (is_b_file) note_gaps(table);
  if (!table.name.empty() && !headed) headings.back().text = table.name;
  settle_marks(table, headings);
  for (Cell& heading : headings) sheet.headings.push_back(std::move(heading.text));
  sheet.rows = std::move(table.records);
  sheet.notes = placed_notes(table.notes, file);
  if (!table.fault.empty()) sheet.fault = file + ":" + table.fault;
  if (table.listed) sheet.labels.clear();
  return sheet;
}

}  // namespace exacta::io
