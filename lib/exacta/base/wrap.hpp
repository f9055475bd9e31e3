// Paragraphs of help, broken into lines.
#pragma once

#include <string>
#include <string_view>

namespace exacta {

/// The text in lines of at most 100 characters. The first starts with `lead`, and the others with
/// as many spaces.
std::string wrapped(std::string_view lead, std::string_view text);

}  // namespace exacta
