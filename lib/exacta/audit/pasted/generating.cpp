#include "exacta/audit/pasted/generating.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "exacta/audit/pasted/clauses.hpp"
#include "exacta/audit/pasted/series_notation.hpp"
#include "exacta/audit/pasted/words.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/program/resolver.hpp"

namespace exacta::audit::pasted {
namespace {

constexpr std::string_view coefficient_opening = "coefficient(";

enum class SeriesKind : std::uint8_t { ordinary, exponential, other };

/// Removes the words that name a generating function.
std::optional<SeriesKind> take_series_label(std::string_view& text) {
  const auto takes = [&](std::string_view phrases) {
    return std::ranges::any_of(io::split(phrases, ','),
                               [&](std::string_view phrase) { return take_phrase(text, phrase); });
  };
  const bool is_expansion = takes("expansion of");
  takes("the");
  if (takes("e.g.f.,e.g.f:,egf:,exponential generating function")) return SeriesKind::exponential;
  if (takes("g.f.,g.f:,o.g.f.,o.g.f:,gf:,ogf:,ordinary generating function,generating function")) {
    return SeriesKind::ordinary;
  }
  if (takes("dirichlet g.f,d.g.f.,l.g.f.,logarithmic g.f")) return SeriesKind::other;
  return is_expansion ? std::optional(SeriesKind::ordinary) : std::nullopt;
}

/// The x of `A(x)`, or nothing for any other text.
std::string_view argument_of_head(std::string_view text) {
  const std::vector<std::string_view> names = names_in(text);
  const bool is_head = names.size() == 2 && names[1].size() == 1 &&
                       (names[0].size() == 1 || names[0] == "gf") && names[0] != names[1] &&
                       text == fmt::format("{}({})", names[0], names[1]);
  return is_head ? names[1] : std::string_view();
}

/// Whether a side only says what a generating function is: `Sum_{n>=first} a(n)*x^n`.
bool defines_series(std::string_view side, std::string_view variable, SeriesKind kind, int first) {
  const std::string text = io::replace_all(io::replace_all(side, " ", ""), "*", "");
  const std::string term =
      fmt::format("a(n){}^n{}", variable, kind == SeriesKind::exponential ? "/n!" : "");
  return text == fmt::format("Sum_{{n>={}}}{}", first, term);
}

/// How far a formula goes before a comma, a condition or a remark.
std::size_t formula_length(std::string_view text) {
  const std::string_view part = text.substr(0, outer_part(text).find(';'));
  // A bracket at the end is told from a factor only in an equation.
  const std::string_view start = "a(n) = ";
  const std::vector<Clause> clauses = clauses_of(fmt::format("{}{}", start, io::trim(part)));
  const std::size_t length = clauses.front().text.size();
  return length <= start.size() ? 0 : io::trim(part).data() - text.data() + length - start.size();
}

[[noreturn]] void refuse_series(std::string_view cause) {
  throw InputError(fmt::format("this generating function cannot be checked: {}", cause));
}

/// Refuses what the language would not read as a function of the variable alone. `rest` may define
/// names.
void require_function(const std::string& formula, std::string_view rest) {
  if (has_term(formula)) refuse_series("it uses the terms a(n) themselves");
  if (is_prose(formula)) refuse_series("the words in " + io::excerpt(formula) + " cannot be read");
  const auto unit = lang::parse({formula}, lang::Ending::expression);
  for (const auto& [name, always_called] : lang::free_names(*unit->expression)) {
    if (has_name(rest, name) && name != "n") continue;
    if (name == "n") refuse_series("it has n outside any sum over n");
    const bool is_known = has_word_among(
        name,
        "|sqrt|exp|log|sin|cos|tan|sec|csc|cot|sinh|cosh|tanh|sech|csch|coth|asin|acos|"
        "atan|asinh|acosh|atanh|besseli|fixed_point|subs|endless_sum|endless_product|binomial|"
        "factorial|"
        "floor|ceiling|ceil|fibonacci|prime|gcd|harmonic|catalan|bernoulli|stirling1|stirling2|"
        "pi|");
    if (!is_known && name.size() > 1)
      refuse_series(name + " is not among the functions with a series");
  }
}

/// Authors write `A^2(x)` for the square of A(x), and also for A(A(x)).
void refuse_power_before_argument(std::string_view side, std::string_view name) {
  for (const std::string_view found : names_in(side)) {
    std::string_view after = side.substr(found.data() - side.data() + found.size());
    if (found != name || !io::take_prefix(after, "^")) continue;
    const std::string_view digits = io::take_digits(after);
    if (digits.empty() || !io::trim(after).starts_with('(')) continue;
    refuse_series(
        fmt::format("{0}^{1}(...) could be a power, an iterate or a product; write a "
                    "power as {0}(x)^{1}, and a product with *",
                    name, digits));
  }
}

/// Removes `with A(0) = 1` from the words after an equation, and gives the number.
std::string take_constant_term(std::string_view& rest, std::string_view name) {
  std::string_view text = io::trim(rest);
  if (io::take_prefix(text, ",")) text = io::trim(text);
  for (const std::string_view word : {"with", "where", "and"}) take_phrase(text, word);
  if (!io::take_prefix(text, fmt::format("{}(0)", name))) return "";
  text = io::trim(text);
  if (!io::take_prefix(text, "=")) return "";
  const std::size_t length = formula_length(text);
  rest = text.substr(length);
  return std::string(io::trim(text.substr(0, length)));
}

/// In `where c(x) = ... is the g.f. of A000108`, the last words say nothing of the terms.
std::string_view without_source_of_definition(std::string_view rest) {
  for (const std::string_view words : {" is the g.f. ", " is g.f. ", " is the o.g.f. "}) {
    const std::size_t at = rest.find(words);
    if (at == rest.npos || rest.find_first_of("=,;", at) != rest.npos) continue;
    const std::size_t equals = rest.rfind('=', at);
    if (equals != rest.npos &&
        equals + 1 + formula_length(rest.substr(equals + 1, at - equals - 1)) == at)
      return rest.substr(0, at);
  }
  return rest;
}

/// For the right side of `A(x) = 1 + x*A(x)*A(x^2)`.
std::string as_fixed_point(std::string side, std::string_view name, std::string_view variable,
                           std::string_view constant_term) {
  if (io::contains(side, "'")) refuse_series("its equation has a derivative");
  const std::string before = side;
  // From the last, so that the earlier places stay.
  for (auto names = names_in(before); !names.empty(); names.pop_back()) {
    const std::string_view found = names.back();
    const std::size_t at = found.data() - before.data();
    const std::size_t open = at + name.size();
    if (found != name || side[open] != '(' || closing_bracket(side, open) == side.npos) continue;
    const std::size_t close = closing_bracket(side, open);
    const std::string argument(io::trim(side.substr(open + 1, close - open - 1)));
    side.replace(at, close + 1 - at,
                 argument == variable ? fmt::format("({})", name)
                                      : fmt::format("subs({}, {}, {})", name, variable, argument));
  }
  return fmt::format("fixed_point({} -> {}{}{})", name, side, constant_term.empty() ? "" : ", ",
                     constant_term);
}

std::string_view likeliest_variable(std::string_view formula) {
  for (const std::string_view name : {"x", "z", "q", "t", "y", "s", "u", "w"}) {
    if (has_name(formula, name)) return name;
  }
  return "x";
}

bool ends_in_operand(std::string_view text) {
  text = io::trim(text);
  return !text.empty() &&
         (io::is_alphanumeric(text.back()) || io::contains(")]!", text.substr(text.size() - 1))) &&
         !has_word_among(text.substr(text.find_last_of(" (") + 1), "|and|or|not|in|then|if|");
}

/// The length of `[x^n]` at the start of the text, or 0. It may be an index instead, as in
/// `v[k^2] - 1`, which the text before it tells.
std::size_t extractor_length(std::string_view before, std::string_view text) {
  if (text.size() < 5 || text[0] != '[' || !io::is_letter(text[1]) || text[2] != '^') return 0;
  const std::size_t close = closing_bracket(text, 0);
  if (close == text.npos) return 0;
  const std::string_view exponent = text.substr(3, close - 3);
  const bool is_atom = !exponent.empty() && (std::ranges::all_of(exponent, io::is_alphanumeric) ||
                                             (io::contains("({", exponent.substr(0, 1)) &&
                                              closing_bracket(exponent, 0) + 1 == exponent.size()));
  // A list such as [x^2] is followed by no operand.
  const std::string_view after = io::trim(text.substr(close + 1));
  const std::vector<std::string_view> words = names_in(after);
  const bool is_word =
      !words.empty() && words[0].data() == after.data() &&
      has_word_among(words[0], "|for|if|in|and|or|where|with|mod|divides|is|even|odd|prime|");
  before = io::trim(before);
  const bool may_be_list = ends_in_operand(before) && !before.ends_with('!');
  const bool is_factor = before.ends_with(')') && !io::all_digits(exponent);
  if (may_be_list && (after.starts_with('-') || (after.starts_with('(') && !is_factor))) return 0;
  const bool has_operand = !after.empty() && !is_word && !has_name(exponent, text.substr(1, 1)) &&
                           (io::is_alphanumeric(after[0]) || after[0] == '(' || after[0] == '-');
  return is_atom && has_operand ? close + 1 : 0;
}

/// How far the operand of `[x^n]` goes: over all the terms up to the next `[x^n]`.
std::size_t operand_length(std::string_view text, std::string_view variable) {
  std::size_t end = 0;
  for (; end < text.size() && !io::contains(")]}=<>", text.substr(end, 1)); ++end) {
    if (extractor_length(text.substr(0, end), text.substr(end)) > 0) {
      const std::vector<std::size_t> ends = term_ends(text.substr(0, end));
      if (ends.size() < 2) throw InputError("put brackets around each [x^n] and its function");
      end = ends[ends.size() - 2];
      break;
    }
    if (!io::contains("([{", text.substr(end, 1))) continue;
    end = std::min(closing_bracket(text, end), text.size() - 1);
  }
  text = text.substr(0, formula_length(text.substr(0, end)));
  const std::vector<std::size_t> ends = term_ends(text);
  if (ends.size() > 1 && !has_name(text.substr(ends[ends.size() - 2]), variable)) {
    throw InputError(
        fmt::format("this could be read two ways: {} may be a part of the series or stand after "
                    "it; add brackets",
                    io::excerpt(text.substr(ends[ends.size() - 2]))));
  }
  return text.size();
}

}  // namespace

bool names_generating_function(std::string_view sentence) {
  return take_series_label(sentence).has_value();
}

std::vector<std::string_view> parted_at_generating_functions(std::string_view sentence) {
  const std::string outer = outer_part(sentence);
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = outer.find_first_of(",;", at)) != outer.npos; ++at) {
    const std::string_view next = io::trim(sentence.substr(at + 1));
    if (!names_generating_function(next) || !io::contains(next, ":")) continue;
    parts.push_back(io::trim(sentence.substr(start, at - start)));
    start = at + 1;
  }
  parts.push_back(io::trim(sentence.substr(start)));
  return parts;
}

std::string as_coefficients(std::string_view sentence) {
  const SeriesKind kind = take_series_label(sentence).value_or(SeriesKind::other);
  if (kind == SeriesKind::other) refuse_series("only ordinary and exponential ones are read");
  std::string_view variable;
  std::string_view own_name = "A";
  const bool is_equation = has_word_among(outer_part(sentence), "|satisfies|satisfying|");
  const auto take_head = [&](std::string_view head) {
    if (argument_of_head(head).empty()) return false;
    variable = argument_of_head(head);
    own_name = names_in(head)[0];
    return true;
  };
  // What may stand before the formula: `: A(x) satisfies:`, `is` or `=`.
  const auto take_colon = [&] {
    sentence = io::trim(sentence.substr(sentence.starts_with(':') ? 1 : 0));
  };
  take_colon();
  const std::string_view head = sentence.substr(0, sentence.find_first_of(" :"));
  const std::string_view after_head = io::trim(sentence.substr(head.size()));
  if ((after_head.starts_with(':') || after_head.starts_with("satisf")) && take_head(head)) {
    sentence = after_head;
  }
  for (const std::string_view word : {"satisfies", "satisfying", "is"}) take_phrase(sentence, word);
  take_colon();
  if (const std::size_t colon = outer_part(sentence).find(':'); colon != sentence.npos) {
    refuse_series("the words " + io::excerpt(sentence.substr(0, colon)) +
                  " may change what it stands for");
  }
  io::take_prefix(sentence, "=");
  sentence = io::trim(sentence);
  const std::size_t length = formula_length(sentence);
  std::string_view rest = without_source_of_definition(sentence.substr(length));
  std::string_view formula = sentence.substr(0, length);
  if (const std::size_t at = formula.rfind(" in powers of ");
      at != formula.npos && at + 15 == formula.size()) {
    variable = formula.substr(at + 14);
    formula = formula.substr(0, at);
  }
  if (formula.empty()) refuse_series("it has no formula");
  std::vector<std::string_view> sides = sides_of_equation(formula);
  if (sides.size() > 1 && (sides[0] == own_name || take_head(sides[0]))) {
    sides.erase(sides.begin());
  } else if (is_equation || has_name(formula, own_name)) {
    refuse_series(
        fmt::format("an equation that it satisfies must have the form {}(x) = ...", own_name));
  }
  if (variable.empty()) variable = likeliest_variable(sentence);
  const bool has_equation =
      std::ranges::any_of(sides, [&](std::string_view side) { return has_name(side, own_name); });
  const std::string constant_term = has_equation ? take_constant_term(rest, own_name) : "";
  std::string second_claim;
  if (io::take_prefix(rest, ", and satisfies ")) {
    second_claim =
        "; " + as_coefficients(fmt::format("{} satisfies {}",
                                           kind == SeriesKind::exponential ? "E.g.f." : "G.f.",
                                           std::exchange(rest, {})));
  }
  std::string statement = "a(n)";
  for (const std::string_view side : sides) {
    if (sides.size() > 1 && defines_series(side, variable, kind, 0)) continue;
    if (sides.size() > 1 && defines_series(side, variable, kind, 1)) {
      statement.insert(0, "For n >= 1, ");
      continue;
    }
    refuse_power_before_argument(side, own_name);
    if (io::contains(side, "..."))
      refuse_series("the dots in it stand for terms that are not given");
    std::string function = in_series_notation(side, variable);
    if (has_name(function, own_name))
      function = as_fixed_point(function, own_name, variable, constant_term);
    require_function(function, rest);
    statement += fmt::format(" = {}{}{} -> {}, n)", kind == SeriesKind::exponential ? "n!*" : "",
                             coefficient_opening, variable, function);
  }
  return statement.append(rest).append(second_claim);
}

std::string with_coefficients(std::string_view sentence) {
  std::string out;
  if (sentence.find_first_of("\"#") != sentence.npos) return std::string(sentence);
  while (!sentence.empty()) {
    const std::size_t length = extractor_length(out, sentence);
    if (length == 0) {
      out += sentence[0];
      sentence.remove_prefix(1);
      continue;
    }
    const std::string_view variable = sentence.substr(1, 1);
    const std::string_view exponent = sentence.substr(3, length - 4);
    sentence.remove_prefix(length);
    const std::string_view operand = sentence.substr(0, operand_length(sentence, variable));
    sentence.remove_prefix(operand.size());
    // In `n! [x^n] f` the sign is left out. A sum's range needs none.
    if (ends_in_operand(out)) out += "* ";
    out +=
        fmt::format("{}{} -> {}, {})", coefficient_opening, variable,
                    in_series_notation(with_coefficients(io::trim(operand)), variable), exponent);
  }
  return out;
}

std::vector<std::string> functions_expanded_in(std::string_view formula) {
  std::vector<std::string> functions;
  for (std::string_view side : sides_of_equation(formula)) {
    io::take_prefix(side, "n!*");
    if (io::take_prefix(side, coefficient_opening) && io::take_suffix(side, ", n)")) {
      functions.emplace_back(side);
    }
  }
  return functions;
}

}  // namespace exacta::audit::pasted
