// One term a line after its index: `a(6) = 36`, `a[6] = 36` or `6: 36`.
#include <algorithm>

#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

std::optional<Record> labelled_term(const Line& line) {
  std::string_view text = trim(line.text);
  const std::size_t letters = std::ranges::find_if_not(text, is_letter) - text.begin();
  text.remove_prefix(letters);
  if (letters > 0 && !take_prefix(text, "(") && !take_prefix(text, "[")) return std::nullopt;
  const std::string sign = take_prefix(text, "-") ? "-" : "";
  const std::string_view digits = take_digits(text);
  if (letters > 0 && !take_prefix(text, ")") && !take_prefix(text, "]")) return std::nullopt;
  text = trim(text);
  if (digits.empty() || !take_prefix(text, letters > 0 ? "=" : ": ") || contains(text, "=")) {
    return std::nullopt;
  }
  if (!take_suffix(text, ",")) take_suffix(text, ";");
  Record record;
  add_cell(record, sign + std::string(digits), line.number);
  add_cell(record, text, line.number);
  return record;
}

}  // namespace

std::optional<RawTable> scan_labelled_terms(const std::vector<Line>& lines) {
  RawTable table;
  auto line = lines.begin();
  for (; line != lines.end() && !labelled_term(*line); ++line) {
    if (is_digit(trim(line->text)[0])) return std::nullopt;
    table.notes.push_back(passed_over(line->number, line->text));
  }
  if (lines.end() - line < 2) return std::nullopt;
  for (; line != lines.end(); ++line) {
    std::optional<Record> record = labelled_term(*line);
    if (!record && table.records.size() < 2) return std::nullopt;
    if (record) {
      table.records.push_back(*std::move(record));
    } else {
      table.notes.push_back(passed_over(line->number, line->text));
    }
  }
  return table;
}

}  // namespace exacta::io
