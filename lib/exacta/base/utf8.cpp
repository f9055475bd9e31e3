#include "exacta/base/utf8.hpp"

#include <algorithm>
#include <array>

namespace exacta {

std::size_t character_count(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (starts_character(text[i]) && count-- == 0) return text.substr(0, i);
  }
  return text;
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < more) return replacement_character;
  char32_t c = lead & (0x3FU >> more);
  for (const char byte : text.substr(0, more)) {
    if (starts_character(byte)) return replacement_character;
    c = c << 6U | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
  if (c < least[more] || !is_scalar(c)) return replacement_character;
  text.remove_prefix(more);
  return c;
}

void append_character(std::string& text, char32_t character) {
  const unsigned more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> lead{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead[more] | character >> (6 * more));
  for (unsigned i = more; i-- > 0;)
    text += static_cast<char>(0x80U | (character >> (6 * i) & 0x3FU));
}

}  // namespace exacta
