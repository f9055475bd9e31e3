#include "exacta/io/read/markup/typeset.hpp"

#include <algorithm>
#include <vector>

#include "exacta/io/read/cell/numeral.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io::typeset {
namespace {

constexpr char opens_fraction = '\x01';
constexpr char opens_operand = '\x02';
constexpr char closes = '\x03';

/// Keeps a footnote through the drafts that finish a part of the text early.
std::string footnote_of(std::string_view draft) {
  return std::string(contains(draft, footnote) ? footnote : "");
}

bool is_numeral(std::string_view text) {
  return !text.empty() && is_digit(text.back()) && ungrouped(text, ",.' ");
}

bool is_atom(std::string_view text) {
  return is_numeral(text) || (!text.empty() && std::ranges::all_of(text, is_letter));
}

/// The top or bottom of a fraction. A power binds tighter than the bar, and needs no brackets.
std::string fraction_part(std::string_view draft) {
  std::string text = finished(draft);
  if (ungrouped(text, " ")) std::erase(text, ' ');
  const std::vector<std::string_view> tower = split(text, '^');
  return tower.size() <= 2 && std::ranges::all_of(tower, is_atom) ? text : "(" + text + ")";
}

/// What follows `^`, `_` or `√`.
std::string operand(std::string_view draft) {
  const std::string text = finished(draft);
  const std::string_view size = std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
  const bool bare = all_digits(size) || (text.size() == 1 && is_letter(text[0]));
  return (bare ? opens_operand + text + closes : "(" + text + ")") + footnote_of(draft);
}

/// Whether the draft that follows would join the end of a number.
bool joins_before(std::string_view after, bool is_fraction) {
  after.remove_prefix(std::min(after.find_first_not_of(" \x03\x05\x06"), after.size()));
  if (after.empty()) return false;
  const bool digit_follows = after.size() > 1 && (is_digit(after[1]) || after[1] == opens_fraction);
  if (is_digit(after[0]) || after[0] == opens_fraction || after[0] == '^' || after[0] == '!') {
    return true;
  }
  if (contains(".,'_", after.substr(0, 1))) return digit_follows;
  const auto starts = [&](std::string_view sign) { return after.starts_with(sign); };
  return is_fraction && (starts("/") || starts("√") || starts("π") || starts("×") || starts("⋅") ||
                         starts("·") || is_letter(after[0]));
}

bool joins_after(std::string_view before) {
  before = trim(before);
  if (before.empty()) return false;
  const bool digit_before = before.size() > 1 && is_digit(before[before.size() - 2]);
  return is_digit(before.back()) || contains("/^!)", before.substr(before.size() - 1)) ||
         before.ends_with("√") || (before.back() == '.' && digit_before);
}

/// Whether the text ends in the whole part of a mixed number.
bool ends_in_units(std::string_view before) {
  before = trim(before);
  const std::size_t start = before.find_last_not_of("0123456789") + 1;
  return start < before.size() && (start == 0 || !contains("^/.", before.substr(start - 1, 1)));
}

void append_group(std::string& out, std::string_view group, bool is_fraction,
                  std::string_view after) {
  const std::vector<std::string_view> parts = split(group, '/');
  const bool joins = joins_before(after, is_fraction);
  if (is_fraction && !joins && ends_in_units(out) && std::ranges::all_of(parts, all_digits)) {
    out.append(out.ends_with(' ') ? "" : " ").append(replace_all(group, "/", fraction_slash));
  } else if (joins || (is_fraction && joins_after(out))) {
    out.append("(").append(group).append(")");
  } else {
    out += group;
  }
}

/// Two numbers on two lines are a list, and never one number with a space in it.
void append_gap(std::string& out, std::string_view after) {
  out.erase(out.find_last_not_of(' ') + 1);
  after.remove_prefix(std::min(after.find_first_not_of(" \x04\x05\x06"), after.size()));
  const bool parts_numbers =
      !out.empty() && !after.empty() && (is_digit(out.back()) || out.back() == ')') &&
      (is_digit(after[0]) || contains("-+\x01", after.substr(0, 1)) ||
       (static_cast<unsigned char>(after[0]) > 0x7F && !after.starts_with("≈")));
  out += parts_numbers ? "; " : " ";
}

}  // namespace

std::string fraction(std::string_view top, std::string_view bottom) {
  return opens_fraction + fraction_part(top) + "/" + fraction_part(bottom) + closes;
}

std::string superscript(std::string_view raised) {
  return finished(raised).empty() ? footnote_of(raised) : "^" + operand(raised);
}

std::string subscript(std::string_view lowered) { return "_" + operand(lowered); }

std::string root(std::string_view radicand, std::string_view index) {
  if (index.empty()) return "√" + operand(radicand);
  return opens_fraction + ("(" + finished(radicand) + ")^(1/(" + finished(index) + "))") + closes;
}

std::string overlined(std::string_view digits) {
  const std::string text = finished(digits);
  if (!all_digits(text)) return "overline(" + text + ")";
  std::string out;
  for (const char digit : text) (out += digit) += combining_overline;
  return out;
}

std::string struck(std::string_view text) { return "~~" + finished(text) + "~~"; }

std::string finished(std::string_view draft) {
  std::string out;
  while (!draft.empty()) {
    const char c = draft[0];
    draft.remove_prefix(1);
    if (c == opens_fraction || c == opens_operand) {
      const std::string_view group = draft.substr(0, draft.find(closes));
      draft.remove_prefix(group.size());
      // After a digit, an underscore would pass for a thousands separator.
      if (out.size() > 1 && out.back() == '_' && is_digit(out[out.size() - 2])) {
        out.append("(").append(group).append(")");
      } else {
        append_group(out, group, c == opens_fraction, draft);
      }
    } else if (c == gap[0]) {
      append_gap(out, draft);
      draft.remove_prefix(std::min(draft.find_first_not_of(" \x04"), draft.size()));
    } else if (c == joint[0] || c == footnote[0]) {
      if (!out.empty() && is_digit(out.back()) && !draft.empty() && is_digit(draft[0])) out += "; ";
    } else if (c != closes) {
      out += c;
    }
  }
  return std::string(trim(out));
}

}  // namespace exacta::io::typeset
