// Computes a table into a file, a device or standard output.
#pragma once

#include <filesystem>
#include <string>

#include "command.hpp"
#include "exacta/io/store/table_job.hpp"

namespace exacta::cli {

// With `keep_values`, each returns the table's rows.

/// Rows show as they are finished. If `device` is empty, on standard output.
io::Table stream_table(const Invocation& invocation, const io::TableJob& job,
                       const std::string& device, bool keep_values);

/// The file is replaced only by a finished table.
io::Table store_table(const Invocation& invocation, const io::TableJob& job,
                      const std::filesystem::path& file, bool keep_values);

}  // namespace exacta::cli
