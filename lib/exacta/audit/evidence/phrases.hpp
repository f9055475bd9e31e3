// Pieces of sentences, written for the place where they will be read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "exacta/lang/value.hpp"

namespace exacta::audit {

enum class Medium : std::uint8_t {
  /// Plain text with nothing left out, for CSV and JSON.
  data,
  terminal,
  markdown
};

/// Someone's words, on one line.
std::string prose(std::string_view text, Medium medium);
/// A formula or a name, on one line.
std::string code(std::string_view text, Medium medium);
/// A value as text. Huge numbers and long lists are cut, and say so, except as data.
std::string figure(std::string_view text, Medium medium);

/// The text of a value, even of a real whose digits cannot be settled.
std::string value_text(const lang::Value& value);

/// The text with an ending, and with a capital unless it opens with a variable or a formula.
std::string sentence(std::string text);

/// The cause in an error's message, without the lines that point into a file.
std::string first_line(std::string_view message);

}  // namespace exacta::audit
