// One run of digits, with its thousands separators, decimal mark, exponent and signs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace exacta::io {

/// Joins the digits of a fraction that is set as one sign, as in `1 1⁄2` for `1½`.
inline constexpr std::string_view fraction_slash = "⁄";
/// Follows each digit of a decimal's repeating part.
inline constexpr std::string_view combining_overline = "\u0305";

/// The text with one spelling for each sign, in lower case: `2¹⁰` and `2**10` become `2^(10)` and
/// `2^10`. Nothing that shows is dropped.
std::string standard_spelling(std::string_view text);

/// The digits of a whole number that is written plainly, or in threes with one of these separators.
std::optional<std::string> ungrouped(std::string_view text, std::string_view separators);

/// A number's text in standard spelling, taken apart: `≈ -1.5e3%`.
struct NumberParts {
  /// All that follows `≈` and comes before `%`.
  std::string expression;
  /// The same without its sign and exponent.
  std::string body;
  std::string exponent;
  int sign = 1;
  bool approximate = false;
  bool percent = false;
  bool truncated = false;
};
NumberParts parts_of(std::string_view text);

struct Mantissa {
  std::string whole;
  std::string fraction;
};
std::optional<Mantissa> mantissa_of(std::string_view text, char point);

/// The readings of a number with a decimal point, and with a decimal comma.
struct MarkReadings {
  std::optional<Mantissa> point;
  std::optional<Mantissa> comma;

  explicit MarkReadings(const NumberParts& parts);
  bool differ() const { return point && comma && point->fraction != comma->fraction; }
};

}  // namespace exacta::io
