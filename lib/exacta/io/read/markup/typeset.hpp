// Writes what a page shows in two dimensions as one line, without letting its parts run together:
// the fraction 1/2 followed by 3 is not 1/23. Each function takes and gives a draft, in which
// control characters mark the brackets that may be needed. `finished` settles them.
#pragma once

#include <string>
#include <string_view>

namespace exacta::io::typeset {

/// A line break or a wide space.
inline constexpr std::string_view gap = "\x04";
/// A reference to a footnote.
inline constexpr std::string_view footnote = "\x05";
/// An edge that shows as nothing, but across which two digits may not be one number.
inline constexpr std::string_view joint = "\x06";
/// A draft's marks are the characters from 1 to this one.
inline constexpr char last_mark = joint[0];

std::string fraction(std::string_view top, std::string_view bottom);
std::string superscript(std::string_view raised);
std::string subscript(std::string_view lowered);
/// An empty index gives the square root.
std::string root(std::string_view radicand, std::string_view index = {});
std::string overlined(std::string_view digits);
/// What is struck out stays visible, so that it is never read as a value.
std::string struck(std::string_view text);

std::string finished(std::string_view draft);

}  // namespace exacta::io::typeset
