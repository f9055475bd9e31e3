#include "exacta/io/read/cell/numeral.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "exacta/base/utf8.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// Removes a run of raised or lowered characters, and returns their plain forms.
std::string take_script(std::string_view& text, std::u32string_view script) {
  constexpr std::string_view plain = "0123456789+-()/";
  std::string run;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::size_t at = script.find(take_character(rest));
    if (at == script.npos) break;
    run += plain[at];
  }
  return run;
}

/// An exponent, or the top of a fraction such as `¹⁄₂`.
std::string take_superscript(std::string_view& text) {
  std::string raised = take_script(text, U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᐟ");
  if (raised.empty()) return raised;
  std::string_view rest = text;
  if (take_prefix(rest, fraction_slash) || take_prefix(rest, "/")) {
    if (const std::string lowered = take_script(rest, U"₀₁₂₃₄₅₆₇₈₉"); !lowered.empty()) {
      text = rest;
      return (" " + raised).append(fraction_slash) + lowered + " ";
    }
  }
  return "^(" + raised + ")";
}

/// What a character outside ASCII is spelt as.
std::string standard_character(char32_t c) {
  constexpr std::u32string_view vulgar = U"½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒";
  constexpr auto vulgar_values = std::to_array<std::string_view>(
      {"1⁄2", "1⁄3", "2⁄3", "1⁄4", "3⁄4", "1⁄5", "2⁄5", "3⁄5", "4⁄5", "1⁄6", "5⁄6", "1⁄7", "1⁄8",
       "3⁄8", "5⁄8", "7⁄8", "1⁄9", "1⁄10"});
  if (const std::size_t at = vulgar.find(c); at != vulgar.npos) {
    return " " + std::string(vulgar_values[at]) + " ";
  }
  struct Class {
    std::u32string_view members;
    std::string_view spelling;
  };
  constexpr auto classes = std::to_array<Class>({{U"−–—‒‐‑﹣", "-"},
                                                 {U"\u00A0\u2006\u2007\u2009\u200A\u202F", " "},
                                                 {U"\u200B\u200E\u200F\u2060\uFEFF", ""},
                                                 {U"∕÷", "/"},
                                                 {U"∗", "*"},
                                                 {U"\u2062", "⋅"},
                                                 {U"’", "'"},
                                                 {U"…", "..."},
                                                 {U"∞", "oo"},
                                                 {U"π", "pi"},
                                                 {U"≃≅∼", "≈"}});
  for (const Class& entry : classes) {
    if (entry.members.find(c) != entry.members.npos) return std::string(entry.spelling);
  }
  constexpr char32_t full_width = U'０' - U'0';
  std::string out;
  append_character(out, c >= U'！' && c <= U'～' ? c - full_width : c);
  return lowercase(out);
}

/// Splits `1.5e3`, `1.5 E3` and `1.5 × 10^3`.
void take_exponent(std::string_view& text, std::string& exponent) {
  const std::size_t ten = text.rfind("10^");
  const std::size_t at = ten != text.npos ? ten : text.rfind('e');
  if (at == text.npos) return;
  std::string_view mantissa = trim(text.substr(0, at));
  std::string_view power = text.substr(at + (ten != text.npos ? 3 : 1));
  if (ten != text.npos) {
    const auto takes = [&](std::string_view times) { return take_suffix(mantissa, times); };
    if (!takes("×") && !takes("x") && !takes("*") && !takes("·") && !takes("⋅")) return;
    if (power.starts_with('(') && power.ends_with(')')) power = power.substr(1, power.size() - 2);
  }
  if (!all_digits(power.substr(power.starts_with('-') || power.starts_with('+') ? 1 : 0))) return;
  exponent = power;
  text = mantissa;
}

}  // namespace

std::string standard_spelling(std::string_view text) {
  std::string out;
  for (text = trim(text); !text.empty();) {
    if (take_prefix(text, "**")) {
      // `1**0**24` is bold type as likely as a tower.
      std::string_view rest = text;
      out += !take_digits(rest).empty() && rest.starts_with("**") ? "**" : "^";
    } else if (!out.empty() && take_prefix(text, "*^")) {
      out += 'e';
    } else if (const char c = text[0]; static_cast<unsigned char>(c) < 0x80) {
      out += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
      text.remove_prefix(1);
    } else {
      const std::string raised = take_superscript(text);
      out += raised.empty() ? standard_character(take_character(text)) : raised;
    }
  }
  return std::string(trim(out));
}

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

NumberParts parts_of(std::string_view text) {
  const std::string plain = standard_spelling(text);
  std::string_view rest = plain;
  NumberParts parts;
  parts.approximate = take_prefix(rest, "≈") || take_prefix(rest, "~");
  parts.percent = take_suffix(rest, "%");
  rest = trim(rest);
  parts.truncated = take_suffix(rest, "...") || take_suffix(rest, "+");
  parts.percent = parts.percent || take_suffix(rest, "%");
  parts.expression = rest = trim(rest);
  if (take_prefix(rest, "-")) parts.sign = -1;
  if (parts.sign > 0) take_prefix(rest, "+");
  take_exponent(rest, parts.exponent);
  rest = trim(rest);
  if (!parts.exponent.empty() && take_suffix(rest, "...")) parts.truncated = true;
  parts.body = rest;
  return parts;
}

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

MarkReadings::MarkReadings(const NumberParts& parts)
    : point(mantissa_of(parts.body, '.')), comma(mantissa_of(parts.body, ',')) {
  // Only a decimal is cut short or has an exponent.
  if (differ() && (parts.truncated || !parts.exponent.empty())) {
    (point->fraction.empty() ? point : comma).reset();
  }
}

}  // namespace exacta::io
