#include "exacta/audit/check/printed.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/audit/check/phrases.hpp"
#include "exacta/exact/errors.hpp"
#include "exacta/exact/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::audit {
namespace {

using FigureKind = io::Figure::Kind;

/// How many more places than the figure has are shown of the computed value.
constexpr long spare_places = 3;

bool is_word_character(char c) {
  return io::is_alphanumeric(c) || static_cast<unsigned char>(c) > 127;
}

/// Keeps a space only between two words, where it is the separator.
std::string without_padding(std::string_view text) {
  std::string result;
  bool after_space = false;
  for (const char c : io::trim(text)) {
    if (static_cast<unsigned char>(c) <= ' ') {
      after_space = true;
      continue;
    }
    if (after_space && is_word_character(c) && !result.empty() &&
        is_word_character(result.back())) {
      result += ' ';
    }
    after_space = false;
    result += c;
  }
  return result;
}

/// At an exact half, documents round away from zero or to the even digit, and both are right.
bool is_rounding(const Rational& printed, const Rational& unit, const lang::Value& computed) {
  const int low = lang::order(computed, Rational(printed - unit / 2));
  if (low < 0) return false;
  const int high = lang::order(computed, Rational(printed + unit / 2));
  if (high > 0) return false;
  if (low != 0 && high != 0) return true;
  const bool away_from_zero = low == 0 ? printed > 0 : printed < 0;
  return away_from_zero || is_integer(printed / unit / 2);
}

bool is_truncation(const io::Figure& printed, const Rational& unit, const lang::Value& computed) {
  const bool negative =
      printed.value < 0 || printed.text.starts_with('-') || printed.text.starts_with("−");
  const lang::Value size = negative ? lang::negate(computed) : computed;
  const Rational least = abs(printed.value);
  return lang::order(size, least) >= 0 && lang::order(size, Rational(least + unit)) < 0;
}

bool decimal_agrees(const io::Figure& printed, const lang::Value& computed, Match& match) {
  if (computed.is_infinity()) return false;
  if (computed.is_rational() && computed.rational() == printed.value) return true;
  const Rational unit = power(10, -printed.places);
  const auto digits = static_cast<long>(to_string(round_of(abs(printed.value) / unit)).size());
  match.digits = std::min(digits, match.digits.value_or(digits));
  (printed.truncated ? match.truncated : match.rounded) = true;
  match.certified |= computed.is_real();
  return printed.truncated ? is_truncation(printed, unit, computed)
                           : is_rounding(printed.value, unit, computed);
}

bool item_agrees(const io::Figure& printed, const lang::Value& computed, Match& match) {
  if (computed.is_text()) {
    const std::string given = without_padding(printed.text);
    const std::string text = without_padding(computed.text());
    return given == text || given == '"' + text + '"';
  }
  if (computed.is_number() && printed.kind == FigureKind::decimal) {
    return decimal_agrees(printed, computed, match);
  }
  const bool both_numbers = computed.is_number() && (printed.kind == FigureKind::exact ||
                                                     printed.kind == FigureKind::infinity);
  if (both_numbers || (computed.is_truth() && printed.kind == FigureKind::truth)) {
    return lang::equal(io::value_of(printed), computed);
  }
  throw InputError(fmt::format("{} cannot be compared with the computed value, which is {}",
                               io::excerpt(printed.text), lang::describe(computed)));
}

void match_lists(const io::Figure& printed, const lang::List& computed, const std::string& position,
                 Match& match) {
  if (printed.items.size() != computed.size()) {
    match.differences.push_back({position.empty() ? "length" : "length of entry " + position,
                                 std::to_string(printed.items.size()),
                                 std::to_string(computed.size())});
  }
  for (std::size_t i = 0; i < std::min(printed.items.size(), computed.size()); ++i) {
    const io::Figure& item = printed.items[i];
    const std::string inner = fmt::format("{}{}{}", position, position.empty() ? "" : ".", i + 1);
    if (item.kind == FigureKind::list && computed[i].is_list()) {
      match_lists(item, computed[i].list(), inner, match);
    } else if (!item_agrees(item, computed[i], match)) {
      match.differences.push_back(
          {"entry " + inner, item.text, computed_beside(item, computed[i])});
    }
  }
}

std::string decimal_beside(const io::Figure& printed, const lang::Value& computed) {
  const bool percent = io::contains(printed.text, "%");
  const long places = std::max(printed.places - (percent ? 2 : 0), 0L) + spare_places;
  const lang::Value scaled = lang::multiply(computed, percent ? 100 : 1);
  const std::string digits = lang::to_text(scaled, places) + (percent ? "%" : "");
  if (computed.is_real()) return "≈ " + digits;
  const bool exact = is_integer(scaled.rational() * power(10, places));
  return fmt::format("{} {} {}", lang::to_text(computed), exact ? "=" : "≈", digits);
}

/// A document often leaves a fraction unreduced; the value is then shown with the same numerator.
std::string fraction_beside(const io::Figure& printed, const Rational& computed) {
  std::string_view text = printed.text;
  const std::optional<Rational> top = parse_rational(io::take_digits(text));
  if (!top || !io::trim(text).starts_with('/') || computed <= 0 || *top <= computed.get_num() ||
      !is_integer(*top / computed)) {
    return to_string(computed);
  }
  return fmt::format("{} = {}/{}", to_string(computed), to_string(*top),
                     to_string(Rational(*top / computed)));
}

}  // namespace

bool holds_decimal(const io::Figure& printed) {
  return printed.kind == FigureKind::decimal ||
         std::any_of(printed.items.begin(), printed.items.end(), holds_decimal);
}

Match match_printed(const io::Figure& printed, const lang::Value& computed) {
  Match match;
  if (printed.kind == FigureKind::list && computed.is_list()) {
    match_lists(printed, computed.list(), "", match);
    match.agrees = match.differences.empty();
  } else {
    match.agrees = item_agrees(printed, computed, match);
  }
  return match;
}

std::string computed_beside(const io::Figure& printed, const lang::Value& computed) {
  if (printed.kind == FigureKind::exact && computed.is_rational()) {
    return fraction_beside(printed, computed.rational());
  }
  if (!holds_decimal(printed) || computed.is_integer()) return value_text(computed);
  if (computed.is_list() && computed.list().size() == printed.items.size()) {
    std::vector<std::string> items;
    for (std::size_t i = 0; i < printed.items.size(); ++i) {
      items.push_back(computed_beside(printed.items[i], computed.list()[i]));
    }
    return "[" + join(items, ", ") + "]";
  }
  try {
    if (computed.is_rational() || computed.is_real()) return decimal_beside(printed, computed);
  } catch (const UndecidedError&) {
    // A real that is zero, or on the edge of a spare place, has no such digits.
  }
  return value_text(computed);
}

}  // namespace exacta::audit
