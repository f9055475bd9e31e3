// LaTeX's tabular, longtable and array, anywhere in a document.
#include "exacta/io/read/markup/latex.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "exacta/io/read/scan/latex_columns.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// Comments become spaces, and keep their lines.
std::string without_comments(std::string_view text) {
  std::string out(text);
  for (std::size_t i = 0; i < out.size(); i += out[i] == '\\' ? 2 : 1) {
    if (out[i] != '%') continue;
    for (; i + 1 < out.size() && out[i + 1] != '\n'; ++i) out[i] = ' ';
    out[i] = ' ';
  }
  for (const auto& [opener, closer] :
       {std::pair<std::string_view, std::string_view>{"\\begin{comment}", "\\end{comment}"},
        {"\\iffalse", "\\fi"}}) {
    for (std::size_t at = 0; (at = out.find(opener, at)) != out.npos;) {
      const std::size_t end =
          std::min(out.find(closer, at + opener.size()), out.size() - closer.size()) +
          closer.size();
      for (; at < end; ++at) out[at] = out[at] == '\n' ? '\n' : ' ';
    }
  }
  return out;
}

bool is_table_environment(std::string_view name) {
  return name.starts_with("tabular") || name.starts_with("longtable") ||
         contains("|array|supertabular|xtabular|tblr|longtblr|NiceTabular|tabu|",
                  "|" + std::string(name) + "|");
}

long span_in(std::string_view argument) {
  argument = trim(argument);
  int span = 1;
  std::from_chars(argument.data(), argument.data() + argument.size(), span);
  return span;
}

/// Takes `\multicolumn{2}{c}` or `\multirow[t]{2}{*}` out of a cell, and returns its span.
long take_span(std::string& cell, std::string_view command) {
  const std::size_t at = cell.find(command);
  if (at == cell.npos) return 1;
  std::string_view rest = std::string_view(cell).substr(at + command.size());
  take_group(rest, '[', ']');
  const long span = span_in(take_argument(rest));
  take_group(rest, '[', ']');
  take_argument(rest);
  take_group(rest, '[', ']');
  cell.erase(at, cell.size() - rest.size() - at);
  return span;
}

class TabularScanner {
 public:
  TabularScanner(std::string_view& text, std::uint32_t& line) : text_(text), line_(line) {}

  /// Up to its `\end`, which the text then starts with.
  RawTable table(std::string_view preamble) && {
    while (!text_.empty() && (nested_ > 0 || !text_.starts_with("\\end{"))) take_token();
    const bool is_cut = text_.empty() && (!rows_.back().empty() || !trim(cell_).empty());
    end_cell();
    const std::vector<LatexColumn> columns = latex_columns(preamble);
    for (SpanningRow& row : rows_) apply_columns(columns, row);
    RawTable table = table_of_spans(std::move(rows_), CoveredCells::written);
    for (const Record& record : table.records) {
      if (record.size() > 1 || !record[0].text.starts_with('\\') || !contains(record[0].text, "{"))
        continue;
      table.fault = fmt::format("{}: {} may hold rows, and is not expanded", record[0].line,
                                excerpt(record[0].text));
    }
    if (is_cut) table.fault = fmt::format("{}: the last row is cut short", line_);
    return table;
  }

 private:
  void take_token() {
    const bool is_outer = braces_ == 0 && nested_ == 0;
    if (is_outer && (take_prefix(text_, "\\\\") || take_prefix(text_, "\\tabularnewline"))) {
      take_prefix(text_, "*");
      if (text_.starts_with('[')) take_group(text_, '[', ']');
      end_cell();
      rows_.emplace_back();
    } else if (nested_ == 0 && take_prefix(text_, "&")) {
      end_cell();
    } else {
      nested_ += text_.starts_with("\\begin{") ? 1 : text_.starts_with("\\end{") ? -1 : 0;
      braces_ = std::max(0L, braces_ + (text_[0] == '{' ? 1 : text_[0] == '}' ? -1 : 0));
      const std::string_view token = text_.substr(0, text_[0] == '\\' ? 2 : 1);
      line_ += token.ends_with('\n') ? 1 : 0;
      cell_ += token == "\n" || token == "\t" ? " " : token;
      text_.remove_prefix(token.size());
    }
  }

  void end_cell() {
    SpanningCell& cell = rows_.back().emplace_back(SpanningCell{.line = line_});
    cell.columns = take_span(cell_, "\\multicolumn");
    cell.rows = take_span(cell_, "\\multirow");
    cell.plain = from_latex(std::exchange(cell_, {}));
    braces_ = 0;
  }

  std::string_view& text_;
  std::uint32_t& line_;
  std::vector<SpanningRow> rows_{{}};
  std::string cell_;
  /// The groups and the environments that are open in the cell. A `\\` in one breaks only the cell.
  long braces_ = 0;
  long nested_ = 0;
};

}  // namespace

std::vector<RawTable> scan_latex(std::string_view text) {
  constexpr std::string_view begin = "\\begin{";
  if (!contains(text, begin)) return {};
  const std::string source = without_comments(text);
  text = source;
  std::vector<RawTable> tables;
  std::uint32_t line = 1;
  for (std::size_t at = 0; (at = text.find(begin)) != std::string_view::npos;) {
    const std::string_view start = text;
    text.remove_prefix(at + begin.size() - 1);
    const std::string_view name = take_group(text);
    const bool is_table = is_table_environment(name);
    std::string_view preamble;
    if (is_table) {
      if (name == "tabular*" || name == "tabularx" || name == "tabulary") take_group(text);
      take_group(text, '[', ']');
      preamble = take_group(text);
    }
    line += static_cast<std::uint32_t>(std::count(start.begin(), text.begin(), '\n'));
    if (is_table) tables.push_back(TabularScanner(text, line).table(preamble));
  }
  return tables;
}

}  // namespace exacta::io
