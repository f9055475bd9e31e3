// Lists as programs print them: `%1 = [1, 4, 9]`, `Out[1]= {{1, 1}, {2, 4}}`, `{1: 1, 2: 4}`,
// `array([1, 4, 9])`, `[Fraction(1, 2), Fraction(1, 3)]`, and several lists that each have a name.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/read/scan/program_numbers.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr std::string_view openers = "[{(";

long depth_change(char c) {
  return c == '[' || c == '{' || c == '(' ? 1 : c == ']' || c == '}' || c == ')' ? -1 : 0;
}

/// One printed list, from its opening bracket on, with a line break for each line of the file.
struct Listing {
  std::string label;
  std::string text;
  std::uint32_t line = 0;
  /// Whether a command or a label stands between it and the list before it.
  bool is_new_output = false;
};

/// Removes `%1 =`, `Out[1]=`, `p :=`, `a(n):` or an A-number, and returns it without its sign.
std::string take_label(std::string_view& text) {
  if (text.size() > 8 && text[0] == 'A' && all_digits(text.substr(1, 6)) && text[7] == ' ') {
    std::string name(text.substr(0, 7));
    text = trim(text.substr(text[8] == ',' ? 9 : 8));
    return name;
  }
  const std::size_t sign = text.find_first_of("=:");
  if (sign == text.npos || (!is_letter(text[0]) && text[0] != '%') ||
      text.find_first_of(",;\t") < sign) {
    return {};
  }
  std::string name(trim(text.substr(0, sign)));
  text = trim(text.substr(sign + (text.substr(sign, 2) == ":=" ? 2 : 1)));
  return name;
}

/// Lines such as `a(2) = [1, 2]` are the terms of one sequence.
bool is_term_label(const std::string& label) {
  return !label.starts_with("Out") && !scan_named_terms({{label + " = 0", 1}}).empty();
}

/// Removes `List(` and the like, where a bracket follows.
void take_wrapper(std::string_view& text) {
  for (const std::string_view name : {"List(", "Vecsmall(", "Vec(", "Mat(", "array(", "np.array(",
                                      "Matrix(", "vector(", "dict_values(", "Counter(", "Map("}) {
    std::string_view rest = text;
    if (take_prefix(rest, name) && (trim(rest).starts_with('[') || trim(rest).starts_with('{')))
      text = trim(rest);
  }
}

bool starts_with_number(std::string_view text) {
  return looks_numeric(text.substr(0, text.find_first_of(",; \t")));
}

using LineIterator = std::vector<Line>::const_iterator;

/// Reads on to the bracket that closes the list. Nothing if more than punctuation follows it.
std::optional<std::string> take_bracketed(std::string_view text, LineIterator& line,
                                          LineIterator end) {
  std::string list;
  for (long depth = 0;;) {
    std::size_t size = 0;
    while (size < text.size() && (depth += depth_change(text[size++])) > 0) continue;
    list += text.substr(0, size);
    if (depth <= 0) {
      const std::string_view rest = text.substr(size, text.find("dtype=") - size);
      return rest.find_first_not_of(")~;., \t") == rest.npos ? std::optional(list) : std::nullopt;
    }
    if (line + 1 == end) return list;
    list.append(line[1].number - line->number, '\n');
    text = (++line)->text;
    // Mathematica marks the lines that carry on.
    if (text.starts_with("> ")) text.remove_prefix(1);
  }
}

/// A list without brackets goes on while its lines end in a comma.
std::string take_bare(std::string_view text, LineIterator& line, LineIterator end) {
  std::string list = "[" + std::string(text);
  while (list.ends_with(',') && line + 1 != end && starts_with_number(trim(line[1].text))) {
    list.append(line[1].number - line->number, '\n');
    list += trim((++line)->text);
  }
  return list + "]";
}

/// Cuts a list into rows of cells, keeping count of the lines.
class RowScanner {
 public:
  RowScanner(std::string_view text, std::uint32_t line) : rest_(text), line_(line) {}

  /// For `[[1, 1], [2, 4]]`, after the first bracket. Nothing if an item is no list.
  std::optional<std::vector<Record>> nested_rows() {
    std::vector<Record> rows;
    for (skip(" \t\n,~"); rest_.size() > 1 && !is_ellipsis(rest_.substr(0, rest_.size() - 1));
         skip(" \t\n,~")) {
      if (!contains(openers, rest_.substr(0, 1))) return std::nullopt;
      rest_.remove_prefix(1);
      rows.push_back(cells(""));
      if (rest_.empty()) return std::nullopt;
      rest_.remove_prefix(1);
    }
    return rest_.empty() ? std::nullopt : std::optional(rows);
  }

  /// For `[1, 1; 2, 4]`, after the bracket.
  std::vector<Record> matrix_rows() {
    std::vector<Record> rows{cells(";")};
    while (take_prefix(rest_, ";")) rows.push_back(cells(";"));
    return rows;
  }

  /// Up to the closing bracket or one of `enders`. Commas part them, or else spaces.
  Record cells(std::string_view enders) {
    const std::string_view row = rest_.substr(0, length_until(enders));
    RowScanner inner(row, line_);
    const bool has_commas = inner.length_until(",") < row.size();
    Record record;
    for (inner.skip(" \t\n"); !inner.rest_.empty(); inner.skip(" \t\n")) {
      const std::string_view item =
          inner.rest_.substr(0, inner.length_until(has_commas ? "," : " \t\n"));
      add_cell(record, on_one_line(item), inner.line_);
      inner.advance(std::min(item.size() + 1, inner.rest_.size()));
    }
    advance(row.size());
    return record;
  }

 private:
  /// A line break between two digits is kept in sight, as the number may or may not go on.
  static std::string on_one_line(std::string_view item) {
    std::string out;
    for (const std::string_view part : split(trim(item), '\n')) {
      if (trim(part).empty()) continue;
      if (!out.empty())
        out += is_digit(out.back()) && is_digit(trim(part)[0]) ? " (new line) " : " ";
      out += trim(part);
    }
    return out;
  }

  std::size_t length_until(std::string_view enders) const {
    long depth = 0;
    for (std::size_t i = 0; i < rest_.size(); ++i) {
      depth += depth_change(rest_[i]);
      if (depth < 0 || (depth == 0 && enders.find(rest_[i]) != enders.npos)) return i;
    }
    return rest_.size();
  }

  void advance(std::size_t size) {
    line_ += static_cast<std::uint32_t>(std::ranges::count(rest_.substr(0, size), '\n'));
    rest_.remove_prefix(size);
  }

  void skip(std::string_view characters) {
    advance(std::min(rest_.find_first_not_of(characters), rest_.size()));
  }

  std::string_view rest_;
  std::uint32_t line_;
};

bool are_equally_wide(const std::vector<Record>& rows) {
  return !rows.empty() && rows[0].size() > 1 &&
         std::ranges::all_of(rows, [&](const Record& row) { return row.size() == rows[0].size(); });
}

/// Lists of one length are the rows of a table. Otherwise each is a term, as in a triangle.
RawTable table_of_rows(std::vector<Record> rows, std::uint32_t line) {
  if (are_equally_wide(rows)) {
    return {.records = std::move(rows),
            .notes = {fmt::format("{}: each inner list is read as a row", line)}};
  }
  RawTable table{.listed = true};
  for (const Record& row : rows) {
    std::string text;
    for (const Cell& cell : row) text += (text.empty() ? "" : ", ") + cell.text;
    table.records.push_back({{"[" + text + "]", row.empty() ? line : row[0].line,
                              static_cast<std::uint32_t>(table.records.size() + 1)}});
  }
  return table;
}

/// `{1: 1, 2: 4}` or `{1 -> 1, 2 -> 4}`. Nothing unless every item is such a pair.
std::optional<RawTable> table_of_keys(const Record& items) {
  RawTable table;
  for (const Cell& item : items) {
    const std::size_t at = std::min(item.text.find(':'), item.text.find("->"));
    if (at == item.text.npos) return std::nullopt;
    Record& record = table.records.emplace_back();
    add_cell(record, item.text.substr(0, at), item.line);
    add_cell(record, item.text.substr(at + (item.text[at] == ':' ? 1 : 2)), item.line);
  }
  return items.empty() ? std::nullopt : std::optional(table);
}

std::optional<RawTable> table_of(const Listing& listing) {
  const std::string_view inside = std::string_view(listing.text).substr(1);
  const RowScanner scanner(inside, listing.line);
  if (auto rows = RowScanner(scanner).nested_rows(); rows && !rows->empty()) {
    return table_of_rows(*std::move(rows), listing.line);
  }
  // Without the spaces, `[0,5; 0,25]` is a list of decimals.
  if (contains(inside, ";") && (contains(inside, ", ") || listing.label.starts_with('%'))) {
    std::vector<Record> rows = RowScanner(scanner).matrix_rows();
    if (are_equally_wide(rows)) return RawTable{.records = std::move(rows)};
  }
  if (contains(inside, ":") || contains(inside, "->")) {
    if (auto table = table_of_keys(RowScanner(scanner).cells(""))) return table;
  }
  std::vector<Line> lines = filled_lines(listing.text);
  for (Line& line : lines) line.number += listing.line - 1;
  return scan_term_list(lines);
}

/// A loop prints one short list a line, and PARI/GP one row of a matrix a line.
std::optional<RawTable> table_of_lines(const std::vector<Listing>& listings) {
  RawTable table;
  for (const Listing& listing : listings) {
    table.records.push_back(
        RowScanner(std::string_view(listing.text).substr(1), listing.line).cells(""));
  }
  const bool is_rows = are_equally_wide(table.records) &&
                       (table.records[0].size() <= 3 || !contains(listings[0].text, ","));
  return is_rows ? std::optional(table) : std::nullopt;
}

/// Lists that follow one named `n`, and are as long, are the columns of one table.
std::optional<RawTable> table_of_columns(const std::vector<RawTable>& lists) {
  const auto is_column = [&](const RawTable& list) {
    return list.listed && list.fault.empty() && list.records.size() == lists[0].records.size();
  };
  if ((lists[0].name != "n" && lists[0].name != "index") ||
      !std::ranges::all_of(lists, is_column)) {
    return std::nullopt;
  }
  RawTable table{.records = std::vector<Record>(lists[0].records.size() + 1), .headed = true};
  for (const RawTable& list : lists) {
    add_cell(table.records[0], list.name, list.records.empty() ? 0 : list.records[0][0].line);
    for (std::size_t i = 0; i < list.records.size(); ++i) {
      add_cell(table.records[i + 1], list.records[i][0].text, list.records[i][0].line);
    }
  }
  return table;
}

struct Listings {
  std::vector<Listing> found;
  std::vector<std::string> notes;
  /// Whether any line is neither a list nor a command.
  bool has_prose = false;
};

/// Nothing is found if a line of numbers stands outside the lists.
Listings listings_in(const std::vector<Line>& lines) {
  Listings listings;
  bool is_new_output = true;
  bool is_bare = false;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const bool is_typed = is_command(line->text);
    std::string_view text = trim(line->text);
    Listing listing{.label = take_label(text), .line = line->number};
    take_wrapper(text);

    is_new_output = is_new_output || is_typed || !listing.label.empty();
    const bool is_list = !is_typed && !text.empty();
    if (is_list && contains(openers, text.substr(0, 1))) {
      const std::optional<std::string> list = take_bracketed(text, line, lines.end());
      if (!list) return {};
      listing.text = with_plain_numbers(*list);
    } else if (is_list && !listing.label.empty() && !is_term_label(listing.label) &&
               contains(text, ",") && starts_with_number(text)) {
      // `n=1, 5` above `n=2, 7` are rows.
      if (!listings.found.empty() && listings.found.back().label == listing.label) return {};
      listing.text = take_bare(text, line, lines.end());
      is_bare = true;
    } else {
      if (!is_typed && listing.label.empty() && starts_with_number(text)) return {};
      if (!text.empty()) listings.notes.push_back(passed_over(line->number, line->text));
      listings.has_prose = listings.has_prose || (is_list && listing.label.empty());
      continue;
    }
    listing.is_new_output = std::exchange(is_new_output, false);
    listings.found.push_back(std::move(listing));
  }
  return is_bare && listings.found.size() == 1 ? Listings{} : listings;
}

}  // namespace

bool is_command(std::string_view line) {
  if (line.starts_with("? ")) return std::ranges::any_of(line, is_letter);
  constexpr auto prompts = std::to_array<std::string_view>(
      {">>>", "gp >", "gp>", "sage:", "julia>", "In[", "In [", "time = "});
  // PARI/GP may show the time of day first: `(12:30) gp >`.
  if (line.starts_with('(') && line.size() > 8 && line[3] == ':') line.remove_prefix(8);
  return std::ranges::any_of(prompts, [&](auto prompt) { return line.starts_with(prompt); });
}

std::vector<RawTable> scan_program_output(const std::vector<Line>& lines) {
  Listings listings = listings_in(lines);
  const std::vector<Listing>& found = listings.found;
  if (found.empty() ||
      (found.size() > 1 && std::ranges::any_of(found, is_term_label, &Listing::label)))
    return {};
  std::vector<RawTable> tables;
  if (std::ranges::all_of(found, &Listing::is_new_output)) {
    for (const Listing& listing : found) {
      std::optional<RawTable> table = table_of(listing);
      if (!table) return {};
      if (found.size() > 1) {
        table->name =
            listing.label.empty() ? fmt::format("list {}", tables.size() + 1) : listing.label;
      }
      tables.push_back(*std::move(table));
    }
    if (std::optional<RawTable> joined = table_of_columns(tables)) tables = {*std::move(joined)};
  } else if (std::ranges::count(found, true, &Listing::is_new_output) == 1 && !listings.has_prose) {
    if (std::optional<RawTable> table = table_of_lines(found)) tables.push_back(*std::move(table));
  }
  constexpr std::size_t most_notes = 100;
  if (tables.size() > 1) listings.notes.resize(std::min(listings.notes.size(), most_notes));
  for (RawTable& table : tables) {
    table.notes.insert(table.notes.end(), listings.notes.begin(), listings.notes.end());
  }
  return tables;
}

}  // namespace exacta::io
