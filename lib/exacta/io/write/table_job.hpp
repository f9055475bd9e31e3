// A table to be written row by row, and the way from its lines to its text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "exacta/io/write/format_notes.hpp"
#include "exacta/io/write/tabulate.hpp"

namespace exacta::io {

struct TableJob {
  lang::Setup setup;
  TableRequest request;
  Style style;
  bool grid = false;
};

/// Writes the job's rows as lines. A grid can be laid out only at the end, so until then its rows
/// are lines of CSV. Throws InputError if the table does not fit the layout.
TableWriter line_writer(const TableJob& job, const Table& outline);

/// The formula that a cell of the job's grid holds, if the format sets formulas apart from text.
std::optional<lang::Value> formula_in_grid(const TableJob& job, const std::string& text);

/// Turns whole lines, given a few at a time, into the table's text.
class TableText {
 public:
  /// `note` gets the FormatNotes.
  TableText(const TableJob& job, Table outline, std::function<void(std::string_view)> write,
            NoteSink note = {});

  void add(std::string lines);
  /// Writes a grid, or the end of any other table. Without any lines it writes nothing.
  void finish();

 private:
  const TableJob& job_;
  TableWriter writer_;
  /// With the rows of a grid.
  Table table_;
  std::function<void(std::string_view)> write_;
  FormatNotes notes_;
  bool empty_ = true;
};

}  // namespace exacta::io
