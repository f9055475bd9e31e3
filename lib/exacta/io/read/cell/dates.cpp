// Dates, which a spreadsheet makes of fractions.
#include <algorithm>
#include <array>

#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

bool is_month(std::string_view word) {
  constexpr auto months = std::to_array<std::string_view>(
      {"january", "february",  "march",   "april",    "may",      "june", "july",
       "august",  "september", "october", "november", "december", "mrz",  "mai",
       "okt",     "dez",       "ene",     "abr",      "ago",      "dic"});
  return word.size() >= 3 && std::ranges::any_of(months, [&](std::string_view month) {
           return month.starts_with(word);
         });
}

/// `d` for each day or month in digits, `y` for a year, `m` for a month's name, `?` for any other
/// word or number, and the marks between them.
std::string date_shape(std::string_view text) {
  std::string shape;
  while (!text.empty()) {
    if (const std::size_t digits = take_digits(text).size(); digits > 0) {
      shape += digits <= 2 ? 'd' : digits == 4 ? 'y' : '?';
      continue;
    }
    const std::size_t letters = std::ranges::find_if_not(text, is_letter) - text.begin();
    shape += letters == 0 ? text[0] : is_month(text.substr(0, letters)) ? 'm' : '?';
    text.remove_prefix(std::max<std::size_t>(letters, 1));
  }
  return shape;
}

}  // namespace

bool is_date(std::string_view text, bool in_digits) {
  if (text.size() > 30) return false;
  std::string shape = date_shape(lowercase(text));
  for (const char* time : {" d:d:d", " d:d", "?d:d:d"}) shape = replace_all(shape, time, "");
  constexpr auto numeric = std::to_array<std::string_view>(
      {"d/d/d", "d/d/y", "y/d/d", "d.d.d", "d.d.y", "d-d-d", "d-d-y", "y-d-d"});
  if (std::ranges::find(numeric, shape) != numeric.end()) return in_digits;
  std::erase_if(shape, [](char c) { return contains(" -./,", std::string_view(&c, 1)); });
  constexpr auto worded = std::to_array<std::string_view>({"dm", "md", "my", "dmd", "dmy", "mdy"});
  return std::ranges::find(worded, shape) != worded.end();
}

}  // namespace exacta::io
