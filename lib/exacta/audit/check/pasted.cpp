// Takes the label, conditions, initial terms and signature off a formula that was pasted from OEIS.
#include <algorithm>
#include <array>

#include "exacta/audit/check/conjecture.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit {
namespace {

struct Clause {
  /// What came before it. Empty for the first.
  std::string_view separator;
  std::string_view text;
};

std::vector<Clause> clauses_of(std::string_view text) {
  constexpr auto separators = std::to_array<std::string_view>(
      {", with ", ", for ", ", and ", " with ", " for ", " and ", ",", ";"});
  std::vector<Clause> clauses{{}};
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (io::contains("([{", text.substr(i, 1))) ++depth;
    if (io::contains(")]}", text.substr(i, 1))) --depth;
    for (const std::string_view separator : separators) {
      if (depth != 0 || !text.substr(i).starts_with(separator)) continue;
      clauses.back().text = text.substr(start, i - start);
      clauses.push_back({separator, {}});
      start = i + separator.size();
      i = start - 1;
      break;
    }
  }
  clauses.back().text = text.substr(start);
  return clauses;
}

std::optional<Integer> whole_number(std::string_view text) {
  const std::optional<Rational> number = parse_rational(io::trim(text));
  return number && is_integer(*number) ? std::optional(number->get_num()) : std::nullopt;
}

/// `n > 1` or `n >= 2`.
std::optional<Conjecture::Bound> bound_in(std::string_view text) {
  text = io::trim(text);
  io::take_prefix(text, "all ");
  if (text.empty() || !io::is_letter(text[0])) return std::nullopt;
  const std::string variable(1, text[0]);
  text = io::trim(text.substr(1));
  const bool weak = io::take_prefix(text, ">=") || io::take_prefix(text, "≥");
  if (!weak && !io::take_prefix(text, ">")) return std::nullopt;
  const std::optional<Integer> number = whole_number(text);
  if (!number) return std::nullopt;
  return Conjecture::Bound{variable, *number + (weak ? 0 : 1)};
}

/// A bound that is a clause of its own. After `and` or `;` it would be part of the statement.
bool take_bound(const Clause& clause, Conjecture& conjecture) {
  if (conjecture.bound) return false;
  std::string_view text = io::trim(clause.text);
  const bool opens = io::take_prefix(text, "For ") || io::take_prefix(text, "for ");
  if (!opens && clause.separator != "," && !io::contains(clause.separator, "for")) return false;
  conjecture.bound = bound_in(text);
  return conjecture.bound.has_value();
}

/// A bound that ends the formula itself: `if n > 0` or `(n >= 1)`.
void take_final_bound(std::string_view& formula, Conjecture& conjecture) {
  for (const std::string_view opening : {" if ", " ("}) {
    const std::size_t at = formula.rfind(opening);
    if (conjecture.bound || at == formula.npos) continue;
    std::string_view condition = formula.substr(at + opening.size());
    if (opening == " (" && !io::take_suffix(condition, ")")) continue;
    // After `and`, `or`, `not` or an operator, a bracket is an operand.
    const std::string_view before = io::trim(formula.substr(0, at));
    const std::string_view word = before.substr(before.find_last_of(" )") + 1);
    if (!io::contains(before, "=") || word == "and" || word == "or" || word == "not" ||
        before.ends_with('=')) {
      continue;
    }
    conjecture.bound = bound_in(condition);
    if (conjecture.bound) formula = before;
  }
}

/// `a(0) = 1`, or `a(0) = a(1) = 1`.
bool take_initial_terms(const Clause& clause, Conjecture& conjecture) {
  std::vector<std::string_view> sides = io::split(clause.text, '=');
  if (sides.size() < 2) return false;
  const std::optional<Rational> value = parse_rational(io::trim(sides.back()));
  if (!value) return false;
  sides.pop_back();
  std::map<Integer, Rational> terms = conjecture.initial_terms;
  for (std::string_view side : sides) {
    side = io::trim(side);
    if (!io::take_prefix(side, "a(") || !io::take_suffix(side, ")")) return false;
    const std::optional<Integer> index = whole_number(side);
    if (!index || !terms.emplace(*index, *value).second) return false;
  }
  conjecture.initial_terms = std::move(terms);
  return true;
}

/// Without `- _Name_, Jan 01 2000`. Copied from the web page, the name has no underscores.
std::string_view without_signature(std::string_view text) {
  text = io::trim(text);
  const std::size_t marked = text.find(" - _");
  if (marked != text.npos) return text.substr(0, marked);
  const std::size_t comma = text.rfind(", ");
  const bool dated = comma != text.npos && io::is_date(text.substr(comma + 2), false);
  return dated ? text.substr(0, text.rfind(" - ", comma)) : text;
}

/// Without words such as `Conjecture:` or `D-finite with recurrence:`.
std::string_view without_label(std::string_view text) {
  const auto end = std::ranges::find_if_not(
      text, [](char c) { return io::is_letter(c) || c == ' ' || c == '-'; });
  return end != text.end() && *end == ':' ? text.substr(end - text.begin() + 1) : text;
}

/// Whether the clauses are definitions and then one statement, in which `a` is still the file's.
bool is_one_formula(const std::vector<Clause>& clauses) {
  for (std::size_t i = 1; i < clauses.size(); ++i) {
    if (clauses[i].separator != ";" || io::trim(clauses[i - 1].text).starts_with("a(")) {
      return false;
    }
  }
  return !clauses.empty();
}

}  // namespace

Conjecture read_pasted(const std::string& text, bool with_terms) {
  const std::string_view bare = without_label(without_signature(text));
  std::string_view body = io::trim(bare);
  if (!body.ends_with("..")) io::take_suffix(body, ".");
  Conjecture conjecture{};
  std::vector<Clause> others;
  for (const Clause& clause : clauses_of(body)) {
    if (take_bound(clause, conjecture)) continue;
    if (!with_terms || !take_initial_terms(clause, conjecture)) others.push_back(clause);
  }
  if (!is_one_formula(others)) return {.formula = {std::string(bare)}};
  take_final_bound(others.back().text, conjecture);
  std::string formula;
  for (const Clause& clause : others)
    formula.append(formula.empty() ? "" : ";").append(clause.text);
  conjecture.formula.text = io::trim(formula);
  return conjecture;
}

}  // namespace exacta::audit
