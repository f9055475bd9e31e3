#include "exacta/io/read/scan/program_numbers.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "exacta/exact/numbers.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

bool is_name_part(char c) { return is_alphanumeric(c) || c == '.' || c == '_'; }

bool is_plain_number(std::string_view text) {
  return std::ranges::any_of(text, is_digit) &&
         text.find_first_not_of("0123456789-+./eE") == text.npos;
}

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  return text.size() > 2 && text[0] == '\'' && text.back() == '\'' ? text.substr(1, text.size() - 2)
                                                                   : text;
}

/// Removes a call such as `Fraction(1, 2)` that stands for a number, and returns the number.
std::optional<std::string> take_constructor(std::string_view& text, std::string_view name) {
  const std::string key = "|" + std::string(name.substr(name.rfind('.') + 1)) + "|";
  if (!contains(
          "|Fraction|Rational|mpq|fmpq|mpz|fmpz|Integer|Decimal|mpf|int32|int64|uint64|float64|",
          key)) {
    return std::nullopt;
  }
  const std::string_view rest = text.substr(name.size());
  const std::size_t end = rest.find_first_of("()[]\n", 1);
  if ((!rest.starts_with('(') && !rest.starts_with('[')) || end == rest.npos ||
      !contains(")]", rest.substr(end, 1))) {
    return std::nullopt;
  }
  std::vector<std::string_view> parts = split(rest.substr(1, end - 1), ',');
  std::ranges::transform(parts, parts.begin(), unquoted);
  const bool is_ratio = parts.size() == 2 && contains("|Fraction|Rational|mpq|fmpq|", key);
  if ((parts.size() > 1 && !is_ratio) || !std::ranges::all_of(parts, is_plain_number))
    return std::nullopt;
  text = rest.substr(end + 1);
  return is_ratio ? std::string(parts[0]).append("/").append(parts[1]) : std::string(parts[0]);
}

}  // namespace

std::string with_plain_numbers(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const bool after_digit = !out.empty() && (is_digit(out.back()) || out.back() == '.');
    const std::size_t size = std::ranges::find_if_not(text, is_name_part) - text.begin();
    std::string_view word = text.substr(0, std::max<std::size_t>(size, 1));
    if (word == "`" && after_digit) {
      text.remove_prefix(std::min(text.find_first_not_of("`0123456789."), text.size()));
      continue;
    }
    if (word == "'") word = text.substr(0, std::min(text.find_first_of("', ", 1), text.size()) + 1);
    if (const std::optional<std::string> number = take_constructor(text, word)) {
      out += *number;
      continue;
    }
    text.remove_prefix(word.size());
    if (word.ends_with('L') && all_digits(word.substr(0, word.size() - 1))) word.remove_suffix(1);
    out += is_plain_number(unquoted(word)) ? unquoted(word) : word;
  }
  return out;
}

}  // namespace exacta::io
