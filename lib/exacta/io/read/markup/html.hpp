// What an element of a web page shows, as plain text.
#pragma once

#include "exacta/io/read/markup/html_tree.hpp"
#include "exacta/io/read/markup/markup.hpp"

namespace exacta::io {

/// Scripts, and whatever the page hides from its readers.
bool is_hidden(const HtmlTree& page, const HtmlNode& element);

bool is_struck(const HtmlTree& page, const HtmlNode& element);

/// Whether the element starts on a line of its own.
bool is_block(const HtmlNode& element);

/// The element's contents as a draft for typeset.hpp.
std::string html_draft(const HtmlTree& page, const HtmlNode& element);

/// The same, finished. A cell whose text is LaTeX for MathJax to set is read as LaTeX.
PlainText from_html(const HtmlTree& page, const HtmlNode& element);

}  // namespace exacta::io
