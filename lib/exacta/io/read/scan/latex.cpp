// LaTeX's tabular, longtable and array, anywhere in a document.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/spellings.hpp"

namespace exacta::io {
namespace {

/// Removes a leading `{...}`, and returns what it holds.
std::string_view take_group(std::string_view& text, char open = '{', char close = '}') {
  if (!text.starts_with(open)) return {};
  std::size_t end = 1;
  for (long depth = 1; end < text.size(); ++end) {
    depth += text[end] == open ? 1 : text[end] == close ? -1 : 0;
    if (depth == 0) break;
  }
  const std::string_view group = text.substr(1, end - 1);
  text.remove_prefix(std::min(end + 1, text.size()));
  return group;
}

/// A command's argument: a group, or one character as in `\frac12`.
std::string take_argument(std::string_view& text) {
  if (text.starts_with('{'))
    return replace_all(replace_all(take_group(text), "{,}", ","), "\\,", "");
  std::string character(text.substr(0, 1));
  text.remove_prefix(character.size());
  return character;
}

/// What a command shows, once its backslash is gone. One that is unknown stays, so that its cell
/// is never taken for a number.
std::string take_command(std::string_view& text) {
  const std::size_t letters = std::ranges::find_if_not(text, is_letter) - text.begin();
  const std::string name(text.substr(0, std::max<std::size_t>(letters, 1)));
  text.remove_prefix(name.size());
  const auto among = [&](std::string_view names) { return contains(names, "|" + name + "|"); };
  if (among("|frac|dfrac|tfrac|sfrac|nicefrac|diagbox|backslashbox|")) {
    const std::string first = take_argument(text);
    return first + (name.ends_with("box") ? " \\ " : "/") + take_argument(text);
  }
  if (among("|cline|cmidrule|label|caption|rowcolor|cellcolor|phantom|")) {
    take_group(text, '(', ')');
    take_group(text);
    return "";
  }
  if (among("|hline|toprule|midrule|bottomrule|endhead|left|right|displaystyle|text|textbf|textit|"
            "texttt|textrm|emph|mathbf|mathrm|mathit|bf|it|num|(|)|!|")) {
    return "";
  }
  if (among("|,|;| |quad|")) return " ";
  if (among("|dots|ldots|cdots|")) return "...";
  if (among("|backslash|textbackslash|")) return "\\";
  return name == "infty" ? "oo" : name == "approx" ? "≈" : "\\" + name;
}

/// Up to `\end`, which `text` then starts with.
RawTable scan_tabular(std::string_view& text, std::uint32_t& line) {
  RawTable table;
  Record record;
  std::string cell;
  const auto end_cell = [&] { add_cell(record, latex_plain(std::exchange(cell, {})), line); };
  while (!text.empty() && !text.starts_with("\\end{")) {
    if (take_prefix(text, "\\\\")) {
      take_group(text, '[', ']');
      end_cell();
      table.records.push_back(std::exchange(record, {}));
    } else if (take_prefix(text, "&")) {
      end_cell();
    } else if (text[0] == '%') {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else {
      const std::string_view token = text.substr(0, text[0] == '\\' ? 2 : 1);
      line += token.ends_with('\n') ? 1 : 0;
      cell += token == "\n" ? " " : token;
      text.remove_prefix(token.size());
    }
  }
  end_cell();
  if (text.empty() && (record.size() > 1 || !record[0].text.empty())) {
    table.fault = fmt::format("{}: the last row is cut short", line);
  }
  table.records.push_back(std::move(record));
  return table;
}

}  // namespace

std::string latex_plain(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto* special = std::ranges::find_if(
        latex_spellings, [&](const Spelling& entry) { return text.starts_with(entry.spelt); });
    if (special != latex_spellings.end()) {
      out += special->plain;
      text.remove_prefix(special->spelt.size());
    } else if (take_prefix(text, " \\times 10^") || take_prefix(text, "\\times 10^") ||
               take_prefix(text, "\\times10^")) {
      out += "e" + take_argument(text);
    } else if (take_prefix(text, "\\")) {
      // `2\frac{1}{2}` is a mixed number, not 21/2.
      const bool after_digit = !out.empty() && is_digit(out.back());
      const std::string shown = take_command(text);
      out += (after_digit && contains(shown, "/") ? " " : "") + shown;
    } else {
      if (!contains("${}", text.substr(0, 1))) out += text[0] == '~' ? ' ' : text[0];
      text.remove_prefix(1);
    }
  }
  return out;
}

std::vector<RawTable> scan_latex(std::string_view text) {
  constexpr std::string_view begin = "\\begin{";
  std::vector<RawTable> tables;
  std::uint32_t line = 1;
  for (std::size_t at = 0; (at = text.find(begin)) != std::string_view::npos;) {
    line += static_cast<std::uint32_t>(std::ranges::count(text.substr(0, at), '\n'));
    text.remove_prefix(at + begin.size() - 1);
    const std::string_view name = take_group(text);
    if (!name.starts_with("tabular") && name != "longtable" && name != "array") continue;
    take_group(text, '[', ']');
    if (name == "tabular*" || name == "tabularx") take_group(text);
    take_group(text);
    tables.push_back(scan_tabular(text, line));
  }
  return tables;
}

}  // namespace exacta::io
