#include "exacta/io/write/spellings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "exacta/base/utf8.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr std::string_view latex_number_closing = "]}";

/// Removes the entry's `side` from the start of the text. Null if it starts with none.
const Spelling* take_entry(std::string_view& text, std::string_view Spelling::*side) {
  if (text.empty() || is_alphanumeric(text[0]) || text[0] == ' ') return nullptr;
  const auto* found = std::ranges::find_if(latex_spellings, [&](const Spelling& entry) {
    return (entry.*side)[0] == text[0] && text.starts_with(entry.*side);
  });
  if (found == latex_spellings.end()) return nullptr;
  text.remove_prefix((found->*side).size());
  return found;
}

}  // namespace

std::string take_as_latex(std::string_view& text) {
  if (const Spelling* entry = take_entry(text, &Spelling::plain)) return std::string(entry->spelt);
  const char32_t c = take_character(text);
  if (c >= U' ' && c <= U'~') return {static_cast<char>(c)};
  return fmt::format("{}{:04X}{}", latex_number_opening, static_cast<std::uint32_t>(c),
                     latex_number_closing);
}

std::optional<std::string> take_latex_spelling(std::string_view& latex) {
  if (const Spelling* entry = take_entry(latex, &Spelling::spelt)) return std::string(entry->plain);
  std::string_view rest = latex;
  if (!take_prefix(rest, latex_number_opening)) return std::nullopt;
  std::uint32_t number = 0;
  const auto [end, problem] = std::from_chars(rest.data(), rest.data() + rest.size(), number, 16);
  rest.remove_prefix(end - rest.data());
  if (problem != std::errc() || number <= U'~' || !is_scalar(number) ||
      !take_prefix(rest, latex_number_closing)) {
    return std::nullopt;
  }
  latex = rest;
  std::string character;
  append_character(character, number);
  return character;
}

}  // namespace exacta::io
