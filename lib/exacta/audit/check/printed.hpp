// Whether a printed figure is a computed value. Integers, fractions and lists compare by value. A
// decimal must be the value correctly rounded, or cut if it ends in + or an ellipsis. Strings may
// differ in the spaces around their separators.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exacta/io/read/cell/figure.hpp"
#include "exacta/lang/value.hpp"

namespace exacta::audit {

struct Difference {
  /// `entry 3`, `entry 2.1` in a list of lists, or `length`.
  std::string where;
  std::string printed;
  std::string computed;
};

struct Match {
  bool agrees = true;
  /// For a list: where it disagrees.
  std::vector<Difference> differences;
  /// The fewest significant digits of a decimal that was compared only to its last digit.
  std::optional<long> digits;
  /// Whether any of those was cut, and whether any was rounded.
  bool truncated = false;
  bool rounded = false;
  /// Whether a real was compared, by its certified digits.
  bool certified = false;
  /// How many computed entries an ellipsis stands for. They were compared with nothing.
  std::size_t left_out = 0;
};

/// Whether the figure is a decimal, or a list with one in it.
bool holds_decimal(const io::Figure& printed);

/// Throws InputError if the figure is not of the value's type, and UndecidedError for a real that
/// cannot be told from an exact figure, or from the edge of a decimal's last digit.
Match match_printed(const io::Figure& printed, const lang::Value& computed);

/// The value, and the same in the figure's manner where that helps to compare the two:
/// `1/3 = 3/9`, `2/3 ≈ 66.667%`.
std::string computed_beside(const io::Figure& printed, const lang::Value& computed);

}  // namespace exacta::audit
