// How a formula meets a user's table: which column holds the values, and which each variable.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "exacta/audit/check/check.hpp"
#include "exacta/base/errors.hpp"

namespace exacta::audit {

/// The function whose values are the table's.
inline constexpr const char* term_function = "a";

struct Binding {
  io::Sheet sheet;
  std::size_t value_column = 0;
  std::vector<std::string> names{};
  /// For each name, its column, or nothing where it counts the rows.
  std::vector<std::optional<std::size_t>> columns{};
  long offset = 1;
  /// Whether the formula calls `a`, whose argument is a value of the first name.
  bool uses_terms = false;
  /// For each column, whether most of its cells are numbers.
  std::vector<bool> numeric_columns{};
  /// Those that a formula in a cell may use.
  std::vector<std::string> symbols{};

  /// Whether the formula speaks of the values itself, and so is a statement about them.
  bool is_statement() const;
  const io::Cell& value_cell(std::size_t row) const { return sheet.rows[row][value_column]; }
  /// The value of each name in a row. A blank cell gives an empty string.
  lang::List point(std::size_t row) const;
  /// The cell as whatever it looks like. Among numbers, text with a digit in it is an error.
  lang::Value value_in(std::size_t row, std::size_t column) const;
};

/// Takes built-ins such as `e` and `prime` out of a formula's unknown names. One stays a variable
/// where it heads a column, or where the formula has no other.
void drop_builtins(std::vector<lang::Session::UnknownName>& unknown, const lang::Setup& setup,
                   const std::vector<io::Sheet>& sheets);

/// Throws InputError for a variable that has no column.
Binding bind_table(const lang::Setup& setup, const lang::Source& formula, Against against);
/// The same for a formula whose unknown names are these.
Binding bind_table(const lang::Setup& setup, const lang::Source& formula,
                   const std::vector<lang::Session::UnknownName>& unknown, Against against);

/// Runs `read` on a cell, and adds the cell's place to an InputError.
template <class Read>
auto in_cell_of(const io::Sheet& sheet, const io::Cell& cell, const Read& read) {
  try {
    return read();
  } catch (InputError& error) {
    error.prepend(io::cell_place(sheet, cell) + ": ");
    throw;
  }
}

/// The cell as whatever it looks like.
lang::Value cell_value(const io::Sheet& sheet, const io::Cell& cell);

}  // namespace exacta::audit
