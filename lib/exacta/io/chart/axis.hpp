// A chart's scale, for numbers far beyond the range and the precision of a double.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <vector>

#include "exacta/lang/value.hpp"

namespace exacta::io {

/// A number to about 60 digits, with an exponent of any size.
using Magnitude = mpf_class;

/// Nothing for a value that is no finite number.
std::optional<Magnitude> magnitude_of(const lang::Value& value);

struct AxisStyle {
  /// Every value must then be positive.
  bool log = false;
  /// Whether the axis is widened to end on ticks, as a short log scale always is.
  bool round_ends = true;
  /// For bars, which stand on zero, or on a log scale below the least of them.
  bool from_base = false;
  bool whole_ticks = false;
};

class Axis {
 public:
  Axis(const Magnitude& least, const Magnitude& most, const AxisStyle& style);

  /// 0 at the start of the axis, and 1 at its end.
  double share(const Magnitude& value) const;

  struct Tick {
    double share;
    /// It may end in a power, `^{...}`.
    std::string label;
  };
  const std::vector<Tick>& ticks() const { return ticks_; }
  /// What the labels leave out, where the values agree in many digits. Usually empty.
  const std::string& offset() const { return offset_; }

 private:
  void divide_evenly(const AxisStyle& style);
  void divide_by_ratios();
  double scaled_share(const Magnitude& scaled) const;

  bool log_;
  /// Logarithms, on a log scale.
  Magnitude start_;
  Magnitude end_;
  std::vector<Tick> ticks_;
  std::string offset_;
};

}  // namespace exacta::io
