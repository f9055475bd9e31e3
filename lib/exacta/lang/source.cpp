#include "exacta/lang/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "exacta/base/utf8.hpp"

namespace exacta::lang {
namespace {

/// How much of a long line is shown on each side of the caret.
constexpr std::size_t context_characters = 60;

std::string_view line_before(const Source& source, std::size_t offset) {
  const std::string_view before = std::string_view(source.text).substr(0, offset);
  return before.substr(before.rfind('\n') + 1);
}

/// Tabs and other controls would move the caret away from its character.
std::string without_controls(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return result;
}

}  // namespace

std::string place(const Source& source, std::size_t offset) {
  const std::string_view before = std::string_view(source.text).substr(0, offset);
  const std::size_t line = source.first_line + std::ranges::count(before, '\n');
  const std::size_t column = character_count(line_before(source, offset)) +
                             (line == source.first_line ? source.first_column : 1);
  if (!source.file.empty()) return fmt::format("{}:{}:{}", source.file, line, column);
  if (source.text.find('\n') == std::string::npos) return fmt::format("column {}", column);
  return fmt::format("line {}, column {}", line, column);
}

std::string point_at(const Source& source, std::size_t offset) {
  offset = std::min(offset, source.text.size());
  std::string before = without_controls(line_before(source, offset));
  if (const std::size_t count = character_count(before); count > context_characters) {
    before.replace(0, first_characters(before, count - context_characters).size(), "...");
  }
  std::string_view rest = std::string_view(source.text).substr(offset);
  rest = rest.substr(0, rest.find('\n'));
  const std::string_view shown = first_characters(rest, context_characters);
  return fmt::format("\n  at {}\n    {}{}{}\n    {}^", place(source, offset), before,
                     without_controls(shown), shown.size() < rest.size() ? "..." : "",
                     std::string(character_count(before), ' '));
}

}  // namespace exacta::lang
