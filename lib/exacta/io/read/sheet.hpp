// The tables in a user's file, as cells of text that know their place: b-files, pasted lists, CSV,
// TSV, JSON, LaTeX tabulars, and pipe tables inside any text. figure.hpp reads the cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace exacta::io {

/// What the rest of a table shows about `1,234` and `1.234`.
enum class DecimalMark : std::uint8_t { point, comma, unknown };

struct Cell {
  /// Without quotes, escapes or surrounding space. Empty for a blank cell.
  std::string text;
  /// Both from 1.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  DecimalMark mark = DecimalMark::point;
};

struct Sheet {
  /// As messages name it.
  std::string file;
  /// One a column; all empty where the file has none. A grid under the corner `m \ n` is unfolded
  /// into the columns `m`, `n` and `m \ n`. A list of terms has one column, a b-file two.
  std::vector<std::string> headings{};
  /// Each as long as `headings`. Never empty.
  std::vector<std::vector<Cell>> rows{};
  /// To show to the user: what was passed over or assumed, and any gap in a b-file.
  std::vector<std::string> notes{};
  /// Why the table cannot be used, if it cannot. `choose_column` throws it, so that one broken
  /// table in a document does not bar the others.
  std::string fault{};
  /// How `cell_place` names each column of the file, where it has a name. A list has none.
  std::vector<std::string> labels{};
};

/// Every table in the text, which is UTF-8 with LF line ends. Throws InputError if there is none.
std::vector<Sheet> parse_sheets(std::string_view text, const std::string& file);
std::vector<Sheet> read_sheets(const std::filesystem::path& file);

/// The column with this heading, whatever its case, spacing or `$` signs; an exact match wins.
/// Throws InputError if several match equally.
std::optional<std::size_t> find_column(const Sheet& sheet, std::string_view heading);

struct ChosenColumn {
  Sheet sheet;
  std::size_t column = 0;
};

/// The table and column that `--column` names, by heading or by number from 1; without it, the last
/// column. Among several tables, those with a heading for each of `variables` come first, and
/// `HEADING@2` takes the second that has the heading. Throws InputError, listing the headings,
/// unless that leaves one. Tables with the same headings count as one, continued.
ChosenColumn choose_column(std::vector<Sheet> sheets, const std::optional<std::string>& column,
                           const std::vector<std::string>& variables = {});

/// `paper.md:39, column Probabilities`, or `terms.csv:7, column 2` without headings.
std::string cell_place(const Sheet& sheet, const Cell& cell);

}  // namespace exacta::io
