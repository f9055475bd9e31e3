// What a line or bar chart shows of a table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exacta/io/chart/axis.hpp"
#include "exacta/io/chart/chart.hpp"

namespace exacta::io {

struct Series {
  struct Sample {
    Magnitude x;
    /// Nothing where the value cannot be drawn.
    std::optional<Magnitude> y;
  };
  std::string label;
  /// In order of x.
  std::vector<Sample> samples{};
};

struct SeriesSet {
  std::vector<Series> series;
  std::string x_label;
  std::string y_label;
  /// For bars, and where x is no number: the name of each x, which is then 0, 1, 2, ...
  std::vector<std::string> categories;
  bool whole_x = true;
  bool whole_y = true;
  /// What cannot be drawn.
  std::vector<std::string> notes;
};

Chart draw_series(const SeriesSet& set, const ChartStyle& style);
Chart draw_grid(const Table& table, const ChartStyle& style);

/// A value's text for a label: short, with `∞` for `oo`.
std::string label_of(const lang::Value& value, std::size_t width = 16);

}  // namespace exacta::io
