#include "exacta/io/read/scan/spaced.hpp"

#include <algorithm>
#include <map>

#include "exacta/base/utf8.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/cell/numeral.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

bool is_row(const Record& record) { return !record.empty() && looks_numeric(record[0].text); }

bool is_operator(std::string_view text) {
  return text == "×" || text == "x" || text == "·" || text == "⋅" || text == "≈" || text == "=" ||
         text == "/" || text == "*";
}

/// Whether the field can only be the rest of the number before it.
bool continues_number(const Record& joined, std::string_view field, std::string_view next) {
  const std::string& before = joined.back().text;
  if (is_operator(before.substr(before.rfind(' ') + 1))) return true;
  if (field == "%" || (is_operator(field) && (field != "x" || next.starts_with("10")))) {
    return joined.size() > 1 && looks_numeric(before) && (field == "%" || looks_numeric(next));
  }
  return joined.size() > 1 && field.starts_with('(') && field.ends_with(')') &&
         looks_numeric(before) &&
         (contains(field, "%") || contains(field, ".") || contains(field, "/")) &&
         looks_numeric(field);
}

Record with_numbers_whole(Record fields) {
  if (fields.size() < 3 || !is_row(fields)) return fields;
  Record joined;
  for (std::size_t j = 0; j < fields.size(); ++j) {
    const std::string_view next = j + 1 < fields.size() ? fields[j + 1].text : std::string_view();
    if (j > 0 && continues_number(joined, fields[j].text, next)) {
      joined.back().text += " " + fields[j].text;
    } else {
      add_cell(joined, fields[j].text, fields[j].line);
    }
  }
  return joined;
}

/// In a row that is too wide, `1 ½` is one number.
void join_mixed_numbers(Record& record, std::size_t width) {
  for (std::size_t j = record.size(); j-- > 2 && record.size() > width;) {
    if (!all_digits(record[j - 1].text) ||
        !contains(standard_spelling(record[j].text), fraction_slash))
      continue;
    record[j - 1].text += " " + record[j].text;
    record.erase(record.begin() + static_cast<long>(j));
    for (std::size_t k = j; k < record.size(); ++k) --record[k].column;
  }
}

/// In a row that is too wide, `2 048` at the end is one number.
void join_thousands(Record& record, std::size_t width) {
  if (width < 2 || record.size() <= width) return;
  std::string number = record[width - 1].text;
  for (std::size_t j = width; j < record.size(); ++j) number += " " + record[j].text;
  if (!has_thousands(number, ' ')) return;
  record[width - 1].text = std::move(number);
  record.resize(width);
}

Record wide_fields(const Line& line) {
  std::string text = replace_all(trim(line.text), "  ", "\t");
  Record record;
  for (const std::string_view field : split(text, '\t')) {
    if (!trim(field).empty()) add_cell(record, field, line.number);
  }
  return record;
}

/// Where two spaces or more part the headings and each row alike, one space parts nothing.
bool take_wide_fields(const std::vector<Line>& lines, std::size_t heading,
                      std::vector<Record>& records) {
  const std::size_t width = wide_fields(lines[heading]).size();
  const auto differs = [&](const Record& record) {
    return is_row(record) && record.size() != records[heading].size();
  };
  if (width < 2 || std::ranges::none_of(records, differs)) return false;
  std::vector<Record> wide;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    wide.push_back(wide_fields(lines[i]));
    if (i > heading && is_row(records[i]) && wide.back().size() != width) return false;
  }
  records = std::move(wide);
  return true;
}

/// From a field's first character to past its last.
using Extent = std::pair<std::size_t, std::size_t>;

/// Empty if the fields are not written as they were read.
std::vector<Extent> extents_of(const Line& line, const Record& record) {
  std::vector<Extent> extents;
  std::size_t byte = 0;
  std::size_t character = 0;
  for (const Cell& cell : record) {
    const std::size_t at = line.text.find(cell.text, byte);
    if (at == line.text.npos || contains(line.text.substr(byte, at - byte), "\t")) return {};
    character += character_count(line.text.substr(byte, at - byte));
    extents.emplace_back(character, character + character_count(cell.text));
    byte = at + cell.text.size();
    character = extents.back().second;
  }
  return extents;
}

/// The extent of each column over the full rows. Empty unless they are lined up.
std::vector<Extent> column_extents(const std::vector<Line>& lines,
                                   const std::vector<Record>& records, std::size_t first,
                                   std::size_t width) {
  std::vector<Extent> columns(width, {SIZE_MAX, 0});
  for (std::size_t i = first; i < lines.size(); ++i) {
    if (records[i].size() != width || (i > first && !is_row(records[i]))) continue;
    const std::vector<Extent> extents = extents_of(lines[i], records[i]);
    if (extents.empty()) return {};
    for (std::size_t j = 0; j < width; ++j) {
      columns[j] = {std::min(columns[j].first, extents[j].first),
                    std::max(columns[j].second, extents[j].second)};
    }
  }
  const auto touch = [](const Extent& left, const Extent& right) {
    return left.second >= right.first;
  };
  return std::ranges::adjacent_find(columns, touch) == columns.end() ? columns
                                                                     : std::vector<Extent>();
}

/// Leaves the row as it is unless each field stands under exactly one column.
void place_under_columns(const Line& line, const std::vector<Extent>& columns, Record& record) {
  const std::vector<Extent> extents = extents_of(line, record);
  Record placed;
  for (std::size_t j = 0; j < extents.size(); ++j) {
    std::size_t column = placed.size();
    while (column < columns.size() && columns[column].second <= extents[j].first) ++column;
    if (column == columns.size() || columns[column].first >= extents[j].second ||
        (column + 1 < columns.size() && columns[column + 1].first < extents[j].second)) {
      return;
    }
    while (placed.size() < column) add_cell(placed, "", line.number);
    add_cell(placed, record[j].text, line.number);
  }
  if (!placed.empty()) record = std::move(placed);
}

}  // namespace

std::vector<Record> spaced_records(const std::vector<Line>& lines) {
  std::vector<Record> records;
  records.reserve(lines.size());
  for (const Line& line : lines) records.push_back(with_numbers_whole(split_fields(line, ' ')));
  const auto first_row =
      static_cast<std::size_t>(std::ranges::find_if(records, is_row) - records.begin());
  if (first_row == records.size()) return records;
  std::size_t top = first_row;
  while (top > 0 && lines[top - 1].text.find_first_not_of("-=+_ ") == std::string_view::npos) --top;
  const bool has_heading = top > 0 && records[top - 1].size() > 1;
  top = has_heading ? top - 1 : first_row;
  if (has_heading && take_wide_fields(lines, top, records)) return records;
  // A data frame's first column, which numbers the rows, has no heading.
  if (has_heading && lines[top].text.starts_with(' ') && records[first_row][0].text == "0" &&
      lines[first_row].text.starts_with('0') &&
      records[top].size() + 1 == records[first_row].size()) {
    records[top].insert(records[top].begin(), Cell{.line = lines[top].number});
  }
  const std::size_t width = records[top].size();
  const bool has_full_row = std::ranges::any_of(
      records, [&](const Record& record) {  // No cell of its own is written `024`.
        const bool is_padded =
            record.size() > width && record.back().text.size() == 3 && record.back().text[0] == '0';
        return (record.size() == width || is_padded) && is_row(record);
      });
  bool has_short_row = false;
  for (Record& record : records) {
    if (record.size() == width || !is_row(record)) continue;
    join_mixed_numbers(record, width);
    if (has_full_row) join_thousands(record, width);
    has_short_row = has_short_row || record.size() < width;
  }
  if (!has_short_row || width < 3) return records;
  const std::vector<Extent> columns = column_extents(lines, records, top, width);
  for (std::size_t i = first_row; i < records.size() && !columns.empty(); ++i) {
    if (records[i].size() < width && is_row(records[i]))
      place_under_columns(lines[i], columns, records[i]);
  }
  return records;
}

}  // namespace exacta::io
