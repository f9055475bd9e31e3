// A finished table's file, read back so that a longer table can reuse its rows.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "exacta/io/store/descriptor.hpp"
#include "exacta/io/write/row_stream.hpp"
#include "exacta/io/write/table_job.hpp"

namespace exacta::io {

/// Keeps the stamp of a finished table in a hidden file beside it, unless its text shows it.
void record_stamp(const std::filesystem::path& file, const TableJob& job, const std::string& stamp,
                  const std::string& digest);
/// Keeps it in any case. `digest` is that of the table's text.
void write_stamp(const std::filesystem::path& file, const std::string& stamp,
                 const std::string& digest);
void remove_stamp(const std::filesystem::path& file);

class FinishedFile {
 public:
  /// Throws ForeignRow, giving the cause, if the table was made in another way, or has a row that
  /// the job lacks. The job's first `done` rows are already known to be right.
  FinishedFile(const std::filesystem::path& file, const TableJob& job, RowMaker& maker,
               std::uint64_t done);

  /// Whether it is known how the file was made. If not, its rows must be computed again.
  bool trusted() const { return trusted_; }
  /// Whether it is trusted for its headings alone, and `--digits 0` could have written it as well.
  bool may_be_rounded() const { return may_be_rounded_; }
  /// Says why its rows are computed again.
  std::string comparison_note() const;
  /// What its stamp suggests as the cause of a row that differs, to stand before it. May be empty.
  std::string likely_difference() const;

  /// Computes every row again, and throws ForeignRow if one differs. It uses the file up.
  void compare_all_rows(RowMaker& maker);

  /// The line for this point, if the file has one. Points must come in the job's order.
  KnownLine line_for(const lang::List& point);

 private:
  struct StoredRow {
    lang::List point;
    std::uint64_t position = 0;
    std::string line;
  };

  void rewind();
  void advance();
  void visit_rows(const RowMaker& maker, const std::function<void(StoredRow&)>& visit);
  void compare_row(RowMaker& maker, StoredRow& row);
  void judge_by_rows(RowMaker& maker, std::uint64_t done);

  std::string label_;
  Descriptor file_;
  TableWriter writer_;
  bool trusted_ = false;
  bool may_be_rounded_ = false;
  /// Whether its stamp covers the whole text of the loaded files, and that has changed.
  bool loaded_text_changed_ = false;
  std::optional<LineReader> reader_;
  /// A grid's rows are all held, as lines.
  std::vector<std::string> grid_lines_;
  std::size_t next_grid_line_ = 0;
  /// Empty at the end.
  std::string line_;
};

}  // namespace exacta::io
