// The reader's steps: a scanner for each syntax cuts text into records, and `shape_sheet` finds the
// headings and rows among them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "exacta/exact/numbers.hpp"
#include "exacta/io/read/markup/markup.hpp"
#include "exacta/io/read/sheet.hpp"

namespace exacta::io {

struct Line {
  std::string_view text;
  std::uint32_t number;
};

/// The lines that are not blank.
std::vector<Line> filled_lines(std::string_view text);

using Record = std::vector<Cell>;

/// Appends a cell, trimmed.
void add_cell(Record& record, std::string_view text, std::uint32_t line);

/// Says that a footnote mark was passed over, which its author may have meant as a warning.
std::string footnote_passed_over(std::uint32_t line);

/// The note on a line that is no part of the table.
std::string passed_over(std::uint32_t line, std::string_view text);

struct RawTable {
  std::vector<Record> records{};
  /// Whether the syntax marks the first record as the headings.
  bool headed = false;
  /// Whether cells are parted by spaces, so that a title looks like a wide record.
  bool spaced = false;
  /// Whether each record is one term of a list, and so none is a heading.
  bool listed = false;
  /// Where no number shows its own.
  DecimalMark usual_mark = DecimalMark::point;
  // Each of these starts with its line: `7: ...`.
  std::vector<std::string> notes{};
  std::string fault{};
  /// What the file calls the sequence, where it holds several. It heads the values.
  std::string name{};
};

// Each scanner returns nothing for text that is not in its syntax.
std::optional<RawTable> scan_json(std::string_view text);
std::vector<RawTable> scan_latex(std::string_view text);
std::vector<RawTable> scan_pipe_tables(std::string_view text);
/// OEIS entries, in the internal format or as the text of their pages.
std::vector<RawTable> scan_oeis(const std::vector<Line>& lines);
/// One table for each name in lines such as `p(6) = 36`.
std::vector<RawTable> scan_named_terms(const std::vector<Line>& lines);
/// The same for one name. With several, the table has a fault.
std::optional<RawTable> scan_labelled_terms(const std::vector<Line>& lines);
/// Lists as PARI/GP, Mathematica and Python print them, among the commands that made them.
std::vector<RawTable> scan_program_output(const std::vector<Line>& lines);
std::optional<RawTable> scan_term_list(const std::vector<Line>& lines);
/// CSV, TSV, b-files and single columns.
RawTable scan_delimited(std::vector<Line> lines);

/// One line's fields, with quotes and formula guards undone. A space stands for any run of them.
Record split_fields(const Line& line, char separator);

/// Whether the line is a command typed at a prompt, such as `>>> f(3)`.
bool is_command(std::string_view line);

/// The tables of a text in any syntax but that of a whole web page.
std::vector<RawTable> scan_document(std::string_view text);

/// The two names in a grid's corner, `m \ n`.
std::optional<std::pair<std::string, std::string>> grid_variables(const Record& headings);
/// Whether the records start a table on its side, as `n, 1, 2, 3` and `a(n), 1, 4, 9` do.
bool runs_across(const Record& first, const Record& second);

/// `Total` or `Sum`.
bool is_total(std::string_view text);

/// Takes the headings out of the records, and with them any titles and footers, which it notes.
Record take_headings(RawTable& table);

/// Says that one index does not follow the other.
std::string index_gap(const Integer& before, const Integer& after);

/// Nothing if the table has no rows.
std::optional<Sheet> shape_sheet(RawTable table, const std::string& file);

}  // namespace exacta::io
