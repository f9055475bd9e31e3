#include "exacta/io/text.hpp"

#include <algorithm>
#include <array>

#include "exacta/base/utf8.hpp"

namespace exacta::io {

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view trim(std::string_view text) {
  constexpr auto spaces = std::to_array<std::string_view>(
      {" ", "\t", "\n", "\f", "\u00A0", "\u2009", "\u202F", "\u3000", "\u200B", "\uFEFF"});
  const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
  while (!text.empty() && !(is_visible(text.front()) && is_visible(text.back()))) {
    const auto taken = [&](std::string_view space) {
      return take_prefix(text, space) || take_suffix(text, space);
    };
    if (std::ranges::none_of(spaces, taken)) break;
  }
  return text;
}

std::string lowercase(std::string_view text) {
  std::string lower;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    // Latin, Latin-1, Greek and Cyrillic capitals all stand 32 before their small letters.
    const bool capital = (c >= U'A' && c <= U'Z') || (c >= U'À' && c <= U'Þ' && c != U'×') ||
                         (c >= U'Α' && c <= U'Ω') || (c >= U'А' && c <= U'Я');
    append_character(lower, capital ? c + 32 : c);
  }
  return lower;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string out;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    out.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return out.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  const bool found = text.ends_with(suffix);
  if (found) text.remove_suffix(suffix.size());
  return found;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits =
      text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

std::string clip(std::string_view text, std::size_t width) {
  std::string out;
  for (std::size_t count = 1; !text.empty(); ++count) {
    const char32_t c = take_character(text);
    if (count >= width && !text.empty()) return out + "…";
    append_character(out, c < U' ' ? U' ' : c);
  }
  return out;
}

std::string excerpt(std::string_view text) { return '"' + clip(text, 50) + '"'; }

}  // namespace exacta::io
