#include "exacta/audit/pasted/series_notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "exacta/audit/pasted/notation.hpp"
#include "exacta/audit/pasted/words.hpp"
#include "exacta/exact/numbers.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit::pasted {
namespace {

std::string with_our_function_names(std::string text) {
  for (const std::string_view pair : io::split(
           "ln=log,Log=log,Exp=exp,Sqrt=sqrt,arcsin=asin,arccos=acos,arctan=atan,arcsinh=asinh,"
           "arccosh=acosh,arctanh=atanh,arsinh=asinh,artanh=atanh,cosec=csc,cosech=csch,"
           "BesselI=besseli",
           ',')) {
    const std::vector<std::string_view> names = io::split(pair, '=');
    text = with_name_replaced(text, names[0], names[1]);
  }
  return text;
}

/// A power of the real e has coefficients that no digits can prove rational.
std::string with_exp_for_e(std::string text) {
  const std::string before = text;
  for (auto names = names_in(before); !names.empty(); names.pop_back()) {
    const std::string_view name = names.back();
    const std::size_t at = name.data() - before.data();
    if (name != "e" || text.compare(at, 2, "e^") != 0) continue;
    const std::size_t start = at + 2 + (text[at + 2] == '-' ? 1 : 0);
    std::size_t end = start + 1;
    if (text.compare(start, 4, "exp(") == 0) {
      end = closing_bracket(text, start + 3) + 1;
    } else if (text[start] == '(') {
      end = closing_bracket(text, start) + 1;
    } else if (!io::is_letter(text[start])) {
      continue;
    }
    if (end == 0 || io::is_alphanumeric(text[end]) || text[end] == '^' || text[end] == '(')
      continue;
    text.replace(at, end - at, "exp(" + text.substr(at + 2, end - at - 2) + ")");
  }
  return text;
}

/// Square brackets around the variable only group, as a floor of it has no series.
std::string without_square_brackets(std::string text, std::string_view variable) {
  for (std::size_t at = 0; (at = text.find('[', at)) != text.npos; ++at) {
    const std::size_t close = closing_bracket(text, at);
    if (close == text.npos) break;
    const std::string inside = text.substr(at + 1, close - at - 1);
    if (!has_name(inside, variable) || io::contains(outer_part(inside), ",") ||
        has_name(inside, "for")) {
      continue;
    }
    text[at] = '(';
    text[close] = ')';
  }
  return text;
}

/// `x^2(1 + x)` is a product, unless it follows a `/`, where the language will refuse it.
std::string with_signs_after_exponents(std::string_view text) {
  std::string out;
  std::vector<bool> in_divisor{false};
  while (!text.empty()) {
    const char c = text[0];
    out += c;
    text.remove_prefix(1);
    if (c == '(' || c == '{') in_divisor.push_back(false);
    if ((c == ')' || c == '}') && in_divisor.size() > 1) in_divisor.pop_back();
    if (c == '/' || c == '+' || c == '-') in_divisor.back() = c == '/';
    if (c != '^' || in_divisor.back()) continue;
    const std::string_view digits = io::take_digits(text);
    out += digits;
    if (!digits.empty() && io::trim(text).starts_with('(')) out += '*';
  }
  return out;
}

struct EndlessRange {
  std::string index;
  std::string first;
};

/// `k >= 1`, `k > 0` or `k = 1..oo`.
std::optional<EndlessRange> endless_range(std::string_view inside) {
  const std::string text = io::replace_all(io::replace_all(inside, " ", ""), "≥", ">=");
  const std::vector<std::string_view> names = names_in(text);
  std::string_view rest = text;
  if (names.empty() || !io::take_prefix(rest, names[0])) return std::nullopt;
  const auto takes_end = [&](std::string_view end) { return io::take_suffix(rest, end); };
  const bool is_closed =
      io::take_prefix(rest, ">=") ||
      (io::take_prefix(rest, "=") &&
       std::ranges::any_of(io::split("..oo ..inf ..infinity ..Infinity ..∞", ' '), takes_end));
  if (!is_closed && !io::take_prefix(rest, ">")) return std::nullopt;
  const std::optional<Rational> first = parse_rational(rest);
  if (!first || !is_integer(*first)) return std::nullopt;
  return EndlessRange{std::string(names[0]), to_string(Rational(*first + (is_closed ? 0 : 1)))};
}

/// How far the term of a sum goes, in the text after its range.
std::size_t summand_length(std::string_view text, std::string_view index) {
  std::size_t end = 0;
  for (; end < text.size() && !io::contains(")]},", text.substr(end, 1)); ++end) {
    if (!io::contains("([{", text.substr(end, 1))) continue;
    end = std::min(closing_bracket(text, end), text.size() - 1);
  }
  text = text.substr(0, term_ends(text.substr(0, end)).front());
  // In a product of two sums over k, the first ends where the second begins.
  const std::string outer = outer_part(text);
  for (std::size_t at = 0; (at = outer.find("_{", at)) != outer.npos; ++at) {
    const std::vector<std::string_view> names = names_in(text.substr(at + 2));
    const std::size_t sign = outer.find_last_of("*/", at);
    if (!names.empty() && names[0] == index && sign != outer.npos) return sign;
  }
  return text.size();
}

std::string endless_call(std::string_view word, const EndlessRange& range, std::string_view term) {
  return fmt::format("endless_{}({} -> {}, {})", has_word_among(word, "|sum|") ? "sum" : "product",
                     range.index, io::trim(term), range.first);
}

/// The older `sum(k>=1, x^k)`.
std::string with_older_endless_ranges(std::string text) {
  const std::string before = text;
  // From the last, so that the earlier places stay.
  for (auto names = names_in(before); !names.empty(); names.pop_back()) {
    const std::string_view name = names.back();
    const std::size_t open = name.data() - before.data() + name.size();
    if (!has_word_among(name, "|sum|prod|product|") || text[open] != '(') continue;
    const std::size_t close = closing_bracket(text, open);
    if (close == text.npos) continue;
    const std::string inside = text.substr(open + 1, close - open - 1);
    const std::vector<std::string_view> parts = split_outer(inside, ",");
    if (const auto range = endless_range(parts[0]); range && parts.size() == 2) {
      text.replace(open - name.size(), close + 1 - open + name.size(),
                   endless_call(name, *range, parts[1]));
    }
  }
  return text;
}

std::string with_endless_ranges(std::string text) {
  text = with_older_endless_ranges(std::move(text));
  for (std::size_t at = 0; (at = text.find("_{", at)) != text.npos; ++at) {
    std::size_t start = at;
    while (start > 0 && io::is_letter(text[start - 1])) --start;
    const std::string word = text.substr(start, at - start);
    const std::size_t close = closing_bracket(text, at + 1);
    if (close == text.npos || !has_word_among(word, "|sum|prod|product|")) continue;
    const std::optional<EndlessRange> range = endless_range(text.substr(at + 2, close - at - 2));
    if (!range) continue;
    const std::size_t length =
        summand_length(std::string_view(text).substr(close + 1), range->index);
    text.replace(start, close + 1 + length - start,
                 endless_call(word, *range, text.substr(close + 1, length)));
    at = start;
  }
  return text;
}

}  // namespace

std::vector<std::size_t> term_ends(std::string_view formula) {
  const std::string outer = outer_part(formula);
  std::vector<std::size_t> ends;
  char before = '*';
  for (std::size_t i = 0; i < outer.size(); ++i) {
    const char c = outer[i];
    if ((c == '+' || c == '-') && !io::contains("*/^+-}", {&before, 1})) ends.push_back(i);
    if (c != ' ') before = c;
  }
  ends.push_back(formula.size());
  return ends;
}

std::string in_series_notation(std::string_view formula, std::string_view variable) {
  std::string text = in_our_notation(io::replace_all(formula, "−", "-"));
  text = without_square_brackets(with_our_function_names(std::move(text)), variable);
  return with_endless_ranges(with_signs_after_exponents(with_exp_for_e(std::move(text))));
}

}  // namespace exacta::audit::pasted
