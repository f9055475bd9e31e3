// `table --plot`.
#pragma once

#include <filesystem>
#include <optional>

#include "command.hpp"
#include "exacta/io/chart/chart.hpp"

namespace exacta::cli {

struct Plot {
  std::filesystem::path file;
  io::ChartStyle style;
  /// Whether --chart chose the kind.
  bool kind_given = false;
};

/// Nothing without --plot. Throws InputError, before any row is computed, for a file that cannot
/// be written.
std::optional<Plot> plot_asked_for(const Invocation& invocation);

/// The rows of a table's file, for a run that did not compute them all.
io::Table stored_values(const std::filesystem::path& file, io::Table outline);

void write_plot(const Invocation& invocation, Plot plot, const io::Table& table);

}  // namespace exacta::cli
