#include "exacta/audit/pasted/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "exacta/audit/pasted/words.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit::pasted {
namespace {

/// The variable that `k=0..n` binds, or nothing.
std::string_view bound_name(std::string_view range) {
  const std::vector<std::string_view> sides = split_outer(range, "=");
  const std::vector<std::string_view> names = names_in(sides[0]);
  return sides.size() == 2 && names.size() == 1 && names[0] == sides[0] ? sides[0]
                                                                        : std::string_view();
}

/// The range and the term of a sum whose brackets hold both.
std::optional<std::pair<std::string, std::string_view>> range_and_term(std::string_view inside,
                                                                       bool may_be_condition) {
  const std::vector<std::string_view> parts = split_outer(inside, ",");
  const auto is_range = [](std::string_view part) {
    return !bound_name(part).empty() && io::contains(part, "..");
  };
  if (parts.size() == 2 && is_range(parts[0]) && !has_relation(parts[1]) && !may_be_condition) {
    return std::pair(std::string(parts[0]), parts[1]);
  }
  if (parts.size() == 2 && is_range(parts[1]) && !has_relation(parts[0]))
    return std::pair(std::string(parts[1]), parts[0]);
  if (parts.size() == 3 && !bound_name(parts[0]).empty() && !is_range(parts[0]) &&
      !has_relation(parts[1]) && !has_relation(parts[2])) {
    return std::pair(fmt::format("{}..{}", parts[0], parts[1]), parts[2]);
  }
  return std::nullopt;
}

/// Rewrites the sum whose name is at `at`, if it is in an older form.
void rewrite_sum(std::string& text, std::size_t at, std::string_view name) {
  const std::string word = io::lowercase(name).starts_with('s') ? "Sum_" : "Product_";
  const std::size_t open = at + name.size();
  if (open == text.size() || (text[open] != '(' && text[open] != '{')) return;
  std::size_t close = closing_bracket(text, open);
  if (close == text.npos) return;
  const std::string inside = text.substr(open + 1, close - open - 1);
  const std::string_view after = io::trim(std::string_view(text).substr(close + 1));
  const bool term_follows =
      name.ends_with('_') && !after.empty() && !io::contains(")}],=+*/", after.substr(0, 1));
  if (const auto parts = range_and_term(inside, term_follows)) {
    text.replace(at, close + 1 - at,
                 fmt::format("({}{{{}}} ({}))", word, parts->first, parts->second));
  } else if (text[open] == '{' && after.starts_with('^') && !bound_name(inside).empty()) {
    const std::size_t top = after.data() + 1 - text.data();
    const bool is_braced = after.starts_with("^{") || after.starts_with("^(");
    close = is_braced ? closing_bracket(text, top) : std::min(text.find(' ', top), text.size()) - 1;
    if (close == text.npos) return;
    const std::string last =
        is_braced ? text.substr(top + 1, close - top - 1) : text.substr(top, close + 1 - top);
    text.replace(at, close + 1 - at, fmt::format("{}{{{}..{}}}", word, inside, last));
  } else if (text[open] == '{' && !name.ends_with('_')) {
    text.replace(at, name.size(), word);
  }
}

/// Braces that belong to no sum only group. A pair of bars is a size, unless it is `||`.
std::string with_round_brackets(std::string text) {
  bool in_bars = false;
  const bool has_bars = !io::contains(text, "||");
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t close = text[i] == '{' ? closing_bracket(text, i) : text.npos;
    if (close != text.npos && io::trim(out).ends_with('_')) {
      out += io::replace_all(std::string_view(text).substr(i, close + 1 - i), " to ", "..");
      i = close;
    } else if (close != text.npos) {
      out += '(';
      text[close] = ')';
    } else if (text[i] == '|' && has_bars) {
      out += (in_bars = !in_bars) ? " abs(" : ")";
    } else {
      out += text[i];
    }
  }
  return out;
}

/// Whether the term uses the name outside any sum of its own over it.
bool uses_freely(std::string_view term, std::string_view name) {
  for (std::size_t at = 0; (at = term.find("_{", at)) != term.npos; ++at) {
    if (bound_name(term.substr(at + 2, closing_bracket(term, at + 1) - at - 2)) == name)
      return false;
  }
  return has_name(term, name);
}

}  // namespace

std::string in_our_notation(std::string_view formula) {
  std::string text(formula);
  if (text.find_first_of("\"#") != text.npos) return text;
  std::vector<std::pair<std::size_t, std::string>> sums;
  for (const std::string_view name : names_in(formula)) {
    if (has_word_among(name, "|sum|sum_|prod|prod_|product|product_|"))
      sums.emplace_back(name.data() - formula.data(), name);
  }
  // From the last, so that the earlier places stay.
  for (; !sums.empty(); sums.pop_back()) rewrite_sum(text, sums.back().first, sums.back().second);
  return with_round_brackets(std::move(text));
}

void refuse_loose_signs(std::string_view formula) {
  for (std::size_t at = 1; at < formula.size(); ++at) {
    const std::string_view rest = formula.substr(at);
    const bool follows_operand =
        io::is_alphanumeric(formula[at - 1]) || io::contains(")]", formula.substr(at - 1, 1));
    if (rest.starts_with("+/-") || (rest.starts_with("+-") && !follows_operand)) {
      throw InputError(
          "+- could be read two ways: write abs(...) for either sign, or - for a minus");
    }
    if (rest[0] != '[' || follows_operand) continue;
    const std::string outer = outer_part(rest.substr(1, closing_bracket(rest, 0) - 1));
    if ((io::contains(outer, "/") || io::contains(outer, "sqrt")) && !io::contains(outer, ",") &&
        !has_name(outer, "for")) {
      throw InputError(
          "square brackets could mean a floor or a grouping: write floor(...) or (...)");
    }
  }
}

std::string with_summands_whole(std::string formula) {
  for (std::size_t at = 0; (at = formula.find("Sum_{", at)) != formula.npos; ++at) {
    const std::size_t close = closing_bracket(formula, at + 4);
    if (close == formula.npos) break;
    const std::string name(bound_name(std::string_view(formula).substr(at + 5, close - at - 5)));
    if (name.empty() || uses_freely(formula.substr(0, at), name)) continue;
    const std::string outer = outer_part(std::string_view(formula).substr(close + 1));
    std::size_t end = 0;
    std::size_t start = 0;
    for (std::size_t i = 0, depth = 0; i <= outer.size(); ++i) {
      const char c = i < outer.size() ? outer[i] : ',';
      const bool leaves =
          io::contains(",=<>", {&c, 1}) || (io::contains(")]}", {&c, 1}) && depth == 0);
      depth = io::contains("([{", {&c, 1}) || c == '?' ? 1 : 0;
      if (!leaves && c != '+' && c != '-') continue;
      const std::string_view before = io::trim(std::string_view(outer).substr(0, i));
      if (!leaves && (before.empty() || io::contains("*/^", before.substr(before.size() - 1))))
        continue;
      if (start > 0 && uses_freely(formula.substr(close + 1 + start, i - start), name)) end = i;
      if (leaves) break;
      start = i;
    }
    // With an inner sum, the later terms may belong to either.
    if (io::contains(std::string_view(outer).substr(0, end), "Sum_")) continue;
    if (end > 0) formula.insert(close + 1 + end, ")").insert(close + 1, " (");
  }
  return formula;
}

}  // namespace exacta::audit::pasted
