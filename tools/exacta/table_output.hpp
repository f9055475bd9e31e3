// Carries a table's finished rows to their place while the rest are computed, and when a run stops.
#pragma once

#include <functional>
#include <string>

#include "exacta/io/write/row_stream.hpp"

namespace exacta::cli {

struct RowDestination {
  /// Gets the next finished rows. It is called under `uninterrupted`, on any thread.
  std::function<void(io::RowStream::Finished&&)> write;
  /// Called if the run stops early, by an error or the watchdog. Returns words for the user.
  std::function<std::string()> leave;
  /// If set, it gets all the finished rows that wait for an earlier one: while that one is slow,
  /// and before the watchdog ends the process. It is called as `write` is.
  std::function<void(const std::string& lines)> keep_ahead{};
};

/// Runs the stream. A finished row reaches the destination within about 20 ms, even while every
/// core is busy with slower rows, and before the watchdog ends the process.
void carry_rows(io::RowStream& stream, const RowDestination& destination);

}  // namespace exacta::cli
