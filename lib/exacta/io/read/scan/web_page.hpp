// Tables in HTML: a page that a browser saved, or `<table>` inside another text.
#pragma once

#include <string_view>
#include <vector>

#include "exacta/io/read/records.hpp"

namespace exacta::io {

bool is_web_page(std::string_view text);

/// The page's OEIS entries, or else its tables, or else the lists in its text.
std::vector<RawTable> scan_web_page(std::string_view text);

std::vector<RawTable> scan_html_tables(std::string_view text);

std::vector<RawTable> scan_wiki_tables(std::string_view text);

}  // namespace exacta::io
