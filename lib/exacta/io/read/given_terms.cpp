#include "exacta/io/read/given_terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/rows.hpp"
#include "exacta/io/store/files.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/sweep/terms.hpp"

namespace exacta::io {
namespace {

Rational rational_term(const lang::Value& value, const std::string& place) {
  if (value.is_rational()) return value.rational();
  throw InputError(
      fmt::format("{} is {}, but guess needs integers or fractions", place, lang::describe(value)));
}

/// The expression at each point of the ranges. One range of consecutive integers gives the indices.
Sequence swept_terms(const GivenTerms& given, long most_terms) {
  sweep::Terms terms = sweep::terms_over(given.setup(), {given.text}, given.ranges, most_terms);
  Sequence sequence{std::move(terms.first_index), std::move(terms.values)};
  if (sequence.first_index) return sequence;
  if (terms.names.empty()) {
    sequence.notes.emplace_back("the range is not one run of integers, so n counts its points");
    return sequence;
  }
  sequence.variables = variable_names(terms.names);
  sequence.points = std::move(terms.points);
  if (!terms.row_lengths.empty()) number_the_items(sequence, terms.row_lengths, given.offset);
  return sequence;
}

Sequence listed_terms(const GivenTerms& given) {
  lang::Session session(given.setup());
  for (const lang::Session::UnknownName& unknown : session.unknown_names({given.text})) {
    if (unknown.always_called || unknown.name.size() > 1 ||
        given.setup().registry->find(unknown.name) != nullptr)
      continue;
    throw InputError(fmt::format("give {0} a range, such as --for {0}=1..30", unknown.name));
  }
  const lang::Value list = session.evaluate(given.text);
  if (!list.is_list()) throw InputError("give the expression a range, such as --for n=1..30");
  if (list.length() > 0 && std::ranges::all_of(list.list(), &lang::Value::is_list)) {
    std::vector<std::vector<Rational>> rows;
    for (const lang::Value& row : list.list()) {
      rows.emplace_back();
      for (const lang::Value& item : row.list()) {
        rows.back().push_back(rational_term(item, fmt::format("an item of row {}", rows.size())));
      }
    }
    return numbered_rows(rows, given.offset.value_or(1), given.offset);
  }
  Sequence sequence;
  for (const lang::Value& item : list.list()) {
    sequence.terms.push_back(
        rational_term(item, fmt::format("term {}", sequence.terms.size() + 1)));
  }
  return sequence;
}

/// Whether it ends as `terms (1).TXT` does, and unlike a list or an expression.
bool ends_like_a_file(std::string_view text) {
  const std::size_t dot = text.rfind('.');
  return dot != text.npos && dot > 0 && text[dot - 1] != '.' && dot + 1 < text.size() &&
         std::ranges::all_of(text.substr(dot + 1), is_letter);
}

Sequence terms_by_form(const GivenTerms& given, long most_terms) {
  const std::string& text = given.text;
  if (text.empty()) {
    throw InputError("give the terms: a list, a file, - or an expression with --for");
  }
  std::error_code ignored;
  const bool is_file =
      text == "-" || std::filesystem::exists(text, ignored) || ends_like_a_file(text);
  const bool computed = text.find_first_of("(^*!") != text.npos || contains(text, " for ");
  // The letter e may be part of a number.
  const bool numeric = text.find_first_of("abcdfghijklmnopqrstuvwxyz") == text.npos;
  const bool pasted = numeric || contains(text, ",");
  if (given.ranges.empty() && (is_file || !(computed || pasted))) {
    return parse_values(read_text(text), file_label(text), given.column, given.offset);
  }
  if (given.column) throw InputError("--column picks a column of a file, and no file was given");
  if (!given.ranges.empty()) return swept_terms(given, most_terms);
  const bool list_in_brackets = numeric && text.find_first_of("^*!") == text.npos;
  return computed && !list_in_brackets ? listed_terms(given)
                                       : parse_values(text, "the list", std::nullopt, given.offset);
}

/// A variable with one value is a constant of the formula.
void drop_fixed_variables(Sequence& sequence) {
  for (std::size_t i = sequence.variables.size(); i-- > 0 && sequence.variables.size() > 1;) {
    const auto differs = [&](const auto& point) { return point[i] != sequence.points[0][i]; };
    if (sequence.points.empty() || std::ranges::any_of(sequence.points, differs)) continue;
    sequence.notes.push_back(fmt::format("{} is always {}, so it is no variable of the formula",
                                         sequence.variables[i], to_string(sequence.points[0][i])));
    sequence.variables.erase(sequence.variables.begin() + static_cast<long>(i));
    for (auto& point : sequence.points) point.erase(point.begin() + static_cast<long>(i));
  }
}

}  // namespace

Sequence read_given_terms(const GivenTerms& given, TermLimits limits) {
  Sequence sequence = terms_by_form(given, limits.terms);
  const Integer first = sequence.first_index.value_or(given.offset.value_or(1));
  if (abs(first) > limits.first_index) {
    throw LimitError(fmt::format("the first index is past the limit of {}", limits.first_index));
  }
  if (given.offset && first != *given.offset) {
    sequence.notes.push_back("--offset is not used, as the input's own indices start at " +
                             to_string(first));
  }
  sequence.first_index = first;
  drop_fixed_variables(sequence);
  return sequence;
}

}  // namespace exacta::io
