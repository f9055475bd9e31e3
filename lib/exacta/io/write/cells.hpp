// One cell of a Markdown or LaTeX table that exacta writes, and the way back to its text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace exacta::io {

/// A number or a list of numbers in mathematics mode, and anything else as text.
std::string latex_cell(std::string_view text);

// Each gives the text of a cell that this release or an earlier one wrote. They give nothing for a
// cell with markup that no release writes, such as `\textbf{3}` or `**3**`.
std::optional<std::string> text_of_latex_cell(std::string_view cell);
std::optional<std::string> text_of_markdown_cell(std::string_view cell);

}  // namespace exacta::io
