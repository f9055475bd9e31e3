#include "exacta/io/read/scan/web_page.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/markup/html.hpp"
#include "exacta/io/read/markup/typeset.hpp"
#include "exacta/io/read/scan/spans.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// `tag` is in lower case, and starts with `<`.
bool has_tag(std::string_view text, std::string_view tag) {
  for (std::size_t at = 0; (at = text.find('<', at)) != text.npos; ++at) {
    if (lowercase(text.substr(at, tag.size())) == tag && (at == 0 || text[at - 1] != '\\'))
      return true;
  }
  return false;
}

long span_of(const HtmlNode& cell, std::string_view attribute) {
  const std::string_view text = trim(cell.attribute(attribute));
  int span = 1;
  std::from_chars(text.data(), text.data() + text.size(), span);
  return std::max(span, 1);
}

bool holds_table(const HtmlNode& node) {
  return std::ranges::any_of(node.children, [](const HtmlNode* child) {
    return child->name == "table" || holds_table(*child);
  });
}

class PageScanner {
 public:
  explicit PageScanner(std::string_view text) : page_(text) {}

  std::vector<RawTable> tables() const {
    std::vector<RawTable> found;
    visit(page_.root(), "table", [&](const HtmlNode& node) {
      RawTable table = table_of(node);
      // A table that only lays out the page holds other tables, or has one row.
      if (table.records.size() > 1 && (!holds_table(node) || numeric_rows(table) > 1)) {
        found.push_back(std::move(table));
      }
    });
    return found;
  }

  /// The text of each `<pre>`.
  std::vector<std::string> listings() const {
    std::vector<std::string> found;
    visit(page_.root(), "pre", [&](const HtmlNode& node) {
      if (found.size() < most_listings) found.push_back(text_of(node));
    });
    return found;
  }

  std::string text() const { return text_of(page_.root()); }

  static long numeric_rows(const RawTable& table) {
    return std::ranges::count_if(table.records, [](const Record& record) {
      return std::ranges::any_of(record, looks_numeric, &Cell::text);
    });
  }

 private:
  static constexpr std::size_t most_listings = 100;

  /// A table in a hidden tab is still a table.
  template <class Visit>
  void visit(const HtmlNode& node, std::string_view name, const Visit& found) const {
    if (node.name == name) found(node);
    for (const HtmlNode* child : node.children) visit(*child, name, found);
  }

  struct Rows {
    std::vector<SpanningRow> cells;
    /// Whether the first cell that is no title, and all beside it, are `<th>`.
    std::optional<bool> headed;
  };

  /// A row that the page hides, until a button is pressed, is still a row.
  void add_rows(const HtmlNode& node, Rows& rows) const {
    SpanningRow row;
    bool all_headings = true;
    const auto end_row = [&] {
      if (row.size() > 1 && !rows.headed) rows.headed = all_headings;
      rows.cells.push_back(std::exchange(row, {}));
    };
    const bool is_row_struck = node.name == "tr" && is_struck(page_, node);
    // A footer may be written before the body.
    for (const bool footer : {false, true}) {
      for (const HtmlNode* child : node.children) {
        if (child->name.empty() || child->name == "table" || (child->name == "tfoot") != footer)
          continue;
        if (child->name == "td" || child->name == "th") {
          row.push_back({from_html(page_, *child), child->line, span_of(*child, "colspan"),
                         span_of(*child, "rowspan")});
          if (is_row_struck) row.back().plain.text = typeset::struck(row.back().plain.text);
          all_headings = all_headings && child->name == "th";
          continue;
        }
        // Cells without a `<tr>` of their own make a row where they stand.
        if (node.name != "tr" && !row.empty()) end_row();
        add_rows(*child, rows);
      }
    }
    if (!row.empty() || node.name == "tr") end_row();
  }

  RawTable table_of(const HtmlNode& node) const {
    Rows rows;
    add_rows(node, rows);
    RawTable table = table_of_spans(std::move(rows.cells), CoveredCells::left_out);
    table.headed =
        rows.headed.value_or(false) && !table.records.empty() && table.records[0].size() > 1;
    return table;
  }

  /// A line for each block, on the line of the source where that can be kept.
  struct Flow {
    std::string draft;
    std::uint32_t line = 1;

    void add(std::string_view text) {
      draft += text;
      line += static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
    }
    void start_line(std::uint32_t source_line) {
      if (!draft.empty() && !draft.ends_with('\n')) add("\n");
      if (source_line > line) add(std::string(source_line - line, '\n'));
    }
  };

  static bool holds_block(const HtmlNode& node) {
    return is_block(node) || std::ranges::any_of(node.children, [](const HtmlNode* child) {
             return holds_block(*child);
           });
  }

  void add_flow(const HtmlNode& node, bool verbatim, Flow& flow) const {
    if (node.name.empty()) {
      return flow.add(verbatim ? node.text : replace_all(node.text, "\n", " "));
    }
    if (is_hidden(page_, node)) return;
    const bool is_container =
        node.name == "code" || node.name == "tt" || node.name == "span" || holds_block(node);
    if (!is_container || (!verbatim && !holds_block(node))) {
      return flow.add(html_draft(page_, HtmlNode{.children = {&node}}));
    }
    if (is_block(node)) flow.start_line(node.line);
    for (const HtmlNode* child : node.children)
      add_flow(*child, verbatim || node.name == "pre", flow);
    if (is_block(node)) flow.start_line(0);
  }

  std::string text_of(const HtmlNode& node) const {
    Flow flow;
    add_flow(node, false, flow);
    // The dots keep the blank lines at the ends.
    const std::string text = typeset::finished("." + flow.draft + "\n.");
    return text.substr(1, text.size() - 2);
  }

  HtmlTree page_;
};

/// Beside real tables, a `<pre>` counts only if it holds rows of numbers too.
std::vector<RawTable> tables_and_listings(const PageScanner& page) {
  std::vector<RawTable> tables = page.tables();
  const bool has_numbers = std::ranges::any_of(tables, PageScanner::numeric_rows);
  for (const std::string& listing : page.listings()) {
    for (RawTable& table : scan_document(listing)) {
      const auto is_row = [](const Record& record) {
        return record.size() > 1 && std::ranges::all_of(record, looks_numeric, &Cell::text);
      };
      if (!has_numbers || std::ranges::any_of(table.records, is_row))
        tables.push_back(std::move(table));
    }
  }
  return tables;
}

}  // namespace

bool is_web_page(std::string_view text) {
  return trim(text).starts_with('<') &&
         (has_tag(text, "<!doctype html") || has_tag(text, "<html") || has_tag(text, "<body"));
}

std::vector<RawTable> scan_web_page(std::string_view text) {
  const PageScanner page(text);
  std::vector<RawTable> tables;
  if (contains(text, "OFFSET") || contains(text, "%S"))
    tables = scan_oeis(filled_lines(page.text()));
  if (!tables.empty()) return tables;
  tables = tables_and_listings(page);
  return tables.empty() ? scan_document(page.text()) : tables;
}

std::vector<RawTable> scan_html_tables(std::string_view text) {
  return has_tag(text, "<table") ? tables_and_listings(PageScanner(text)) : std::vector<RawTable>();
}

}  // namespace exacta::io
