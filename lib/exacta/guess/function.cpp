#include "exacta/guess/function.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/guess/judge/point_selection.hpp"
#include "exacta/guess/points/point_families.hpp"
#include "exacta/guess/search.hpp"
#include "exacta/guess/write/notation.hpp"
#include "exacta/guess/write/report.hpp"

namespace exacta::guess {
namespace {

bool is_variable_name(const std::string& name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_allowed = [&](char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_allowed);
}

void require_valid(const Table& table, long extend) {
  if (table.values.empty()) throw InputError("there are no values");
  if (table.points.size() != table.values.size()) throw InputError("each value needs one point");
  if (table.variables.empty()) throw InputError("there are no variables");
  if (extend < 0) throw InputError("the number of further terms must be at least 0");
  if (table.size() > max_terms || extend > max_terms) {
    throw LimitError("the number of values is past the limit of " + grouped(max_terms));
  }
  if (std::ssize(table.variables) > max_variables) {
    throw LimitError("the number of variables is past the limit of " + grouped(max_variables));
  }
  std::set<std::string> names;
  for (const std::string& name : table.variables) {
    if (!is_variable_name(name))
      throw InputError(fmt::format("'{}' is not the name of a variable", name));
    if (!names.insert(name).second)
      throw InputError(fmt::format("two variables are named {}", name));
  }
  for (const Point& point : table.points) {
    if (point.size() != names.size())
      throw InputError("each point needs one number for each variable");
  }
}

bool has_repeated_points(const Table& table) {
  if (std::ranges::adjacent_find(table.points, std::greater_equal{}) == table.points.end())
    return false;
  return std::set(table.points.begin(), table.points.end()).size() < table.points.size();
}

void search_point_families(PointSelection& selection, const Table& sample) {
  for (const auto family :
       {search_rational_functions, search_products, search_exponentials, search_harmonic_sums,
        search_power_sums, search_pieces, search_by_ratios}) {
    if (selection.is_settled()) return;
    family(selection, sample);
  }
}

/// The points after the last, if each row is a run whose ends move in equal steps.
std::vector<Point> further_points(const Table& table, long count) {
  struct Row {
    Rational index;
    Rational first;
    Rational last;
  };
  std::vector<Row> rows;
  if (table.variables.size() != 2) return {};
  for (const Point& point : table.points) {
    if (rows.empty() || rows.back().index != point[0]) {
      rows.push_back({point[0], point[1], point[1]});
    } else if (++rows.back().last != point[1]) {
      return {};
    }
  }
  const auto after = [](const Row& a, const Row& b) {
    return Row{2 * b.index - a.index, 2 * b.first - a.first, 2 * b.last - a.last};
  };
  if (rows.size() < 3) return {};
  for (std::size_t i = 2; i < rows.size(); ++i) {
    const Row row = after(rows[i - 2], rows[i - 1]);
    if (row.index != rows[i].index || row.first != rows[i].first || row.last != rows[i].last)
      return {};
  }
  std::vector<Point> points;
  while (std::ssize(points) < count) {
    const Row row = after(rows[rows.size() - 2], rows.back());
    if (row.first > row.last) break;
    for (Rational k = row.first; k <= row.last && std::ssize(points) < count; ++k) {
      points.push_back({row.index, k});
    }
    rows.push_back(row);
  }
  return points;
}

}  // namespace

std::optional<Rational> FunctionFormula::at(const Point& point) const {
  if (point.size() != variables.size())
    throw InputError("the point needs one number for each variable");
  if (const auto base = base_cases.find(point); base != base_cases.end()) return base->second;
  return PointEvaluator(body, variables).at(point);
}

FunctionOutcome find_function(const Table& table, long extend) {
  require_valid(table, extend);
  PointSelection selection(table);
  search_point_families(selection, selection.sample(false));
  if (!selection.is_settled() && selection.has_edges()) {
    search_point_families(selection, selection.sample(true));
  }
  FunctionOutcome outcome{selection.best()};
  const std::string variables = variables_phrase(table.variables);
  if (!outcome.guess) {
    outcome.notes.push_back(
        fmt::format("As a function of {}, the {} values gave no rational function, no product of "
                    "factorials and "
                    "powers, and no sum of exponentials or harmonic numbers.",
                    variables, table.size()));
    if (selection.unsupported()) outcome.notes.push_back(*selection.unsupported());
    return outcome;
  }
  FunctionGuess& guess = *outcome.guess;
  guess.summary += " " + variables;
  guess.formula = written(guess.structure);
  guess.next.variables = table.variables;
  PointEvaluator evaluator(guess.structure.body, table.variables);
  for (Point& point : extend > 0 ? further_points(table, extend) : std::vector<Point>{}) {
    std::optional<Rational> value = evaluator.at(point);
    if (!value) break;
    guess.next.points.push_back(std::move(point));
    guess.next.values.push_back(*std::move(value));
  }
  return outcome;
}

EitherOutcome find_formula_or_function(const Terms& terms, const Table& table,
                                       const Options& options) {
  // A range may come back to a point, and the position may then matter.
  if (table.points.empty() || std::ssize(table.variables) > max_variables ||
      has_repeated_points(table)) {
    return {std::nullopt, find_formula(terms, options)};
  }
  const bool several = table.variables.size() > 1;
  FunctionOutcome function;
  if (several && !is_directed(options)) function = find_function(table, options.extend);
  if (function.guess) return {std::move(function.guess), {}};
  Outcome outcome = find_formula(terms, options);
  if (outcome.guess) {
    outcome.guess->in_own_values = in_own_values(*outcome.guess, terms.first, table);
    return {std::nullopt, std::move(outcome)};
  }
  if (!several && !is_directed(options)) function = find_function(table, options.extend);
  std::vector<std::string>& notes = outcome.ruled_out.notes;
  notes.insert(notes.end(), function.notes.begin(), function.notes.end());
  return {std::move(function.guess), std::move(outcome)};
}

}  // namespace exacta::guess
