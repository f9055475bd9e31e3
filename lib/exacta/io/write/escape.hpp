// Any text, written so that it stays text in each format. Control characters and bytes that are
// not UTF-8 become spaces or U+FFFD wherever the format has no way to spell them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace exacta::io {

/// One line that is safe in a paragraph, heading, list item, link text or table cell. No part of it
/// becomes a link, not even `www.example.com` or `a@b.co`.
std::string markdown_text(std::string_view text);

/// A code span on one line. It is not for table cells, where a `|` would end it.
std::string markdown_code(std::string_view text);

/// One field, quoted if need be. What a spreadsheet would run as a formula gets a leading `'`,
/// which the reader removes; `-5/9`, `-1.5e-30` and `-oo` are left as they are.
std::string csv_field(std::string_view text, char separator = ',');

/// With its quotes.
std::string json_string(std::string_view text);

/// For text mode, in ASCII, and without any package. A character that LaTeX lacks is shown by its
/// number, as in `[U+4E2D]`.
std::string latex_text(std::string_view text);

/// For the content of an SVG element, or an attribute in double quotes.
std::string xml_text(std::string_view text);

/// Cuts each run of more than `most` digits (at least 30) to `1234567890…1234567890 (435 digits)`.
std::string shorten_numbers(std::string_view text, std::size_t most = 40);

}  // namespace exacta::io
