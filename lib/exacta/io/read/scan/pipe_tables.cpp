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

/// Also tells whether a cell had a footnote.
Record pipe_cells(const Line& line, bool& had_footnote) {
  std::string_view text = line.text;
  take_prefix(text, "|");
  Record record;
  const auto add = [&](std::string_view cell) {
    const PlainText plain = from_markdown(cell);
    had_footnote = had_footnote || plain.had_footnote;
    add_cell(record, plain.text, line.number);
  };
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] != '|') continue;
    add(text.substr(start, i - start));
    start = i + 1;
  }
  if (start < text.size()) add(text.substr(start));
  return record;
}

/// The second line of a grid's corner: a name, and after it only bars and rules.
bool is_lower_corner(std::string_view line) {
  take_prefix(line, "|");
  const std::size_t bar = line.find('|');
  return bar != line.npos && std::ranges::any_of(line.substr(0, bar), is_letter) &&
         line.find_first_not_of("|+-=: \t", bar) == line.npos;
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
        if (open_ && is_digit(line.text[0]) && lines_[i - 1].number + 1 == line.number &&
            std::ranges::all_of(split_fields(line, ' '), looks_numeric, &Cell::text)) {
          tables_.back().fault =
              fmt::format("{}: this row has no bars between its cells", line.number);
        }
        open_ = false;
      } else {
        add_line(i);
      }
    }
    std::erase_if(tables_, [](const RawTable& table) { return table.records.size() < 2; });
    return std::move(tables_);
  }

 private:
  /// Whether a rule runs under the line, or under the corner that it starts.
  bool is_ruled(std::size_t i) const {
    const auto rule_at = [&](std::size_t at) {
      return at < lines_.size() && is_rule(lines_[at].text);
    };
    if (open_ && tables_.back().records.size() == 1 && is_lower_corner(lines_[i].text))
      return false;
    return rule_at(i + 1) ||
           (!open_ && rule_at(i + 2) && std::ranges::any_of(lines_[i].text, is_digit) &&
            is_lower_corner(lines_[i + 1].text));
  }

  void add_line(std::size_t i) {
    const Line& line = lines_[i];
    bool had_footnote = false;
    Record record = pipe_cells(line, had_footnote);
    const bool ruled = is_ruled(i);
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
    if (had_footnote) tables_.back().notes.push_back(footnote_passed_over(line.number));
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
