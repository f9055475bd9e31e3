#include "exacta/audit/against/binding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/wording.hpp"
#include "exacta/io/read/cell/figure.hpp"
#include "exacta/io/read/column_kind.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/suggest.hpp"

namespace exacta::audit {
namespace {

[[noreturn]] void refuse_unbound(const Binding& binding, const std::string& name) {
  const io::Sheet& sheet = binding.sheet;
  const bool headed = std::any_of(sheet.headings.begin(), sheet.headings.end(),
                                  [](const std::string& heading) { return !heading.empty(); });
  if (!headed && sheet.headings.size() <= 2) {
    throw InputError(
        fmt::format("{}: the file has one index, but the formula has the unknown names {}",
                    sheet.file, join(binding.names, ", ")));
  }
  throw InputError(fmt::format(
      "{}: the formula has the variables {}, but no column is headed {}; {}{}", sheet.file,
      join(binding.names, ", "), name,
      headed ? "the headings are " + join(sheet.headings, ", ") : "the table has no headings",
      lang::did_you_mean(name, sheet.headings)));
}

bool is_bound(const Binding& binding, std::size_t column) {
  return std::ranges::count(binding.columns, column) > 0;
}

/// A lone variable takes the column `n` or `index`, or else the first that holds neither the values
/// nor remarks, as long as that leaves one for the values. Otherwise it counts the rows.
std::optional<std::size_t> column_of_lone(Binding& binding, std::optional<std::size_t> values) {
  const std::string& name = binding.names.front();
  io::Sheet& sheet = binding.sheet;
  std::vector<std::size_t> columns;
  for (std::size_t j = 0; j < sheet.headings.size(); ++j) {
    if (j != values && (!io::heads_remarks(sheet.headings[j]) ||
                        (sheet.headings.size() == 2 && io::holds_numbers(sheet, j))))
      columns.push_back(j);
  }
  if (columns.size() < (values ? 1U : 2U)) {
    sheet.notes.push_back(fmt::format(
        "the file has no indices, so its first term is at {} = {}; --offset changes that", name,
        binding.offset));
    return std::nullopt;
  }
  const std::optional<std::size_t> headed = io::headed_index(sheet);
  const std::size_t column = headed && headed != values ? *headed : columns.front();
  if (!sheet.headings[column].empty()) {
    sheet.notes.push_back(fmt::format("no column is headed {}, so it takes the column {}", name,
                                      io::excerpt(sheet.headings[column])));
  } else if (sheet.headings.size() > 2) {
    sheet.notes.push_back(
        fmt::format("the table has no headings, so {} takes column {}", name, column + 1));
  }
  return column;
}

/// An index may be written with its variable: `n = 5`.
void drop_variable_names(io::Sheet& sheet, std::size_t column, const std::string& name) {
  for (std::vector<io::Cell>& row : sheet.rows) {
    std::string_view text = row[column].text;
    if (!io::take_prefix(text, name)) continue;
    if (text = io::trim(text); io::take_prefix(text, "="))
      row[column].text = std::string(io::trim(text));
  }
}

/// A blank index beside a value belongs to a merged cell, whose text stands in the row above.
void fill_merged_cells(Binding& binding, std::size_t column) {
  io::Sheet& sheet = binding.sheet;
  const auto is_blank = [](const io::Cell& cell) { return cell.text.empty() || cell.text == "〃"; };
  bool is_noted = false;
  for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
    std::vector<io::Cell>& row = sheet.rows[i];
    if (!is_blank(row[column])) continue;
    const bool has_value = !row[binding.value_column].text.empty();
    const bool has_other_key =
        std::ranges::count_if(row, std::not_fn(is_blank)) > (has_value ? 1 : 0);
    if (i > 0 && has_other_key && !is_blank(sheet.rows[i - 1][column])) {
      if (!std::exchange(is_noted, true)) {
        sheet.notes.push_back(io::cell_place(sheet, row[column]) +
                              ": a blank index is read as merged with the one above");
      }
      row[column].text = sheet.rows[i - 1][column].text;
    } else if (has_value) {
      throw InputError(io::cell_place(sheet, row[column]) +
                       ": the row has a value, but its index is blank");
    }
  }
}

/// `1,024` without quotes leaves `024` in the column after the values.
void refuse_spilt_digits(const Binding& binding) {
  const std::size_t next = binding.value_column + 1;
  if (next == binding.sheet.headings.size() || is_bound(binding, next)) return;
  for (const std::vector<io::Cell>& row : binding.sheet.rows) {
    const std::string& text = row[next].text;
    if (text.size() != 3 || text[0] != '0' || !io::all_digits(text) ||
        !io::heads_remarks(binding.sheet.headings[next]))
      continue;
    throw InputError(fmt::format(
        "{}: {} may be the end of the value before it; a number with a comma needs double quotes",
        io::cell_place(binding.sheet, row[next]), text));
  }
}

/// What the formula gives at the first row where it has a value.
struct Sample {
  io::ValueKind kind = io::ValueKind::number;
  /// Whether it is an equation with a variable alone on its left, and more than one on its right.
  bool gives_variable = false;
  bool is_found = true;
  bool may_be_formula = true;
};

Sample sample_of(lang::Setup setup, const lang::Source& formula, const Binding& binding) {
  constexpr std::size_t most_rows = 5;
  setup.cross_check = false;
  setup.on_note = {};
  lang::Session session(setup);
  const lang::Statement statement = session.compile_statement(formula, binding.names);
  if (statement.left) {
    const auto is_name = [&](std::string_view side) {
      return std::ranges::count(binding.names, io::trim(side)) > 0;
    };
    const std::vector<std::string_view> sides = io::split(formula.text, '=');
    return {io::ValueKind::truth, is_name(sides.front()) && !is_name(sides.back()), true, false};
  }
  for (std::size_t row = 0; row < std::min(binding.sheet.rows.size(), most_rows); ++row) {
    try {
      const lang::Value value = session.evaluate(statement.whole, binding.point(row));
      const bool is_text = value.is_text() ||
                           (value.is_list() && !value.list().empty() && value.list()[0].is_text());
      return {value.is_truth() ? io::ValueKind::truth
              : is_text        ? io::ValueKind::text
                               : io::ValueKind::number,
              false, true, !value.is_truth() && !is_text};
    } catch (const Error&) {
      // The check itself will say what is wrong with this row.
    }
  }
  return {.is_found = false};
}

/// A statement is compared with a column of truth values if there is one. Without one, it is
/// tested on each row, provided that it relates columns or speaks of the last.
bool is_about_its_columns(const Binding& binding, std::size_t likeliest, const Sample& sample) {
  const io::Sheet& sheet = binding.sheet;
  if (sample.kind != io::ValueKind::truth || !binding.columns.front()) return false;
  if (sample.gives_variable && binding.names.size() > 1) return true;
  if (io::holds_truths(sheet, likeliest)) return false;
  return io::heads_remarks(sheet.headings[likeliest]) ||
         (io::holds_numbers(sheet, likeliest) &&
          (binding.names.size() > 1 || likeliest < *binding.columns.front()));
}

std::size_t choose_values(const lang::Setup& setup, const lang::Source& formula, Binding& binding) {
  io::Sheet& sheet = binding.sheet;
  std::vector<std::size_t> free;
  for (std::size_t j = 0; j < sheet.headings.size(); ++j) {
    if (!is_bound(binding, j)) free.push_back(j);
  }
  const std::size_t last_bound = std::ranges::max(binding.columns).value_or(0);
  if (free.empty()) return last_bound;
  const std::size_t last = sheet.headings.size() - 1;
  // With no choice to make, the formula need not be tried first.
  if (free == std::vector{last} && !io::heads_remarks(sheet.headings[last]) &&
      (binding.names.size() == 1 || formula.text.find_first_of("=<>") == std::string::npos)) {
    return last;
  }
  const Sample sample = binding.uses_terms ? Sample{} : sample_of(setup, formula, binding);
  const auto named = std::ranges::find_if(free, [&](std::size_t j) {
    return sheet.headings[j] == formula.text ||
           (binding.uses_terms && sheet.headings[j] == fmt::format("a({})", binding.names[0]));
  });
  const auto holds_formulas = [&](std::size_t j) {
    return sample.may_be_formula && io::holds_formulas(sheet, j, binding.symbols);
  };
  std::vector<std::size_t> formulas;
  std::ranges::copy_if(free, std::back_inserter(formulas), holds_formulas);
  const std::size_t values =
      named != free.end()
          ? *named
          : io::likeliest_values(sheet, formulas.empty() ? free : formulas, sample.kind);
  if (named == free.end() && is_about_its_columns(binding, values, sample)) {
    sheet.notes.emplace_back("the statement is tested on each row, and compared with no column");
    return last_bound;
  }
  if (free.size() > 1 || values != last) sheet.notes.push_back(io::values_note(sheet, values));
  return values;
}

/// A column that gives a variable its values cannot also be what the formula is compared with.
void refuse_index_as_values(const lang::Setup& setup, const lang::Source& formula,
                            const Binding& binding) {
  const auto bound = std::ranges::find(binding.columns, binding.value_column);
  if (bound == binding.columns.end()) return;
  if (binding.uses_terms) {
    if (bound != binding.columns.begin()) return;
  } else if (const Sample sample = sample_of(setup, formula, binding);
             !sample.is_found || sample.kind == io::ValueKind::truth) {
    return;
  }
  throw InputError(fmt::format(
      "{}: the column {} gives the variable {}, so it cannot hold the values too; choose "
      "another with --column, or give the variable another name",
      binding.sheet.file, io::excerpt(binding.sheet.headings[binding.value_column]),
      binding.names[bound - binding.columns.begin()]));
}

}  // namespace

bool Binding::is_statement() const {
  return uses_terms || std::find(columns.begin(), columns.end(), value_column) != columns.end();
}

lang::List Binding::point(std::size_t row) const {
  lang::List values;
  values.reserve(columns.size() + 1);
  for (const std::optional<std::size_t>& column : columns) {
    values.push_back(column ? value_in(row, *column)
                            : lang::Value(offset + static_cast<long>(row)));
  }
  return values;
}

lang::Value cell_value(const io::Sheet& sheet, const io::Cell& cell) {
  if (cell.text.empty()) return std::string();
  return in_cell_of(sheet, cell, [&] { return io::value_of(io::read_figure(cell)); });
}

lang::Value Binding::value_in(std::size_t row, std::size_t column) const {
  const io::Cell& cell = sheet.rows[row][column];
  if (cell.text.empty()) return std::string();
  lang::Value value =
      in_cell_of(sheet, cell, [&] { return io::value_of(io::read_figure(cell, symbols)); });
  if (value.is_text() && std::ranges::any_of(cell.text, io::is_digit) &&
      column < numeric_columns.size() && numeric_columns[column]) {
    throw InputError(io::cell_place(sheet, cell) + ": " + io::unread_number(cell.text));
  }
  return value;
}

void drop_builtins(std::vector<lang::Session::UnknownName>& unknown, const lang::Setup& setup,
                   const std::vector<io::Sheet>& sheets) {
  if (std::ranges::count(unknown, false, &lang::Session::UnknownName::always_called) == 1) return;
  std::erase_if(unknown, [&](const lang::Session::UnknownName& candidate) {
    return setup.registry->find(candidate.name) != nullptr &&
           std::ranges::none_of(sheets, [&](const io::Sheet& sheet) {
             return io::find_column(sheet, candidate.name).has_value();
           });
  });
}

Binding bind_table(const lang::Setup& setup, const lang::Source& formula, Against against) {
  std::vector<lang::Session::UnknownName> unknown = lang::Session(setup).unknown_names(formula);
  drop_builtins(unknown, setup, against.sheets);
  return bind_table(setup, formula, unknown, std::move(against));
}

Binding bind_table(const lang::Setup& setup, const lang::Source& formula,
                   const std::vector<lang::Session::UnknownName>& unknown, Against against) {
  Binding binding{.offset = against.offset, .symbols = setup.symbols};
  for (const auto& [name, always_called] : unknown) {
    // Any other unknown function is left for the compiler, which suggests the nearest name.
    if (always_called) {
      binding.uses_terms = binding.uses_terms || name == term_function;
    } else {
      binding.names.push_back(name);
    }
  }
  if (binding.uses_terms) {
    std::stable_partition(binding.names.begin(), binding.names.end(),
                          [](const std::string& name) { return name == "n"; });
  }
  io::ChosenColumn chosen =
      io::choose_column(std::move(against.sheets), against.column, binding.names);
  binding.sheet = std::move(chosen.sheet);
  for (std::size_t j = 0; j < binding.sheet.headings.size(); ++j) {
    binding.numeric_columns.push_back(io::holds_numbers(binding.sheet, j));
  }
  const std::optional<std::size_t> values =
      against.column ? std::optional(chosen.column) : std::nullopt;
  // A formula without variables, such as a constant, still needs a name for its rows.
  const bool unnamed = binding.names.empty();
  if (unnamed) binding.names.emplace_back("n");
  for (const std::string& name : binding.names) {
    if (setup.registry->find(name) != nullptr) {
      binding.sheet.notes.push_back(
          fmt::format("{} is read as a variable here, and not as the built-in{}", name,
                      name == "e" ? "; the constant is also exp(1)" : ""));
    }
    std::optional<std::size_t> column = io::find_column(binding.sheet, name);
    if (unnamed && (column == values || binding.sheet.headings.size() == 1)) column.reset();
    if (!column && binding.names.size() > 1) refuse_unbound(binding, name);
    binding.columns.push_back(column ? column : column_of_lone(binding, values));
  }
  binding.value_column = values ? *values : choose_values(setup, formula, binding);
  refuse_index_as_values(setup, formula, binding);
  refuse_spilt_digits(binding);
  for (std::size_t i = 0; i < binding.columns.size(); ++i) {
    const std::optional<std::size_t> column = binding.columns[i];
    if (!column || column == binding.value_column) continue;
    drop_variable_names(binding.sheet, *column, binding.names[i]);
    fill_merged_cells(binding, *column);
  }
  if (binding.offset != Against{}.offset && binding.columns.front()) {
    binding.sheet.notes.emplace_back("--offset is not used, as the file has its own indices");
  }
  return binding;
}

}  // namespace exacta::audit
