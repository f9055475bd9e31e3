// The pieces of LaTeX's syntax that cells and tables share.
#pragma once

#include <string>
#include <string_view>

namespace exacta::io {

/// Removes a leading `{...}`, or other brackets, and any spaces before it. Returns what it holds.
std::string_view take_group(std::string_view& text, char open = '{', char close = '}');

/// Removes a command's argument: a group, a command, or one character as in `\frac12`.
std::string_view take_argument(std::string_view& text);

/// Removes a command's name, once its backslash is gone.
std::string_view take_command_name(std::string_view& text);

/// The text as a draft for typeset.hpp.
std::string latex_draft(std::string_view text);

}  // namespace exacta::io
