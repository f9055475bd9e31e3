// UTF-8 text, a character at a time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace exacta {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Whether Unicode has room for this character: in range, and no surrogate.
constexpr bool is_scalar(char32_t c) { return c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF); }

constexpr bool starts_character(char byte) { return (static_cast<unsigned char>(byte) >> 6U) != 2; }

std::size_t character_count(std::string_view text);
std::string_view first_characters(std::string_view text, std::size_t count);

/// Removes the first character of a text that is not empty. A stray byte gives U+FFFD.
char32_t take_character(std::string_view& text);

void append_character(std::string& text, char32_t character);

}  // namespace exacta
