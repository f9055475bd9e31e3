#include "exacta/audit/pasted/conditions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "exacta/audit/pasted/words.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit::pasted {
namespace {

bool is_variable(std::string_view text) { return text.size() == 1 && io::is_letter(text[0]); }

std::optional<Integer> whole_number(std::string_view text) {
  text = io::trim(text);
  const bool is_whole = io::all_digits(text.substr(text.starts_with('-') ? 1 : 0));
  return is_whole ? std::optional(Integer(std::string(text), 10)) : std::nullopt;
}

bool take_final_phrase(std::string_view& text, std::string_view phrase) {
  if (!text.ends_with(" " + std::string(phrase))) return false;
  text = io::trim(text.substr(0, text.size() - phrase.size()));
  return true;
}

struct Property {
  std::string_view word;
  /// With `#` for the number.
  std::string_view test;
};
constexpr auto properties = std::to_array<Property>({{"even", "(#) % 2 == 0"},
                                                     {"odd", "(#) % 2 == 1"},
                                                     {"prime", "isprime(#)"},
                                                     {"primes", "isprime(#)"},
                                                     {"composite", "(# > 1 and not isprime(#))"},
                                                     {"positive", "# > 0"},
                                                     {"nonnegative", "# >= 0"},
                                                     {"negative", "# < 0"}});

/// `n even`, `n - k is not odd`, `even n > 2`, `n > 2 even`.
std::optional<Condition> read_property(std::string_view text) {
  for (const Property& property : properties) {
    std::string_view rest = text;
    if (!take_phrase(rest, property.word) && !take_final_phrase(rest, property.word)) continue;
    take_final_phrase(rest, "a");
    const std::string negation = take_final_phrase(rest, "not") ? "not " : "";
    take_final_phrase(rest, "is");
    const std::optional<Condition> other = read_condition(rest);
    std::vector<std::string_view> names = names_in(rest);
    std::erase_if(names, std::not_fn(is_variable));
    if (names.empty() || (!other && (is_prose(rest) || has_relation(rest)))) return std::nullopt;
    const std::string test =
        negation + io::replace_all(property.test, "#", other ? names[0] : rest);
    return Condition{other ? fmt::format("({}) and {}", other->statement, test) : test};
  }
  return std::nullopt;
}

std::optional<Condition> read_divisibility(std::string_view text) {
  struct Wording {
    std::string_view phrase;
    bool divisor_first;
    std::string_view relation;
  };
  for (const auto& [phrase, divisor_first, relation] : {Wording{"|", true, "=="},
                                                        {" divides ", true, "=="},
                                                        {" does not divide ", true, "!="},
                                                        {" not divisible by ", false, "!="},
                                                        {" not a multiple of ", false, "!="},
                                                        {" divisible by ", false, "=="},
                                                        {" a multiple of ", false, "=="}}) {
    std::vector<std::string_view> parts = split_outer(text, phrase);
    if (parts.size() != 2 || has_relation(text)) continue;
    take_final_phrase(parts[0], "is");
    return Condition{fmt::format("({}) % ({}) {} 0", parts[divisor_first ? 1 : 0],
                                 parts[divisor_first ? 0 : 1], relation)};
  }
  return std::nullopt;
}

/// `0, 1 or 2`.
std::vector<std::string_view> alternatives(std::string_view text) {
  std::vector<std::string_view> all;
  for (const std::string_view part : split_outer(text, ",")) {
    for (const std::string_view item : split_outer(part, " or ")) all.push_back(item);
  }
  return all;
}

/// `n = 2k + 1`, with the two sides given.
std::optional<Condition> read_progression(std::string_view variable, std::string_view right) {
  const std::string spaceless = io::replace_all(right, " ", "");
  right = spaceless;
  const std::string_view step = io::take_digits(right);
  io::take_prefix(right, "*");
  const std::string_view name = right.substr(0, 1);
  if (step.empty() || !is_variable(name) || name == variable) return std::nullopt;
  right.remove_prefix(1);
  const std::optional<Integer> start =
      right.empty() ? Integer(0) : whole_number(right.substr(right[0] == '+' ? 1 : 0));
  if (!start || io::all_digits(right)) return std::nullopt;
  const std::string distance = fmt::format("({} - ({}))", variable, to_string(*start));
  return Condition{fmt::format("{} % {} == 0", distance, step),
                   Abbreviation{std::string(name), fmt::format("{}/{}", distance, step)}};
}

/// `n = 1..5`, `n = 1, 2, 3`, `n = 1, 2, 3, ...` or `n = 2k`.
std::optional<Condition> read_values(std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::string_view variable = io::trim(text.substr(0, sign));
  if (sign == text.npos || !is_variable(variable)) return std::nullopt;
  std::string_view right = text.substr(sign + 1);
  io::take_prefix(right, "=");
  if (std::optional<Condition> progression = read_progression(variable, right)) return progression;
  if (const auto ends = split_outer(right, "..");
      ends.size() == 2 && !ends[1].empty() && ends[1][0] != '.') {
    return Condition{fmt::format("{} <= {} <= {}", ends[0], variable, ends[1])};
  }
  std::vector<std::string_view> items = alternatives(right);
  const bool goes_on = io::is_ellipsis(items.back());
  if (goes_on) items.pop_back();
  std::vector<std::string> tests;
  for (const std::string_view item : items) {
    const std::optional<Integer> value = whole_number(item);
    if (!value || (goes_on && *value != whole_number(items[0]).value_or(0) + tests.size()))
      return std::nullopt;
    tests.push_back(fmt::format("{} == {}", variable, item));
  }
  if (tests.empty()) return std::nullopt;
  return Condition{goes_on ? fmt::format("{} >= {}", variable, items[0]) : join(tests, " or ")};
}

std::optional<Condition> read_either(std::string_view text) {
  const std::vector<std::string_view> parts = split_outer(text, " or ");
  if (parts.size() < 2) return std::nullopt;
  std::vector<std::string> statements;
  for (const std::string_view part : parts) {
    const std::optional<Condition> condition = read_condition(part);
    if (!condition || condition->introduces) return std::nullopt;
    statements.push_back("(" + condition->statement + ")");
  }
  return Condition{join(statements, " or ")};
}

}  // namespace

std::optional<std::string> read_congruence(std::string_view text, bool is_condition) {
  text = io::trim(text);
  const std::string outer = outer_part(text);
  std::size_t end = text.ends_with(')') ? outer.rfind('(') : outer.npos;
  std::string_view modulus =
      end == outer.npos ? "" : io::trim(text.substr(end + 1, text.size() - end - 2));
  const bool in_brackets = take_phrase(modulus, "mod") || take_phrase(modulus, "modulo");
  if (!in_brackets) {
    if (end = outer.rfind(" mod "); end == outer.npos) return std::nullopt;
    modulus = text.substr(end + 5);
  }
  const std::string relation =
      io::replace_all(io::replace_all(text.substr(0, end), "≢", "!="), "≠", "!=");
  const std::vector<std::string_view> unequal = split_outer(relation, "!=");
  const std::string equation = unequal.size() == 2 ? fmt::format("{} = {}", unequal[0], unequal[1])
                                                   : io::replace_all(relation, "≡", "=");
  std::vector<std::string_view> sides = split_outer(equation, "=");
  std::erase(sides, "");
  if (sides.size() != 2 || modulus.empty() || has_relation(modulus) || has_relation(sides[0]) ||
      has_relation(sides[1]) || has_word_among(outer_part(sides[0]), "|and|or|not|let|")) {
    return std::nullopt;
  }
  // In `a(n) = n^2 mod 3` it is the remainder, which would be pointless on a plain number.
  if (!in_brackets && !is_condition && !io::contains(outer, "≡") && !whole_number(sides[1]))
    return std::nullopt;
  std::vector<std::string> tests;
  const auto add = [&](std::string_view sign, std::string_view residue) {
    tests.push_back(fmt::format("({0}) % ({1}) {2} ({3}({4})) % ({1})", sides[0], modulus,
                                unequal.size() == 2 ? "!=" : "==", sign, residue));
  };
  for (std::string_view residue : alternatives(sides[1])) {
    if (io::take_prefix(residue, "+-") || io::take_prefix(residue, "±") ||
        io::take_prefix(residue, "+/-")) {
      if (!whole_number(residue)) return std::nullopt;
      add("-", residue);
    }
    add("", residue);
  }
  return join(tests, unequal.size() == 2 ? " and " : " or ");
}

std::optional<Condition> read_condition(std::string_view text) {
  text = io::trim(text);
  constexpr auto fillers = std::to_array<std::string_view>(
      {"all", "every", "any", "each", "integers", "integer", "the"});
  const auto take_filler = [&](std::string_view word) {
    return text.substr(0, word.size() + 1) != std::string(word) + "(" && take_phrase(text, word);
  };
  while (std::ranges::any_of(fillers, take_filler)) continue;
  take_final_phrase(text, "in Z");
  if (is_variable(text)) return Condition{"true"};
  if (text.size() > 6 && text.substr(1).starts_with(" in {") && text.ends_with('}')) {
    return read_values(fmt::format("{} = {}", text[0], text.substr(6, text.size() - 7)));
  }
  if (text.size() > 4 && text.substr(1).starts_with(" !=") && io::contains(text, ",") &&
      !has_name(text, "mod")) {
    const std::optional<Condition> values =
        read_values(fmt::format("{} = {}", text[0], text.substr(4)));
    return values ? std::optional(Condition{"not (" + values->statement + ")"}) : std::nullopt;
  }
  if (std::optional<Condition> either = read_either(text)) return either;
  if (const auto congruence = read_congruence(text, true)) return Condition{*congruence};
  for (const auto read : {read_property, read_divisibility, read_values}) {
    if (std::optional<Condition> condition = read(text)) return condition;
  }
  const bool compares = has_relation(text) && !is_prose(text) && !io::contains(text, "+-") &&
                        !io::contains(outer_part(text), ",");
  return compares ? std::optional(Condition{io::replace_all(text, "<>", "!=")}) : std::nullopt;
}

std::optional<Conjecture::Bound> lower_bound_in(std::string_view statement) {
  const std::string_view variable = statement.substr(0, 1);
  if (!is_variable(variable)) return std::nullopt;
  statement = io::trim(statement.substr(1));
  const bool weak = io::take_prefix(statement, ">=") || io::take_prefix(statement, "≥");
  if (!weak && !io::take_prefix(statement, ">")) return std::nullopt;
  const std::optional<Integer> number = whole_number(statement);
  if (!number) return std::nullopt;
  return Conjecture::Bound{std::string(variable), *number + (weak ? 0 : 1)};
}

}  // namespace exacta::audit::pasted
