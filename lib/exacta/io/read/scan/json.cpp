// An array of objects, or one object a line. It is scanned here because a JSON library would round
// long numbers and forget their lines.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

class JsonScanner {
 public:
  explicit JsonScanner(std::string_view text) : rest_(text) {}

  bool starts_table() {
    while (take("//") || take("```")) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    in_array_ = take("[");
    JsonScanner ahead = *this;
    return ahead.take("{") && ahead.take("\"") && contains(ahead.rest_, ":");
  }

  RawTable table() {
    RawTable table{.records = {Record{}}, .headed = true};
    try {
      for (; take("{"); take(",")) object(table);
      const bool closed = take("]");
      take("```");
      if (!trim(rest_).empty()) fail("a row in braces");
      if (in_array_ && !closed) {
        table.notes.push_back(fmt::format("{}: the table stops before its closing bracket", line_));
      }
    } catch (const InputError& error) {
      table.fault = error.what();
    }
    return table;
  }

 private:
  [[noreturn]] void fail(std::string_view wanted) const {
    throw InputError(fmt::format("{}: the JSON needs {} where it {}", line_, wanted,
                                 rest_.empty() ? "ends" : "has " + excerpt(rest_)));
  }

  bool take(std::string_view token) {
    while (!rest_.empty() && contains(" \t\n", rest_.substr(0, 1))) {
      line_ += rest_[0] == '\n' ? 1 : 0;
      rest_.remove_prefix(1);
    }
    return take_prefix(rest_, token);
  }

  void expect(std::string_view token) {
    if (!take(token)) fail(token);
  }

  void object(RawTable& table) {
    constexpr std::size_t most_keys = 1000;
    Record record;
    do {
      expect("\"");
      const std::string key = string();
      const auto [entry, is_new] = columns_.try_emplace(key, columns_.size());
      if (columns_.size() > most_keys) fail("fewer different keys");
      if (is_new) add_cell(table.records.front(), key, line_);
      expect(":");
      while (record.size() <= entry->second) add_cell(record, "", line_);
      if (!record[entry->second].text.empty()) fail("each key once");
      record[entry->second].text = trim(value(0));
    } while (take(","));
    expect("}");
    table.records.push_back(std::move(record));
  }

  /// As a cell's text. Inside a list, a string that is no number keeps its quotes.
  std::string value(int depth) {
    if (take("\"")) {
      std::string text = string();
      const bool number = text.find_first_not_of("0123456789-/.eo") == std::string::npos;
      if (depth == 0 || (number && !text.empty())) return text;
      return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
    }
    if (depth < 200 && take("[")) {
      std::vector<std::string> items;
      for (; !take("]"); take(",")) items.push_back(value(depth + 1));
      return "[" + join(items, ", ") + "]";
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n,[]{}"));
    if (word.empty()) fail("a number, a string or a list");
    rest_.remove_prefix(word.size());
    return word == "null" ? "" : std::string(word);
  }

  char32_t code_unit() {
    unsigned unit = 0;
    const char* end = rest_.data() + std::min<std::size_t>(rest_.size(), 4);
    if (std::from_chars(rest_.data(), end, unit, 16).ptr - rest_.data() != 4)
      fail("four hex digits");
    rest_.remove_prefix(4);
    return unit;
  }

  /// After its opening quote.
  std::string string() {
    std::string text;
    while (!take_prefix(rest_, "\"")) {
      if (take_prefix(rest_, "\\u")) {
        char32_t c = code_unit();
        if (c >> 10U == 0x36 && take_prefix(rest_, "\\u")) {
          c = 0x10000 + ((c & 0x3FFU) << 10U) + (code_unit() & 0x3FFU);
        }
        append_character(text, c);
        continue;
      }
      const bool escape = take_prefix(rest_, "\\");
      if (rest_.empty() || rest_[0] == '\n') fail("a closing quote");
      text += escape && is_letter(rest_[0]) ? ' ' : rest_[0];
      rest_.remove_prefix(1);
    }
    return text;
  }

  std::string_view rest_;
  std::uint32_t line_ = 1;
  bool in_array_ = false;
  std::map<std::string, std::size_t> columns_;
};

}  // namespace

std::optional<RawTable> scan_json(std::string_view text) {
  JsonScanner scanner(text);
  if (!scanner.starts_table()) return std::nullopt;
  RawTable table = scanner.table();
  // One object whose keys are indices, `{"1": 1, "2": 4}`, is a table on its side.
  if (table.records.size() != 2 || !std::ranges::all_of(table.records[0], all_digits, &Cell::text))
    return table;
  std::vector<Record> rows(table.records[1].size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const Record& record : table.records) add_cell(rows[i], record[i].text, record[i].line);
  }
  return RawTable{.records = std::move(rows), .notes = table.notes, .fault = table.fault};
}

}  // namespace exacta::io
