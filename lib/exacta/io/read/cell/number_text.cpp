#include "exacta/io/read/cell/number_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "exacta/exact/errors.hpp"
#include "exacta/exact/utf8.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// Typographic signs, spaces and digits as their ASCII equals, in lower case.
std::string plain_number(std::string_view text) {
  std::string out;
  for (text = trim(text); !text.empty();) {
    const char32_t c = take_character(text);
    const auto among = [&](std::u32string_view set) { return c > 0x7F && set.find(c) != set.npos; };
    if (among(U"−–—‒‐‑﹣")) {
      out += '-';
    } else if (among(U"\u00A0\u2007\u2009\u202F")) {
      out += ' ';
    } else if (among(U"⁄∕’…∞")) {
      out += c == U'’' ? "'" : c == U'…' ? "..." : c == U'∞' ? "oo" : "/";
    } else if (!among(U"\u200B\u200E\u200F\uFEFF")) {
      constexpr char32_t full_width = U'０' - U'0';
      const char32_t narrow = c >= U'！' && c <= U'～' ? c - full_width : c;
      append_character(out, narrow >= U'A' && narrow <= U'Z' ? narrow + 32 : narrow);
    }
  }
  return out;
}

/// The digits of a whole number that is written plainly or in threes.
std::optional<std::string> ungrouped(std::string_view text, std::string_view separators) {
  std::string digits(take_digits(text));
  if (text.empty()) return digits;
  if (digits.empty() || digits.size() > 3 || digits[0] == '0') return std::nullopt;
  const std::string_view separator = text.substr(0, 1);
  if (!contains(separators, separator)) return std::nullopt;
  while (take_prefix(text, separator)) {
    const std::string_view group = take_digits(text);
    if (group.size() != 3) return std::nullopt;
    digits += group;
  }
  return text.empty() ? std::optional(digits) : std::nullopt;
}

struct Mantissa {
  std::string whole;
  std::string fraction;
};

std::optional<Mantissa> mantissa_of(std::string_view text, char point) {
  const std::size_t at = std::min(text.find(point), text.size());
  const auto whole = ungrouped(text.substr(0, at), point == '.' ? ", '_" : ". '_");
  std::string fraction;
  if (at < text.size()) {
    // Long decimals are printed in groups of three or more, the last perhaps shorter.
    const std::vector<std::string_view> groups = split(text.substr(at + 1), ' ');
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (i + 1 < groups.size() && groups[i].size() < 3) return std::nullopt;
      fraction += groups[i];
    }
  }
  if (!whole || !all_digits(*whole + fraction)) return std::nullopt;
  return Mantissa{*whole, fraction};
}

/// A number's text, taken apart.
struct NumberParts {
  std::string body;
  std::string exponent;
  int sign = 1;
  bool approximate = false;
  bool percent = false;
  bool truncated = false;
};

NumberParts parts_of(std::string_view text) {
  std::string plain = plain_number(text);
  if (contains(plain, "10^")) {
    for (const char* times : {" × 10^", "×10^", " x 10^", "x10^"}) {
      plain = replace_all(plain, times, "e");
    }
  }
  std::string_view rest = plain;
  NumberParts parts;
  parts.approximate = take_prefix(rest, "≈") || take_prefix(rest, "~");
  rest = trim(rest);
  if (take_prefix(rest, "-")) parts.sign = -1;
  if (parts.sign > 0) take_prefix(rest, "+");
  parts.percent = take_suffix(rest, "%");
  parts.truncated = take_suffix(rest, "...") || take_suffix(rest, "+");
  parts.percent = parts.percent || take_suffix(rest, "%");
  if (const std::size_t e = rest.rfind('e'); e != std::string_view::npos && e + 1 < rest.size()) {
    parts.exponent = rest.substr(e + 1);
    rest = rest.substr(0, e);
  }
  parts.body = trim(rest);
  return parts;
}

/// The readings of a number with a decimal point, and with a decimal comma.
struct Readings {
  std::optional<Mantissa> point;
  std::optional<Mantissa> comma;

  explicit Readings(const NumberParts& parts)
      : point(mantissa_of(parts.body, '.')), comma(mantissa_of(parts.body, ',')) {
    // Only a decimal is cut short or has an exponent.
    if (differ() && (parts.truncated || !parts.exponent.empty())) {
      (point->fraction.empty() ? point : comma).reset();
    }
  }
  bool differ() const { return point && comma && point->fraction != comma->fraction; }
};

/// `35,531` or `2^19`.
std::optional<Integer> whole_number(std::string_view text, DecimalMark mark) {
  const std::size_t caret = std::min(text.find('^'), text.size());
  const auto digits =
      ungrouped(trim(text.substr(0, caret)), mark == DecimalMark::comma ? "., '_" : ", '_");
  if (!digits || digits->empty()) return std::nullopt;
  const Integer base(*digits, 10);
  if (caret == text.size()) return base;
  const std::string exponent(trim(text.substr(caret + 1)));
  if (!all_digits(exponent)) return std::nullopt;
  return power(base, Integer(exponent, 10)).get_num();
}

std::optional<Rational> fraction_value(std::string_view body, DecimalMark mark) {
  const std::size_t slash = body.find('/');
  const auto whole = [&](std::string_view text) { return whole_number(text, mark); };
  if (slash == body.npos) return whole(body);
  const std::string_view top = trim(body.substr(0, slash));
  const std::optional<Integer> numerator = whole(top);
  const std::optional<Integer> denominator = whole(body.substr(slash + 1));
  if (!denominator) return std::nullopt;
  const std::size_t space = top.rfind(' ');
  const auto units = space == top.npos ? std::nullopt : whole(top.substr(0, space));
  const auto part = units ? whole(top.substr(space + 1)) : std::nullopt;
  const bool mixed = part && *part < *denominator;
  if (mixed && !numerator) return Rational(*units + ratio(*part, *denominator));
  if (mixed && !contains(trim(body.substr(slash + 1)), " ")) {
    throw InputError(excerpt(body) + " is a mixed number or has a thousands separator; " +
                     "write it without the space");
  }
  return numerator ? std::optional(ratio(*numerator, *denominator)) : std::nullopt;
}

std::optional<Figure> decimal_figure(std::string_view text, const NumberParts& parts,
                                     DecimalMark mark) {
  const Readings readings(parts);
  if (readings.differ() && mark == DecimalMark::unknown) {
    throw InputError(
        excerpt(text) +
        " is ambiguous: nothing in the file shows whether its mark separates "
        "thousands or decimals; write it without the separator, or with one more place");
  }
  const auto& mantissa = !readings.point || (readings.comma && mark == DecimalMark::comma)
                             ? readings.comma
                             : readings.point;
  if (!mantissa) return std::nullopt;
  const std::string power = "e" + (parts.exponent.empty() ? "0" : parts.exponent);
  const auto value = parse_rational(mantissa->whole + "." + mantissa->fraction + power);
  if (!value) return std::nullopt;
  Figure figure{Figure::Kind::exact, std::string(text), parts.sign * *value};
  if (parts.percent) figure.value /= 100;
  const long places = static_cast<long>(mantissa->fraction.size()) - std::stol(power.substr(1));
  if (places < 0 && (parts.exponent.starts_with('+') || contains(text, "E"))) {
    throw InputError(excerpt(text) +
                     " has lost digits: a spreadsheet rounded a long integer; "
                     "format the column as text before entering or importing it");
  }
  if (!mantissa->fraction.empty() || places > 0 || parts.approximate || parts.percent ||
      parts.truncated) {
    figure.kind = Figure::Kind::decimal;
    figure.places = places + (parts.percent ? 2 : 0);
    figure.truncated = parts.truncated;
  }
  return figure;
}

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

std::optional<Figure> parse_number(std::string_view text, DecimalMark mark) {
  if (all_digits(text)) {
    return Figure{Figure::Kind::exact, std::string(text), Integer(std::string(text), 10)};
  }
  const NumberParts parts = parts_of(text);
  const bool bare = parts.exponent.empty() && !parts.percent && !parts.truncated;
  if (bare && (parts.body == "oo" || parts.body == "inf" || parts.body == "infinity")) {
    return Figure{Figure::Kind::infinity, std::string(text), parts.sign};
  }
  if (parts.body.find_first_of("/^") == std::string::npos) return decimal_figure(text, parts, mark);
  const std::optional<Rational> value = bare ? fraction_value(parts.body, mark) : std::nullopt;
  if (!value) return std::nullopt;
  return Figure{Figure::Kind::exact, std::string(text), parts.sign * *value};
}

DecimalMark mark_shown(std::string_view text) {
  if (text.find_first_of(".,") == std::string_view::npos) return DecimalMark::unknown;
  const Readings readings(parts_of(text));
  if (readings.point.has_value() == readings.comma.has_value()) return DecimalMark::unknown;
  return readings.point ? DecimalMark::point : DecimalMark::comma;
}

bool hangs_on_mark(std::string_view text) {
  return text.find_first_of(".,") != std::string_view::npos && Readings(parts_of(text)).differ();
}

bool has_thousands(std::string_view text, char separator) {
  const std::string body = parts_of(text).body;
  const std::string_view mark(&separator, 1);
  return contains(body, mark) && ungrouped(split(body, '.')[0], mark) && mantissa_of(body, '.');
}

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

bool looks_numeric(std::string_view text) {
  if (all_digits(text)) return true;
  const NumberParts parts = parts_of(text);
  const auto is_numeral = [](const std::string& part) {
    return part.find_first_not_of("0123456789.,;/ '_-+[]") == std::string::npos;
  };
  return parts.body == "oo" || is_date(text) ||
         (std::ranges::any_of(parts.body, is_digit) && is_numeral(parts.body + parts.exponent));
}

}  // namespace exacta::io
