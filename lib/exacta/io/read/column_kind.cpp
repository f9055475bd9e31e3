#include "exacta/io/read/column_kind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/cell/formula.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

template <class Test>
bool most_cells(const Sheet& sheet, std::size_t column, const Test& test) {
  constexpr std::size_t sample = 1000;
  std::size_t filled = 0;
  std::size_t passed = 0;
  for (auto row = sheet.rows.begin(); row != sheet.rows.end() && filled < sample; ++row) {
    const std::string& text = (*row)[column].text;
    filled += text.empty() ? 0 : 1;
    passed += !text.empty() && test(text) ? 1 : 0;
  }
  return passed > 0 && 2 * passed >= filled;
}

/// Whether the heading's first or last word is among these, in the singular or the plural.
bool has_heading_word(std::string_view text, std::string_view words) {
  const std::string heading = lowercase(text);
  const std::vector<std::string_view> parts = split(heading, ' ');
  const auto is_among = [&](std::string_view word) {
    take_suffix(word, ".");
    take_suffix(word, "s");
    return contains(words, fmt::format("|{}|", word));
  };
  return parts.size() <= 2 && (is_among(parts.front()) || is_among(parts.back()));
}

}  // namespace

bool holds_numbers(const Sheet& sheet, std::size_t column) {
  return most_cells(sheet, column, looks_numeric);
}

bool holds_truths(const Sheet& sheet, std::size_t column) {
  return most_cells(sheet, column,
                    [](std::string_view text) { return truth_word(text).has_value(); });
}

bool holds_formulas(const Sheet& sheet, std::size_t column,
                    const std::vector<std::string>& symbols) {
  constexpr std::size_t sample = 10;
  for (std::size_t i = 0; i < std::min(sample, sheet.rows.size()); ++i) {
    try {
      if (formula_value(sheet.rows[i][column].text, symbols)) return true;
    } catch (const Error&) {
      // It is a formula with a fault, which the check will name.
      return true;
    }
  }
  return false;
}

bool heads_remarks(std::string_view heading) {
  return has_heading_word(
      heading,
      "|remark|note|footnote|comment|source|author|by|discoverer|credit|reference|ref|"
      "citation|link|url|oei|statu|");
}

std::optional<std::size_t> headed_index(const Sheet& sheet) {
  const std::optional<std::size_t> column = find_column(sheet, "n");
  return column ? column : find_column(sheet, "index");
}

std::size_t likeliest_values(const Sheet& sheet, const std::vector<std::size_t>& columns,
                             ValueKind kind) {
  return std::ranges::max(columns, {}, [&](std::size_t column) {
    // One number is enough, as a table of open problems has mostly `?`.
    const auto is_number = [&](const std::vector<Cell>& row) {
      const std::string& text = row[column].text;
      return looks_numeric(text) || (!text.empty() && is_digit(text[0]) && !contains(text, " "));
    };
    const bool fits = kind == ValueKind::text ||
                      (kind == ValueKind::truth ? holds_truths(sheet, column)
                                                : std::ranges::any_of(sheet.rows, is_number));
    const bool is_filled = most_cells(sheet, column, [](std::string_view) { return true; });
    return std::tuple(!heads_remarks(sheet.headings[column]),
                      !has_heading_word(sheet.headings[column], "|year|date|"), fits, is_filled,
                      column);
  });
}

std::string values_note(const Sheet& sheet, std::size_t column) {
  const std::string& heading = sheet.headings[column];
  return fmt::format("the values are read from column {}; --column chooses another",
                     heading.empty() || std::ranges::count(sheet.headings, heading) > 1
                         ? std::to_string(column + 1)
                         : excerpt(heading));
}

}  // namespace exacta::io
