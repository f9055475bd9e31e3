#include "exacta/io/read/scan/latex_columns.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "exacta/io/read/markup/latex.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr std::size_t most_columns = 1000;
constexpr int deepest_repeat = 3;

/// Only signs and digits matter. A command that we do not know is taken for a style.
std::string inserted_text(std::string_view latex) {
  const std::string text = latex_plain(latex);
  return contains(text, "\\") ? "" : text;
}

void add_columns(std::string_view preamble, int depth, std::vector<LatexColumn>& columns) {
  LatexColumn next;
  while (!preamble.empty() && columns.size() < most_columns) {
    const std::string_view token = take_argument(preamble);
    if (token == ">") {
      next.before = inserted_text(take_argument(preamble));
    } else if (token == "<" || token == "@" || token == "!") {
      const std::string text = inserted_text(take_argument(preamble));
      if (!columns.empty()) (token == "<" ? columns.back().after : columns.back().joint) += text;
    } else if (token == "*") {
      const std::string_view count_text = trim(take_argument(preamble));
      const std::string_view repeated = take_argument(preamble);
      std::size_t count = 0;
      std::from_chars(count_text.data(), count_text.data() + count_text.size(), count);
      for (std::size_t i = 0, before = SIZE_MAX;
           i < count && depth < deepest_repeat && before != columns.size(); ++i) {
        before = columns.size();
        add_columns(repeated, depth + 1, columns);
      }
    } else if (token.size() == 1 && is_letter(token[0])) {
      columns.push_back(std::exchange(next, {}));
      take_group(preamble, '[', ']');
      while (preamble.starts_with('{')) take_group(preamble);
    }
  }
}

}  // namespace

std::vector<LatexColumn> latex_columns(std::string_view preamble) {
  std::vector<LatexColumn> columns;
  add_columns(preamble, 0, columns);
  // What follows the last column is the end of its cells.
  if (!columns.empty()) columns.back().after += std::exchange(columns.back().joint, {});
  return columns;
}

void apply_columns(const std::vector<LatexColumn>& columns, SpanningRow& row) {
  const auto is_joined = [&](std::size_t column) {
    return column < columns.size() && !columns[column].joint.empty();
  };
  SpanningRow shown;
  std::size_t column = 0;
  for (SpanningCell& cell : row) {
    const std::size_t first = column;
    std::string& text = cell.plain.text;
    if (cell.columns == 1 && first < columns.size() && std::ranges::any_of(text, is_digit)) {
      text.insert(0, columns[first].before).append(columns[first].after);
    }
    column += static_cast<std::size_t>(std::max(cell.columns, 1L));
    for (std::size_t j = first; j + 1 < std::min(column, columns.size()); ++j)
      cell.columns -= is_joined(j) ? 1 : 0;
    if (first == 0 || !is_joined(first - 1)) {
      shown.push_back(std::move(cell));
      continue;
    }
    if (!text.empty()) shown.back().plain.text += columns[first - 1].joint + text;
    shown.back().columns += cell.columns - 1;
  }
  row = std::move(shown);
}

}  // namespace exacta::io
