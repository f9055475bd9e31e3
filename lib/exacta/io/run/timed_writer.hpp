// Writes a table's finished rows while the rest are computed, and when a run stops.
#pragma once

#include <functional>
#include <string>

#include "exacta/io/run/exit_hooks.hpp"
#include "exacta/io/write/row_stream.hpp"

namespace exacta::io {

/// These are called on any thread, one at a time, and under the hooks' lock.
struct RowDestination {
  /// Gets the next finished rows.
  std::function<void(RowStream::Finished&&)> write;
  /// Called before the process is ended in the middle of the run.
  ExitHooks::LastWords leave;
  /// If set, it gets all the finished rows that wait for an earlier one: while that one is slow,
  /// and when the run is cancelled or the process is ended.
  std::function<void(const std::string& lines)> keep_ahead{};
};

/// Runs the stream. A finished row reaches the destination within about 20 ms, even while every
/// core is busy with slower rows.
void write_rows(RowStream& stream, const RowDestination& destination, const ExitHooks& hooks);

}  // namespace exacta::io
