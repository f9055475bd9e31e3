#include "exacta/io/read/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/read/scan/web_page.hpp"
#include "exacta/io/resume/stamp.hpp"
#include "exacta/io/store/files.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

std::vector<RawTable> scan_tables(std::string_view text, const std::string& file) try {
  return is_web_page(text) ? scan_web_page(text) : scan_document(text);
} catch (LimitError& error) {
  error.prepend(file + ": ");
  throw;
}

/// An unfinished table's whole lines, with its first line left blank.
std::string_view finished_part(std::string_view text, const std::string& file) {
  text.remove_prefix(partial_mark.size());
  if (const std::string_view version = take_digits(text); version != partial_format) {
    throw InputError(
        fmt::format("{} is an unfinished table in format {}, which this version of "
                    "exacta cannot read",
                    file, version));
  }
  text.remove_prefix(std::min(text.find('\n'), text.size()));
  std::size_t end = 0;
  for (std::size_t next = 0; (next = text.find('\n', end)) != text.npos; end = next + 1) {
    if (!is_whole_line(text.substr(end, next + 1 - end))) break;
  }
  return text.substr(0, end);
}

}  // namespace

std::vector<Line> filled_lines(std::string_view text) {
  std::vector<Line> lines;
  std::uint32_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (!trim(line).empty()) lines.push_back({line, number});
  }
  return lines;
}

void add_cell(Record& record, std::string_view text, std::uint32_t line) {
  record.push_back({std::string(trim(text)), line, static_cast<std::uint32_t>(record.size() + 1)});
}

std::string passed_over(std::uint32_t line, std::string_view text) {
  return fmt::format("{}: passed over {}, which is not a row of values", line, excerpt(trim(text)));
}

std::string footnote_passed_over(std::uint32_t line) {
  return fmt::format("{}: passed over a reference to a footnote", line);
}

std::vector<Sheet> parse_sheets(std::string_view text, const std::string& file) {
  constexpr long most_lines = 20'000'000;
  if (std::ranges::count(text, '\n') > most_lines) {
    throw LimitError(fmt::format("{} is past the limit of {} lines", file, most_lines));
  }
  const bool partial = text.starts_with(partial_mark);
  std::vector<Sheet> sheets;
  for (RawTable& table : scan_tables(partial ? finished_part(text, file) : text, file)) {
    if (partial) table.notes = {"1: the table is unfinished, and only its whole rows are read"};
    if (auto sheet = shape_sheet(std::move(table), file)) sheets.push_back(*std::move(sheet));
  }
  if (sheets.empty()) {
    throw InputError(file + (trim(text).empty() ? " is empty" : " holds no rows of values"));
  }
  return sheets;
}

std::vector<Sheet> read_sheets(const std::filesystem::path& file) {
  return parse_sheets(read_text(file), file_label(file));
}

std::string cell_place(const Sheet& sheet, const Cell& cell) {
  const std::size_t column = cell.column - 1;
  const bool named = column < sheet.labels.size() && !sheet.labels[column].empty();
  return fmt::format("{}:{}, {} {}", sheet.file, cell.line,
                     sheet.labels.empty() ? "term" : "column",
                     named ? clip(sheet.labels[column], 40) : std::to_string(cell.column));
}

}  // namespace exacta::io
