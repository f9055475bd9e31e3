#include "exacta/audit/against/row_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/audit/check/statement.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::audit {
namespace {

using RowPoint = std::span<const lang::Value>;

/// Compares the right side, or else the whole formula, with the file's value.
PointCheck comparing_check(const RowContext& context, const lang::Statement& statement, bool solved,
                           std::size_t width) {
  const lang::Formula computed = solved ? statement.right : statement.whole;
  const lang::Formula term = solved && context.terms != nullptr ? statement.left : nullptr;
  return [=](RowPoint point, RowPoint moved) -> PointResult {
    auto row = static_cast<std::size_t>(point.back().small());
    if (term) {
      context.read->only_locates = true;
      context.session.evaluate(term, point.first(width));
      const lang::Value index = context.read->latest.value_or(0);
      *context.read = {.furthest = index, .is_subject_known = true};
      const std::optional<std::size_t> found = context.terms->row_of(index);
      if (!found) throw MissingTerm{index};
      row = *found;
    }
    return compare_with_row(
        context.binding, row,
        context.session.evaluate(computed, (moved.empty() ? point : moved).first(width)));
  };
}

}  // namespace

PointResult compare_with_row(const Binding& binding, std::size_t row, const lang::Value& computed) {
  const io::Cell& cell = binding.value_cell(row);
  return in_cell_of(binding.sheet, cell, [&]() -> PointResult {
    const io::Figure given = io::read_figure_like(cell, computed, binding.symbols);
    if (computed.is_truth() && given.kind != io::Figure::Kind::truth) {
      throw InputError(
          fmt::format("the formula is true or false, but the cell holds {}; give an expression "
                      "for the value, "
                      "or write a(n) for it in a statement",
                      io::excerpt(cell.text)));
    }
    Match match = match_printed(given, computed);
    if (match.agrees) {
      return {.outcome = match.digits ? PointResult::Outcome::holds_as_rounded
                                      : PointResult::Outcome::holds};
    }
    const bool as_written = holds_decimal(given) || computed.is_text() ||
                            !given.other_forms.empty() || given.ellipsis ||
                            given.kind == io::Figure::Kind::real ||
                            given.kind == io::Figure::Kind::formula;
    return {.outcome = PointResult::Outcome::fails,
            .sides = {{computed, "==", as_written ? cell.text : io::value_of(given)}},
            .differences = std::move(match.differences),
            .place = io::cell_place(binding.sheet, cell),
            .computed = computed_beside(given, computed)};
  });
}

bool gives_file_value(const lang::Source& formula, const lang::Statement& statement,
                      const Binding& binding) {
  if (!statement.left) return false;
  std::string_view text = formula.text;
  text = io::trim(text.substr(text.rfind(';') + 1));
  if (binding.uses_terms && io::take_prefix(text, std::string(term_function) + "(")) {
    for (int depth = 1; depth > 0 && !text.empty(); text.remove_prefix(1)) {
      depth += static_cast<int>(text[0] == '(') - static_cast<int>(text[0] == ')');
    }
    return io::trim(text).starts_with('=');
  }
  const auto bound =
      std::find(binding.columns.begin(), binding.columns.end(), binding.value_column);
  return bound != binding.columns.end() &&
         io::take_prefix(text, binding.names[bound - binding.columns.begin()]) &&
         io::trim(text).starts_with('=');
}

PointResult lacking(const MissingTerm& missing) {
  return {.outcome = PointResult::Outcome::unchecked,
          .reason = fmt::format("the file has no a({})", lang::abbreviate(missing.index))};
}

PointCheck row_check(const RowContext& context, const lang::Source& formula,
                     const std::vector<std::string>& names) {
  const std::size_t width = names.size();
  const lang::Statement statement = context.session.compile_statement(formula, names);
  const bool solved = gives_file_value(formula, statement, context.binding);
  PointCheck point_check = [width, judge = statement_check(context.session, statement)](
                               RowPoint point, RowPoint moved) {
    return judge(point.first(width), moved.empty() ? moved : moved.first(width));
  };
  if (solved || !context.binding.is_statement())
    point_check = comparing_check(context, statement, solved, width);
  return [context, point_check](RowPoint point, RowPoint moved) -> PointResult {
    const auto is_overridden = [&] {
      if (context.conjecture.initial_terms.empty()) return false;
      const lang::Value index = context.read ? context.read->furthest.value_or(point[0]) : point[0];
      return index.is_integer() && context.conjecture.initial_terms.contains(index.integer());
    };
    if (context.read) *context.read = {};
    try {
      PointResult tried = point_check(point, moved);
      if (!is_overridden()) return tried;
    } catch (const MissingTerm& missing) {
      if (!is_overridden()) return lacking(missing);
    } catch (const InputError&) {
      if (!is_overridden()) throw;
    }
    return {.outcome = PointResult::Outcome::unchecked,
            .reason = "an initial term stands in for the formula"};
  };
}

}  // namespace exacta::audit
