// MediaWiki's tables, from `{|` to `|}`. They stand for HTML, and are read as that, line for line.
#include <algorithm>

#include "exacta/io/read/scan/web_page.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// `rowspan="2" | 5` has attributes before its one bar.
std::string wiki_cell(std::string_view text, const std::string& tag) {
  const std::size_t bar = text.find('|');
  const bool has_attributes = bar != text.npos && contains(text.substr(0, bar), "=") &&
                              text.substr(0, bar).find_first_of("[{<") == text.npos;
  std::string cell =
      replace_all(replace_all(text.substr(has_attributes ? bar + 1 : 0), "'''", ""), "''", "");
  cell = replace_all(replace_all(cell, "<math>", "$"), "</math>", "$");
  cell = replace_all(replace_all(cell, "<ref", "<sup class=reference"), "</ref>", "</sup>");
  return "<" + tag + " " + std::string(has_attributes ? text.substr(0, bar) : "") + ">" + cell;
}

}  // namespace

std::vector<RawTable> scan_wiki_tables(std::string_view text) {
  if (!text.starts_with("{|") && !contains(text, "\n{|")) return {};
  std::string html;
  long open = 0;
  for (std::string_view line : split(text, '\n')) {
    line = trim(line);
    if (line.starts_with("{|")) {
      ++open;
      html += "<table><tr>";
    } else if (open > 0 && line.starts_with("|}")) {
      --open;
      html += "</table>";
    } else if (open > 0 && line.starts_with("|-")) {
      html += "<tr>";
    } else if (open > 0 && !line.starts_with("|+") &&
               (line.starts_with('|') || line.starts_with('!'))) {
      const bool is_heading = line[0] == '!';
      std::string cells = replace_all(line.substr(1), "||", "\n");
      if (is_heading) cells = replace_all(cells, "!!", "\n");
      for (const std::string_view cell : split(cells, '\n'))
        html += wiki_cell(cell, is_heading ? "th" : "td");
    } else if (open > 0 && !line.starts_with("|+")) {
      html.append("<br>").append(line);
    }
    html += '\n';
  }
  return scan_html_tables(html);
}

}  // namespace exacta::io
