#include "exacta/audit/check/binding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/exact/wording.hpp"
#include "exacta/io/read/cell/figure.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/suggest.hpp"

namespace exacta::audit {
namespace {

[[noreturn]] void refuse_unbound(const Binding& binding, const std::string& name) {
  const io::Sheet& sheet = binding.sheet;
  const bool headed = std::any_of(sheet.headings.begin(), sheet.headings.end(),
                                  [](const std::string& heading) { return !heading.empty(); });
  throw InputError(fmt::format(
      "{}: the formula has the variables {}, but no column is headed {}; {}{}", sheet.file,
      join(binding.names, ", "), name,
      headed ? "the headings are " + join(sheet.headings, ", ") : "the table has no headings",
      lang::did_you_mean(name, sheet.headings)));
}

/// A lone variable takes the first column that does not hold the values, or else counts the rows.
std::optional<std::size_t> column_of_lone(Binding& binding) {
  const std::string& name = binding.names.front();
  io::Sheet& sheet = binding.sheet;
  if (sheet.headings.size() == 1) {
    sheet.notes.push_back(
        fmt::format("the file has no indices, so its first term is at {} = {}; "
                    "--offset changes that",
                    name, binding.offset));
    return std::nullopt;
  }
  const std::size_t column = binding.value_column == 0 ? 1 : 0;
  if (!sheet.headings[column].empty()) {
    sheet.notes.push_back(fmt::format("no column is headed {}, so it takes the column {}", name,
                                      io::excerpt(sheet.headings[column])));
  } else if (sheet.headings.size() > 2) {
    sheet.notes.push_back(fmt::format(
        "the table has no headings, so {} takes column {} and the values are in column {}", name,
        column + 1, binding.value_column + 1));
  }
  return column;
}

}  // namespace

bool Binding::is_statement() const {
  return uses_terms || std::find(columns.begin(), columns.end(), value_column) != columns.end();
}

lang::List Binding::point(std::size_t row) const {
  lang::List values;
  values.reserve(columns.size() + 1);
  for (const std::optional<std::size_t>& column : columns) {
    values.push_back(column ? cell_value(sheet, sheet.rows[row][*column])
                            : lang::Value(offset + static_cast<long>(row)));
  }
  return values;
}

lang::Value cell_value(const io::Sheet& sheet, const io::Cell& cell) {
  if (cell.text.empty()) return std::string();
  return in_cell_of(sheet, cell, [&] { return io::value_of(io::read_figure(cell)); });
}

Binding bind_table(const lang::Setup& setup, const lang::Source& formula, Against against) {
  std::vector<std::string> names;
  bool uses_terms = false;
  for (const lang::Session::UnknownName& unknown : lang::Session(setup).unknown_names(formula)) {
    // Any other unknown function is left for the compiler, which suggests the nearest name.
    if (unknown.always_called) {
      uses_terms = uses_terms || unknown.name == term_function;
    } else {
      names.push_back(unknown.name);
    }
  }
  io::ChosenColumn chosen = io::choose_column(std::move(against.sheets), against.column, names);
  // A formula without variables, such as a constant, still needs a name for its rows.
  const bool unnamed = names.empty();
  if (unnamed) names.emplace_back("n");
  Binding binding{.sheet = std::move(chosen.sheet),
                  .value_column = chosen.column,
                  .names = std::move(names),
                  .offset = against.offset,
                  .uses_terms = uses_terms};
  for (const std::string& name : binding.names) {
    std::optional<std::size_t> column = io::find_column(binding.sheet, name);
    if (unnamed && column == binding.value_column) column.reset();
    if (!column && binding.names.size() > 1) refuse_unbound(binding, name);
    binding.columns.push_back(column ? column : column_of_lone(binding));
  }
  if (binding.offset != Against{}.offset && binding.columns.front()) {
    binding.sheet.notes.emplace_back("--offset is not used, as the file has its own indices");
  }
  return binding;
}

}  // namespace exacta::audit
