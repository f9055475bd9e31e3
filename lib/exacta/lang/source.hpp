// Program text, and messages that point into it.
#pragma once

#include <cstddef>
#include <string>

namespace exacta::lang {

struct Source {
  std::string text;
  /// The file that holds the text. Empty for the command line.
  std::string file{};
  /// The line of that file on which the text starts.
  std::size_t first_line = 1;
  /// Where reading begins. What stands before, such as the `n=` of a range, only shows in messages.
  std::size_t start = 0;
  /// The column of its first line at which the text starts.
  std::size_t first_column = 1;
  /// Whether a name that it uses is the built-in, even where a user's name hides that.
  bool means_builtins = false;
};

/// `ruin.exa:2:14`, or `column 14` on the command line.
std::string place(const Source& source, std::size_t offset);

/// Lines to add to a message: the place, its line of text, and a caret under it.
std::string point_at(const Source& source, std::size_t offset);

}  // namespace exacta::lang
