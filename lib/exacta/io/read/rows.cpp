#include "exacta/io/read/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "exacta/base/errors.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr std::size_t fewest_rows_of_a_triangle = 4;

bool can_name_a_variable(const std::string& text) {
  // The language's own words, and the functions that a formula may call.
  constexpr std::array taken{"and",      "or",       "not",       "if",   "let", "in",
                             "for",      "true",     "false",     "oo",   "mod", "log",
                             "binomial", "harmonic", "fibonacci", "lucas"};
  const auto is_allowed = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  return !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, is_allowed) &&
         std::ranges::find(taken, text) == taken.end();
}

}  // namespace

std::vector<std::string> variable_names(std::vector<std::string> headings) {
  const std::string usual = "nkjimlrstuvw";
  for (auto name = headings.begin(); name != headings.end(); ++name) {
    if (can_name_a_variable(*name) && std::find(headings.begin(), name, *name) == name) continue;
    std::string other;
    for (std::size_t i = 0; other.empty() || std::ranges::count(headings, other) > 0; ++i) {
      other = i < usual.size() ? std::string(1, usual[i]) : fmt::format("x{}", i);
    }
    *name = other;
  }
  return headings;
}

std::optional<std::vector<Rational>> numbers_in(std::string_view text) {
  constexpr std::string_view between = " \t\r,[]{}";
  std::vector<Rational> numbers;
  for (std::size_t at = text.find_first_not_of(between); at != text.npos;) {
    const std::size_t end = text.find_first_of(between, at);
    const std::string_view word = text.substr(at, end - at);
    at = text.find_first_not_of(between, end);
    if (word == "...") continue;
    std::optional<Rational> number;
    try {
      // A decimal may be rounded, which the reader of tables would say.
      if (word.find_first_of(".eE") == word.npos) number = parse_rational(word);
    } catch (const InputError&) {
      // That reader also names the place of a zero denominator.
    }
    if (!number) return std::nullopt;
    numbers.push_back(*std::move(number));
  }
  return numbers;
}

void number_the_items(Sequence& sequence, const std::vector<std::size_t>& lengths,
                      std::optional<long> offset) {
  const auto all_rows_have = [&](long slope) {
    return std::ranges::equal(sequence.points, lengths,
                              [slope](const auto& point, std::size_t length) {
                                return slope * point.back() + 1 == length;
                              });
  };
  const long first = offset.value_or(all_rows_have(1) || all_rows_have(2) ? 0 : 1);
  std::vector<std::vector<Rational>> points;
  for (std::size_t row = 0; row < lengths.size(); ++row) {
    for (long k = 0; k < static_cast<long>(lengths[row]); ++k) {
      points.emplace_back(sequence.points[row]).emplace_back(first + k);
    }
  }
  sequence.points = std::move(points);
  const bool has_k = std::ranges::count(sequence.variables, "k") > 0;
  sequence.variables.emplace_back(!has_k                                            ? "k"
                                  : std::ranges::count(sequence.variables, "j") > 0 ? ""
                                                                                    : "j");
  sequence.variables = variable_names(sequence.variables);
  sequence.notes.push_back(
      fmt::format("{} counts the items of each row from {}", sequence.variables.back(), first));
}

Sequence numbered_rows(const std::vector<std::vector<Rational>>& rows, const Rational& first,
                       std::optional<long> offset) {
  Sequence sequence{.variables = {"n"}};
  std::vector<std::size_t> lengths;
  for (const std::vector<Rational>& row : rows) {
    sequence.points.push_back({first + lengths.size()});
    sequence.terms.insert(sequence.terms.end(), row.begin(), row.end());
    lengths.push_back(row.size());
  }
  sequence.notes.push_back("n counts the rows from " + to_string(first));
  number_the_items(sequence, lengths, offset);
  return sequence;
}

std::optional<Sequence> parse_triangle(std::string_view text, std::optional<long> offset) {
  std::vector<std::vector<Rational>> rows;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end =
        std::min(text.find_first_of(text[at] == '#' ? "\n" : "\n;]}", at), text.size());
    const std::string_view piece = text.substr(at, end - at);
    at = end + 1;
    if (piece.starts_with('#')) continue;
    std::optional<std::vector<Rational>> row = numbers_in(piece);
    if (!row) return std::nullopt;
    if (row->empty()) continue;
    const std::size_t count = rows.size();
    if (count > 0 &&
        (row->size() <= rows.back().size() ||
         (count > 1 && row->size() + rows[count - 2].size() != 2 * rows.back().size()))) {
      return std::nullopt;
    }
    rows.push_back(*std::move(row));
  }
  // Lines such as 32 and 1,024 grow by their thousands separators, and have no short groups.
  const auto has_short_item = [&] {
    for (std::size_t at = text.find(','); at != text.npos; at = text.find(',', at + 1)) {
      const std::string_view group = text.substr(at + 1, 3);
      if (group.size() < 3 || !all_digits(group)) return true;
    }
    return !contains(text, ",");
  };
  if (rows.size() < fewest_rows_of_a_triangle || !has_short_item()) return std::nullopt;
  // A first row of two starts with its index, if the others count on from it.
  const Rational first = rows[0][0];
  bool indexed = rows[0].size() == 2;
  for (std::size_t i = 0; i < rows.size(); ++i) indexed = indexed && rows[i][0] == first + i;
  if (!indexed) return numbered_rows(rows, offset.value_or(1), offset);
  for (std::vector<Rational>& row : rows) row.erase(row.begin());
  Sequence sequence = numbered_rows(rows, first, offset);
  sequence.notes.insert(sequence.notes.begin(), "the first number of each row is read as n");
  return sequence;
}

}  // namespace exacta::io
