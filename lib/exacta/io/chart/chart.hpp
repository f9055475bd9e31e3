// A table drawn as SVG. The same table always gives the same bytes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "exacta/io/write/table.hpp"

namespace exacta::io {

enum class ChartKind : std::uint8_t { line, bar, grid };

struct ChartStyle {
  ChartKind kind = ChartKind::line;
  std::string title{};
  /// Empty: the heading of the variable, or of the only column.
  std::string x_label{};
  std::string y_label{};
  /// Whether values go on a logarithmic scale.
  bool log = false;
};

struct Chart {
  std::string svg;
  /// What could not be drawn, such as `oo` or 0 on a log scale. The picture says so too.
  std::vector<std::string> notes;
};

/// Lines and bars: the last variable runs along the x axis, and each column is a series for each
/// value of the other variables. A column of lists is a series a row, against position in the list.
/// A table without variables has its first column as x.
/// A grid takes two variables, down and across. The first column is each cell's text, and the
/// second, or else the first, is the category that colours it.
/// Throws InputError if there is nothing to draw.
Chart draw_chart(const Table& table, const ChartStyle& style);

}  // namespace exacta::io
