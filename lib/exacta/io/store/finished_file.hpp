// A finished table's file, read back so that a longer table can reuse its rows.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "exacta/io/store/descriptor.hpp"
#include "exacta/io/store/table_job.hpp"
#include "exacta/io/write/row_stream.hpp"

namespace exacta::io {

/// Keeps the stamp of a finished table in a hidden file beside it, unless its text shows it.
void record_stamp(const std::filesystem::path& file, const TableJob& job, const std::string& stamp,
                  const std::string& digest);

class FinishedFile {
 public:
  /// Throws ForeignRow, giving the cause, if the table was made in another way, or has a row that
  /// the job lacks. The job's first `done` rows are already known to be right.
  FinishedFile(const std::filesystem::path& file, const TableJob& job, RowMaker& maker,
               std::uint64_t done);

  /// Whether it is known how the file was made. If not, its rows must be computed again.
  bool trusted() const { return trusted_; }

  /// The line for this point, if the file has one. Points must come in the job's order.
  KnownLine line_for(const lang::List& point);

 private:
  void rewind();
  void advance();
  void check_rows(RowMaker& maker, bool sample, std::uint64_t done);

  Descriptor file_;
  TableWriter writer_;
  bool trusted_ = false;
  std::optional<LineReader> reader_;
  /// A grid's rows are all held, as lines.
  std::vector<std::string> grid_lines_;
  std::size_t next_grid_line_ = 0;
  /// Empty at the end.
  std::string line_;
};

}  // namespace exacta::io
