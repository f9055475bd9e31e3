#include "exacta/audit/check/printed.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/audit/evidence/phrases.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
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

bool decimal_agrees(const io::Figure& printed, const lang::Value& computed, Match& match) {
  if (computed.is_infinity()) return false;
  if (computed.is_rational() && computed.rational() == printed.value) return true;
  const Rational unit = power(10, -printed.places);
  const auto digits = static_cast<long>(to_string(round_of(abs(printed.value) / unit)).size());
  match.digits = std::min(digits, match.digits.value_or(digits));
  (printed.truncated ? match.truncated : match.rounded) = true;
  match.certified |= computed.is_real();
  return io::is_decimal_for(printed, computed);
}

bool item_agrees(const io::Figure& printed, const lang::Value& computed, Match& match) {
  if (computed.is_text()) {
    const std::string given = without_padding(printed.text);
    const std::string text = without_padding(computed.text());
    return given == text || given == '"' + text + '"';
  }
  // Beside an exact form, a decimal adds nothing to the evidence, but it must be right.
  for (const io::Figure& form : printed.other_forms) {
    if (Match ignored; !item_agrees(form, computed, ignored)) return false;
  }
  if (computed.is_number() && printed.kind == FigureKind::decimal) {
    return decimal_agrees(printed, computed, match);
  }
  const bool both_numbers = computed.is_number() && (printed.kind == FigureKind::exact ||
                                                     printed.kind == FigureKind::real ||
                                                     printed.kind == FigureKind::infinity);
  const bool is_printed_number = printed.kind == FigureKind::exact ||
                                 printed.kind == FigureKind::decimal ||
                                 printed.kind == FigureKind::infinity;
  const bool has_formula = printed.kind == FigureKind::formula
                               ? computed.is_number() || computed.is_symbolic()
                               : computed.is_symbolic() && is_printed_number;
  if (both_numbers || has_formula || (computed.is_truth() && printed.kind == FigureKind::truth)) {
    return lang::equal(io::value_of(printed), computed);
  }
  if (computed.is_number() && std::ranges::any_of(printed.text, io::is_digit)) {
    throw InputError(io::unread_number(printed.text));
  }
  throw InputError(fmt::format("{} cannot be compared with the computed value, which is {}",
                               io::excerpt(printed.text), lang::describe(computed)));
}

void match_lists(const io::Figure& printed, const lang::List& computed, const std::string& position,
                 Match& match) {
  const std::size_t shown = printed.items.size();
  const std::size_t left_out =
      printed.ellipsis && computed.size() > shown ? computed.size() - shown : 0;
  match.left_out += left_out;
  if (shown + left_out != computed.size()) {
    match.differences.push_back({position.empty() ? "length" : "length of entry " + position,
                                 std::to_string(printed.items.size()),
                                 std::to_string(computed.size())});
  }
  for (std::size_t k = 0; k < std::min(shown, computed.size()); ++k) {
    const io::Figure& item = printed.items[k];
    const std::size_t i = k + (k >= printed.ellipsis.value_or(shown) ? left_out : 0);
    const std::string inner = fmt::format("{}{}{}", position, position.empty() ? "" : ".", i + 1);
    if (item.kind == FigureKind::list && computed[i].is_list()) {
      match_lists(item, computed[i].list(), inner, match);
    } else if (!item_agrees(item, computed[i], match)) {
      match.differences.push_back(
          {"entry " + inner, io::written(item), computed_beside(item, computed[i])});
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
  if (const auto form =
          std::ranges::find(printed.other_forms, FigureKind::decimal, &io::Figure::kind);
      form != printed.other_forms.end()) {
    return computed_beside(*form, computed);
  }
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
