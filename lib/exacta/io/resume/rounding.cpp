#include "exacta/io/resume/rounding.hpp"

#include <algorithm>
#include <span>

#include "exacta/base/stack.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

bool stands_between_digits(std::string_view line, std::string_view sign) {
  for (std::size_t at = 0; (at = line.find(sign, at + 1)) != std::string_view::npos;) {
    const std::size_t after = at + sign.size();
    if (is_digit(line[at - 1]) && after < line.size() && is_digit(line[after])) return true;
  }
  return false;
}

}  // namespace

bool shows_decimal(std::string_view line) {
  return stands_between_digits(line, ".") || stands_between_digits(line, "e-") ||
         stands_between_digits(line, " \\times 10^{-");
}

bool shows_fraction(std::string_view line) {
  return stands_between_digits(line, "/") || stands_between_digits(line, "}{");
}

bool rounding_would_show(const lang::List& row, std::size_t keys) {
  require_stack();
  return std::ranges::any_of(std::span(row).subspan(keys), [](const lang::Value& value) {
    if (value.is_list()) return rounding_would_show(value.list(), 0);
    return value.is_real() || (value.is_rational() && !value.is_integer());
  });
}

}  // namespace exacta::io
