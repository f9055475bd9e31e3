// Markdown's pipe tables, and their kin with `+---+` rules, anywhere in a text.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

bool is_rule(std::string_view line) {
  return line.find_first_not_of("|+-=: \t") == line.npos && line.find_first_of("|+") != line.npos &&
         line.find_first_of("-=") != line.npos;
}

bool unwrap(std::string_view& text, std::string_view mark) {
  if (text.size() <= 2 * mark.size() || !text.starts_with(mark) || !text.ends_with(mark)) {
    return false;
  }
  text = trim(text.substr(mark.size(), text.size() - 2 * mark.size()));
  return true;
}

std::string markdown_plain(std::string_view text) {
  text = trim(text);
  if (all_digits(text)) return std::string(text);
  while (unwrap(text, "*") || unwrap(text, "_")) continue;
  if (unwrap(text, "``") || unwrap(text, "`")) return replace_all(text, "\\|", "|");
  if (text.size() > 2 && text.starts_with('$') && text.ends_with('$')) return latex_plain(text);
  std::string out;
  while (!text.empty()) {
    if (take_prefix(text, "&nbsp;") || take_prefix(text, "&thinsp;") || take_prefix(text, "<br>")) {
      out += ' ';
    } else if (take_prefix(text, "&minus;")) {
      out += '-';
    } else if (take_prefix(text, "&infin;")) {
      out += "∞";
    } else if (!take_prefix(text, "**")) {
      const bool escape = text.size() > 1 && text[0] == '\\' && text[1] > ' ' && text[1] <= '~' &&
                          !is_alphanumeric(text[1]);
      out += text[escape ? 1 : 0];
      text.remove_prefix(escape ? 2 : 1);
    }
  }
  return out;
}

Record pipe_cells(const Line& line) {
  std::string_view text = line.text;
  take_prefix(text, "|");
  Record record;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] != '|') continue;
    add_cell(record, markdown_plain(text.substr(start, i - start)), line.number);
    start = i + 1;
  }
  if (start < text.size()) add_cell(record, markdown_plain(text.substr(start)), line.number);
  return record;
}

class PipeScanner {
 public:
  explicit PipeScanner(std::string_view text)
      : lines_(filled_lines(text)), last_line_ended_(text.ends_with('\n')) {
    for (Line& line : lines_) {
      line.text = trim(line.text);
      if (line.text.starts_with("> |")) line.text.remove_prefix(2);
    }
  }

  std::vector<RawTable> tables() && {
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Line& line = lines_[i];
      if (is_rule(line.text)) continue;
      if (!contains(line.text, "|") || contains(line.text, "\\begin{")) {
        open_ = false;
      } else {
        add_line(i);
      }
    }
    std::erase_if(tables_, [](const RawTable& table) { return table.records.size() < 2; });
    return std::move(tables_);
  }

 private:
  void add_line(std::size_t i) {
    const Line& line = lines_[i];
    Record record = pipe_cells(line);
    const bool ruled = i + 1 < lines_.size() && is_rule(lines_[i + 1].text);
    const bool bordered = line.text.starts_with('|');
    const bool adjacent = open_ && lines_[i - 1].number + 1 == line.number;
    const bool fits = !tables_.empty() && record.size() == tables_.back().records[0].size();
    const bool numeric = !record.empty() && looks_numeric(record[0].text);
    const bool heads = ruled && !(adjacent && (numeric || lines_[i + 1].text[0] == '+'));
    const bool goes_on = open_ ? fits || (bordered == bordered_ && (adjacent || numeric))
                               : fits && bordered && (tables_.back().headed || numeric);
    if (!heads && goes_on) {
      if (!open_)
        tables_.back().notes.push_back(fmt::format("{}: the table goes on here", line.number));
    } else if ((heads || bordered) && !record.empty()) {
      tables_.push_back({.headed = ruled});
      bordered_ = bordered;
      closed_ = line.text.ends_with('|');
    } else {
      open_ = false;
      return;
    }
    open_ = true;
    tables_.back().records.push_back(std::move(record));
    if (i + 1 == lines_.size() && !last_line_ended_ && closed_ && !line.text.ends_with('|')) {
      tables_.back().fault = fmt::format("{}: the last row is cut short", line.number);
    }
  }

  std::vector<Line> lines_;
  bool last_line_ended_;
  std::vector<RawTable> tables_;
  /// Whether the last line belonged to a table, and whether its first line began and ended in `|`.
  bool open_ = false;
  bool bordered_ = false;
  bool closed_ = false;
};

}  // namespace

std::vector<RawTable> scan_pipe_tables(std::string_view text) {
  return contains(text, "|") ? PipeScanner(text).tables() : std::vector<RawTable>{};
}

}  // namespace exacta::io
