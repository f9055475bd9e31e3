#include "exacta/io/read/scan/spans.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr long widest_span = 1000;
/// A few merged cells could otherwise fill the memory with their copies.
constexpr std::size_t most_copied_bytes = std::size_t{256} << 20U;

/// The cell that covers each place, or null.
using Cover = std::vector<std::vector<const SpanningCell*>>;

bool is_written(const SpanningCell* cell) { return cell != nullptr && !cell->plain.text.empty(); }

Cover cover_of(const std::vector<SpanningRow>& rows, CoveredCells covered) {
  Cover cover(rows.size());
  std::size_t copied = 0;
  for (long i = 0; i < std::ssize(rows); ++i) {
    std::size_t column = 0;
    for (const SpanningCell& cell : rows[i]) {
      while (covered == CoveredCells::left_out && column < cover[i].size() &&
             cover[i][column] != nullptr) {
        ++column;
      }
      const std::size_t end = column + std::clamp(cell.columns, 1L, widest_span);
      const long top = cell.rows < 0 ? std::max(i + cell.rows + 1, 0L) : i;
      const long bottom = std::min(i + std::max(cell.rows, 1L), std::ssize(rows));
      for (long row = top; row < bottom; ++row) {
        const std::size_t copies = std::max(end - column, end - std::min(end, cover[row].size()));
        copied += (copies - (row == i ? 1 : 0)) * (sizeof(Cell) + cell.plain.text.size());
        if (copied > most_copied_bytes) throw LimitError("merged cells may fill up to 256 MiB");
        cover[row].resize(std::max(cover[row].size(), end));
        // A row's own cell wins over one that reaches into it.
        for (std::size_t j = column; j < end; ++j) {
          if (!is_written(cover[row][j]) || (row == i && is_written(&cell))) cover[row][j] = &cell;
        }
      }
      column = end;
    }
  }
  return cover;
}

bool holds_number(const Record& record) {
  return std::ranges::any_of(record, looks_numeric, &Cell::text);
}

/// Under `Chance`, over two columns, stand `exact` and `decimal`. The upper heading is kept where
/// the lower is blank, or is not the only one of its name.
void join_heading_levels(Record upper, Record& lower) {
  const Record own = lower;
  upper.resize(lower.size());
  for (std::size_t j = 0; j < lower.size(); ++j) {
    std::string& text = lower[j].text;
    const bool is_shared = std::ranges::count(own, text, &Cell::text) > 1 && text != own[0].text;
    if (text.empty() || (is_shared && text != upper[j].text))
      text = trim(fmt::format("{} {}", upper[j].text, text));
  }
}

}  // namespace

RawTable table_of_spans(std::vector<SpanningRow> rows, CoveredCells covered) {
  const Cover cover = cover_of(rows, covered);
  std::size_t width = 0;
  for (const auto& places : cover) width = std::max(width, places.size());
  RawTable table;
  bool top_spans = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].empty() || std::ranges::none_of(cover[i], is_written)) continue;
    const SpanningCell& first = rows[i][0];
    if (width > 1 && first.columns >= static_cast<long>(width) &&
        !looks_numeric(first.plain.text)) {
      table.notes.push_back(passed_over(first.line, first.plain.text));
      continue;
    }
    Record record;
    for (const SpanningCell* cell : cover[i]) {
      const bool is_own = cell != nullptr && cell->rows == 1;
      add_cell(record, cell != nullptr ? cell->plain.text : "", is_own ? cell->line : first.line);
    }
    for (const SpanningCell& cell : rows[i]) {
      if (cell.plain.had_footnote) table.notes.push_back(footnote_passed_over(cell.line));
      if (table.records.empty()) top_spans = top_spans || cell.columns > 1 || cell.rows > 1;
    }
    if (table.records.size() == 1 && std::exchange(top_spans, false) &&
        record.size() <= widest_span && !holds_number(table.records[0]) && !holds_number(record)) {
      join_heading_levels(std::move(table.records[0]), record);
      table.records.clear();
    }
    table.records.push_back(std::move(record));
  }
  return table;
}

}  // namespace exacta::io
