#include "exacta/io/write/cells.hpp"

#include <fmt/format.h>

#include <array>

#include "exacta/io/text.hpp"
#include "exacta/io/write/escape.hpp"
#include "exacta/io/write/spellings.hpp"

namespace exacta::io {
namespace {

/// Removes a number such as `-5/9`, `5.08e-435` or `oo`, and returns it as mathematics.
std::optional<std::string> take_number_as_latex(std::string_view& text) {
  std::string math = take_prefix(text, "-") ? "-" : "";
  if (take_prefix(text, "oo")) return math + "\\infty";
  std::string_view digits = take_digits(text);
  if (digits.empty()) return std::nullopt;
  if (take_prefix(text, "/")) {
    const std::string_view denominator = take_digits(text);
    if (denominator.empty()) return std::nullopt;
    return fmt::format("{}\\frac{{{}}}{{{}}}", math, digits, denominator);
  }
  math += digits;
  if (take_prefix(text, ".")) math.append(".").append(digits = take_digits(text));
  if (!digits.empty() && take_prefix(text, "e-")) {
    math.append(" \\times 10^{-").append(digits = take_digits(text)).append("}");
  }
  return digits.empty() ? std::nullopt : std::optional(math);
}

/// Nothing unless the text is numbers with only brackets and `, ` between them. Mathematics mode
/// drops spaces, so it would show the text `1 2` as 12.
std::optional<std::string> numbers_as_latex(std::string_view text) {
  std::string math;
  bool has_number = false;
  for (;;) {
    while (take_prefix(text, "[")) math += '[';
    if (!text.starts_with(']')) {
      const std::optional<std::string> number = take_number_as_latex(text);
      if (!number) return std::nullopt;
      math += *number;
      has_number = true;
    }
    while (take_prefix(text, "]")) math += ']';
    if (!take_prefix(text, ", ")) break;
    math += ", ";
  }
  return has_number && text.empty() ? std::optional(math) : std::nullopt;
}

std::optional<std::string> numbers_of_latex(std::string_view math) {
  constexpr auto commands = std::to_array<Spelling>(
      {{"", "\\frac{"}, {"/", "}{"}, {"e", " \\times 10^{"}, {"", "}"}, {"oo", "\\infty"}});
  std::string text(math);
  for (const Spelling& command : commands) text = replace_all(text, command.spelt, command.plain);
  if (text.find_first_not_of("0123456789/eo[], -.") != std::string::npos) return std::nullopt;
  return text;
}

}  // namespace

std::string latex_cell(std::string_view text) {
  if (all_digits(text)) return std::string(text);
  const std::optional<std::string> math = numbers_as_latex(text);
  return math ? "$" + *math + "$" : latex_text(text);
}

std::optional<std::string> text_of_latex_cell(std::string_view cell) {
  if (cell.size() > 2 && cell.starts_with('$') && cell.ends_with('$') && cell != "$-$") {
    if (auto numbers = numbers_of_latex(cell.substr(1, cell.size() - 2))) return numbers;
  }
  std::string text;
  while (!cell.empty()) {
    if (const std::optional<std::string> plain = take_latex_spelling(cell)) {
      text += *plain;
      continue;
    }
    if (contains("\\{}$&%~", cell.substr(0, 1))) return std::nullopt;
    text += cell[0];
    cell.remove_prefix(1);
  }
  return text;
}

std::optional<std::string> text_of_markdown_cell(std::string_view cell) {
  if (cell.find_first_of("*_`$<") == 0) return std::nullopt;
  std::string text;
  while (!cell.empty()) {
    if (take_prefix(cell, markdown_break)) continue;
    const std::size_t escape = cell.size() > 1 && cell[0] == '\\' && cell[1] != ' ' ? 1 : 0;
    text += cell[escape];
    cell.remove_prefix(escape + 1);
  }
  return text;
}

}  // namespace exacta::io
