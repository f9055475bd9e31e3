// The bytes of a file, in any common encoding, to UTF-8.
#pragma once

#include <string>

namespace exacta::io {

/// Turns CRLF and CR into LF.
void unify_line_ends(std::string& text);

/// UTF-8 with LF line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252 with any line ends.
/// Throws InputError, giving the cause, for bytes that are no text.
std::string decode_text(std::string bytes);

}  // namespace exacta::io
