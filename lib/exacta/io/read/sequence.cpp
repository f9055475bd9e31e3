#include "exacta/io/read/sequence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/cell/figure.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/column_kind.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/read/rows.hpp"
#include "exacta/io/store/files.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

Figure exact_term(const Sheet& sheet, const Cell& cell) {
  try {
    if (cell.text.empty()) throw InputError("a gap: the cell is blank");
    Figure figure = read_number(cell);
    if (figure.kind != Figure::Kind::exact && figure.kind != Figure::Kind::decimal) {
      throw InputError(excerpt(cell.text) + " is not a rational number");
    }
    if (figure.truncated) throw InputError(excerpt(cell.text) + " is cut short, and not exact");
    return figure;
  } catch (Error& error) {
    error.prepend(cell_place(sheet, cell) + ": ");
    throw;
  }
}

bool has_numbers(const Sheet& sheet, std::size_t column) {
  return std::ranges::any_of(sheet.rows,
                             [&](const Record& row) { return looks_numeric(row[column].text); });
}

/// The likeliest column that is not the index.
std::size_t usual_values(Sheet& sheet) {
  const std::optional<std::size_t> index = headed_index(sheet);
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < sheet.headings.size(); ++column) {
    if (column != index.value_or(0)) columns.push_back(column);
  }
  if (columns.empty()) return 0;
  const std::size_t values = likeliest_values(sheet, columns, ValueKind::number);
  // Beside remarks alone, the first column is no index.
  const bool are_first =
      !index && heads_remarks(sheet.headings[values]) && !holds_numbers(sheet, values);
  if (columns.size() > 1 || are_first)
    sheet.notes.push_back(values_note(sheet, are_first ? 0 : values));
  return are_first ? 0 : values;
}

std::optional<std::size_t> index_column(const Sheet& sheet, std::size_t values) {
  const std::optional<std::size_t> headed = headed_index(sheet);
  if (headed && headed != values) return headed;
  if (values == 0 || !has_numbers(sheet, 0)) return std::nullopt;
  return 0;
}

/// Blank values at either end are terms that are not known, and no gap.
void drop_blank_ends(Sheet& sheet, std::size_t values) {
  std::vector<Record>& rows = sheet.rows;
  const auto has_value = [&](const Record& row) { return !row[values].text.empty(); };
  const std::size_t before = rows.size();
  if (std::ranges::none_of(rows, has_value)) return;
  rows.erase(std::find_if(rows.rbegin(), rows.rend(), has_value).base(), rows.end());
  rows.erase(rows.begin(), std::ranges::find_if(rows, has_value));
  if (rows.size() == before) return;
  sheet.notes.push_back(
      fmt::format("{}: passed over {} of the first or last rows, which have no value", sheet.file,
                  before - rows.size()));
}

/// Puts the rows in the order of their indices, and returns the first.
Integer order_by_index(Sheet& sheet, std::size_t column) {
  std::vector<std::pair<Integer, Record>> indexed;
  for (Record& row : sheet.rows) {
    const Figure index = exact_term(sheet, row[column]);
    if (!is_integer(index.value)) {
      throw InputError(fmt::format("{}: the index {} is not a whole number",
                                   cell_place(sheet, row[column]), excerpt(index.text)));
    }
    indexed.emplace_back(index.value.get_num(), std::move(row));
  }
  const auto by_index = [](const auto& a, const auto& b) { return a.first < b.first; };
  if (!std::is_sorted(indexed.begin(), indexed.end(), by_index)) {
    std::stable_sort(indexed.begin(), indexed.end(), by_index);
    sheet.notes.push_back(sheet.file + ": the rows were put in the order of their indices");
  }
  for (std::size_t i = 0; i < indexed.size(); ++i) {
    sheet.rows[i] = std::move(indexed[i].second);
    if (i > 0 && indexed[i].first != indexed[i - 1].first + 1) {
      throw InputError(fmt::format("{}:{}: {}", sheet.file, sheet.rows[i][column].line,
                                   index_gap(indexed[i - 1].first, indexed[i].first)));
    }
  }
  return indexed[0].first;
}

/// Whether a whole number looks like one of which a spreadsheet kept 15 digits.
bool is_padded(const Figure& figure) {
  const std::size_t significant = figure.text.find_last_not_of('0') + 1;
  return figure.text.size() >= 19 && significant >= 13 && significant <= 15 &&
         all_digits(figure.text);
}

/// Notes the first term that may not be what its author meant.
void note_doubts(Sheet& sheet, std::size_t values, const std::vector<Figure>& terms) {
  const auto place = [&](auto term) {
    return cell_place(sheet, sheet.rows[term - terms.begin()][values]) + ": " + excerpt(term->text);
  };
  const auto is_fraction = [](const Figure& term) { return !is_integer(term.value); };
  const auto is_rounded = [&](const Figure& term) {
    return term.kind == Figure::Kind::decimal && is_fraction(term);
  };
  if (const auto term = std::ranges::find_if(terms, is_rounded); term != terms.end()) {
    const auto may_be_grouped = [](const Figure& later) { return hangs_on_mark(later.text); };
    if (term != terms.begin() && std::none_of(terms.begin(), term, is_fraction) &&
        abs((term - 1)->value) > abs(term->value) &&
        std::all_of(term, terms.end(), may_be_grouped)) {
      throw InputError(place(term) + " is ambiguous: after whole numbers its mark may separate " +
                       "thousands; write it without the separator, or with one more place");
    }
    sheet.notes.push_back(place(term) + " and any other decimals are taken as exact");
  }
  if (const auto term = std::ranges::find_if(terms, is_padded); term != terms.end()) {
    sheet.notes.push_back(place(term) +
                          " may have lost digits: a spreadsheet keeps only the first 15");
  }
}

/// Nothing unless each cell of the column is a rational number, plainly written.
std::optional<std::vector<Rational>> plain_numbers(const Sheet& sheet, std::size_t column) {
  std::vector<Rational> numbers;
  for (const Record& row : sheet.rows) {
    std::optional<Rational> number = parse_rational(row[column].text);
    if (!number || (row[column].mark != DecimalMark::point && contains(row[column].text, "."))) {
      return std::nullopt;
    }
    numbers.push_back(*std::move(number));
  }
  return numbers;
}

/// Whether an index goes up by other steps than 1 so often that it has no mere gaps.
bool is_spaced(const std::vector<Rational>& index) {
  constexpr std::size_t fewest_rows = 5;
  std::size_t unit_steps = 0;
  for (std::size_t i = 1; i < index.size(); ++i) {
    if (index[i] <= index[i - 1]) return false;
    if (index[i] == index[i - 1] + 1) ++unit_steps;
  }
  return index.size() >= fewest_rows && 4 * unit_steps < index.size();
}

/// Reads the points, if the first columns hold variables and no one index. They are as many columns
/// as it takes to tell the rows apart.
bool take_points(const Sheet& sheet, std::size_t values, Sequence& sequence) {
  const auto first = [&](std::size_t row) { return parse_rational(sheet.rows[row][0].text); };
  const std::size_t count = sheet.rows.size();
  if (values == 0 || count < 2 || !first(0) || !first(count - 1) ||
      *first(count - 1) - *first(0) == count - 1) {
    return false;
  }
  std::vector<std::vector<Rational>> points(count);
  for (std::size_t column = 0; column < values; ++column) {
    const std::optional<std::vector<Rational>> numbers = plain_numbers(sheet, column);
    if (!numbers) return false;
    for (std::size_t row = 0; row < count; ++row) points[row].push_back((*numbers)[row]);
    const std::size_t distinct = std::set(points.begin(), points.end()).size();
    // A few repeated indices are a fault of the file, and a column `n` is the index.
    if (column == 0 &&
        (distinct == count ? !is_spaced(*numbers) || headed_index(sheet).value_or(0) != 0
                           : 3 * distinct > 2 * count)) {
      return false;
    }
    if (distinct < count) continue;
    sequence.variables =
        variable_names({sheet.headings.begin(), sheet.headings.begin() + std::ssize(points[0])});
    sequence.points = std::move(points);
    return true;
  }
  return false;
}

/// The rows, if each value is a list and the first column holds numbers.
std::optional<Sequence> listed_rows(const Sheet& sheet, std::size_t values,
                                    std::optional<long> offset) {
  if (values == 0 || !sheet.rows[0][values].text.starts_with('[')) return std::nullopt;
  const std::optional<std::vector<Rational>> index = plain_numbers(sheet, 0);
  if (!index) return std::nullopt;
  Sequence sequence{.notes = sheet.notes, .variables = variable_names({sheet.headings[0]})};
  std::vector<std::size_t> lengths;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    const std::optional<std::vector<Rational>> items = numbers_in(sheet.rows[row][values].text);
    if (!items) return std::nullopt;
    sequence.terms.insert(sequence.terms.end(), items->begin(), items->end());
    sequence.points.push_back({(*index)[row]});
    lengths.push_back(items->size());
  }
  number_the_items(sequence, lengths, offset);
  return sequence;
}

Sequence sequence_in(std::string_view text, const std::string& label,
                     const std::optional<std::string>& column, bool with_points,
                     std::optional<long> offset) {
  ChosenColumn chosen = choose_column(parse_sheets(text, label), column);
  Sheet& sheet = chosen.sheet;
  if (!column) chosen.column = usual_values(sheet);
  Sequence sequence;
  if (with_points) {
    if (std::optional<Sequence> rows = listed_rows(sheet, chosen.column, offset))
      return *std::move(rows);
  }
  if (const std::optional<std::size_t> index = index_column(sheet, chosen.column)) {
    drop_blank_ends(sheet, chosen.column);
    if (!with_points || !take_points(sheet, chosen.column, sequence)) {
      sequence.first_index = order_by_index(sheet, *index);
    } else {
      std::erase_if(sheet.notes,
                    [](const std::string& note) { return contains(note, ": a gap: "); });
    }
  }
  std::vector<Figure> terms;
  for (const Record& row : sheet.rows) terms.push_back(exact_term(sheet, row[chosen.column]));
  note_doubts(sheet, chosen.column, terms);
  for (Figure& term : terms) sequence.terms.push_back(std::move(term.value));
  sequence.notes = std::move(sheet.notes);
  return sequence;
}

}  // namespace

Sequence parse_sequence(std::string_view text, const std::string& label,
                        const std::optional<std::string>& column) {
  return sequence_in(text, label, column, false, std::nullopt);
}

Sequence parse_values(std::string_view text, const std::string& label,
                      const std::optional<std::string>& column, std::optional<long> offset) {
  if (std::optional<Sequence> triangle = column ? std::nullopt : parse_triangle(text, offset)) {
    return *std::move(triangle);
  }
  return sequence_in(text, label, column, true, offset);
}

Sequence read_sequence(const std::filesystem::path& file,
                       const std::optional<std::string>& column) {
  return parse_sequence(read_text(file), file_label(file), column);
}

}  // namespace exacta::io
