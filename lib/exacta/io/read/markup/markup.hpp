// From LaTeX, Markdown and HTML to the plain text that the one grammar of cells reads.
// What carries meaning is translated and never deleted: `2^{3/2}` and `2<sup>3/2</sup>` both give
// `2^(3/2)`. Only what is known to be decoration is dropped. Anything else stays, so that its cell
// is not taken for a number.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace exacta::io {

struct PlainText {
  std::string text;
  /// Whether the markup had a reference to a footnote, which the text lacks.
  bool had_footnote = false;
};

/// Each throws LimitError for markup that is nested too deeply.
PlainText from_latex(std::string_view text);
/// The text of a pipe table's cell, which may hold LaTeX between `$` signs, and HTML.
PlainText from_markdown(std::string_view text);

/// Without LaTeX's markup: `$\frac{1}{2}$` is `1/2`.
std::string latex_plain(std::string_view text);

/// For text of no known notation, such as a CSV field. Nothing if it has no markup.
std::optional<std::string> plain_if_marked_up(std::string_view text);

}  // namespace exacta::io
