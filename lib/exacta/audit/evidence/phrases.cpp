#include "exacta/audit/evidence/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/escape.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::audit {
namespace {

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char c : io::trim(text)) {
    if (static_cast<unsigned char>(c) > ' ') {
      line += c;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return line;
}

std::string shortened(std::string_view text) {
  constexpr std::size_t width = 300;
  constexpr std::size_t most_digits = 60;
  std::string cut = io::shorten_numbers(text, most_digits);
  if (cut.size() <= width) return cut;
  const std::size_t comma = cut.rfind(", ", width);
  if (comma == std::string::npos) return io::clip(cut, width);
  const auto rest = std::count(cut.begin() + static_cast<std::ptrdiff_t>(comma), cut.end(), ',');
  return fmt::format("{}, … ({} more){}", cut.substr(0, comma), rest,
                     cut.ends_with(']') ? "]" : "");
}

}  // namespace

std::string prose(std::string_view text, Medium medium) {
  const std::string line = on_one_line(text);
  return medium == Medium::markdown ? io::markdown_text(line) : line;
}

std::string code(std::string_view text, Medium medium) {
  if (medium == Medium::data) return on_one_line(text);
  std::string line = io::shorten_numbers(on_one_line(text));
  if (medium == Medium::terminal) return line;
  return io::markdown_code(line);
}

std::string figure(std::string_view text, Medium medium) {
  return medium == Medium::data ? std::string(text) : prose(shortened(text), medium);
}

std::string value_text(const lang::Value& value) {
  try {
    return lang::to_text(value);
  } catch (const UndecidedError&) {
    return lang::abbreviate(value);
  }
}

std::string sentence(std::string text) {
  if (text.empty()) return text;
  const std::string word = text.substr(0, text.find_first_of(" ,"));
  const bool is_word = word.size() > 1 && std::all_of(word.begin(), word.end(),
                                                      [](char c) { return c >= 'a' && c <= 'z'; });
  if (is_word) text[0] = static_cast<char>(text[0] - 'a' + 'A');
  if (!io::contains(".?!", text.substr(text.size() - 1))) text += '.';
  return text;
}

std::string first_line(std::string_view message) {
  const std::string_view line = message.substr(0, message.find('\n'));
  // A last clause that only introduces the further lines goes with them.
  return std::string(line.ends_with(':') ? line.substr(0, line.find_last_of(';')) : line);
}

}  // namespace exacta::audit
