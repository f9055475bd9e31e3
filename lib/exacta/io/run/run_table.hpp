// All that `table` does: computes a table into a file, a device or a function, and draws it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

#include "exacta/io/run/exit_hooks.hpp"
#include "exacta/io/run/plot.hpp"
#include "exacta/io/write/table_job.hpp"

namespace exacta::io {

struct TableOutput {
  /// A file is replaced only by a finished table. A device or a pipe gets the rows as they come.
  std::optional<std::filesystem::path> file{};
  /// Whether to reuse the rows that the file has.
  bool resume = false;
  std::optional<Plot> plot{};
  // These two may be called on any thread.
  /// Without a file, it gets the table's text as rows are finished.
  std::function<void(std::string_view)> write{};
  /// It gets remarks for the user, such as how many rows are reused.
  NoteSink note{};
  ExitHooks hooks{};
};

/// The format that the file's extension names, or Markdown where it has none or `.txt`. Throws
/// InputError for another extension.
Format format_for(const std::filesystem::path& file);

/// After an Error or Cancelled, FILE.partial keeps the finished rows, and the next run of the same
/// table goes on from them. A fault in the output is found before any row is computed.
void run_table(const TableJob& job, TableOutput output);

}  // namespace exacta::io
