// The tables and charts that a claim file declares.
#include <fmt/format.h>

#include "exacta/audit/claims/check_claims.hpp"
#include "exacta/audit/evidence/phrases.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/chart/chart.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/tabulate.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::audit {
namespace {

constexpr std::size_t rows_in_report = 60;

io::Table listed_table(const lang::Setup& setup, const lang::Source& rows,
                       const std::vector<lang::Source>& headings) {
  io::Table table;
  for (const lang::Source& heading : headings) table.headings.emplace_back(io::trim(heading.text));
  lang::Session session(setup);
  const lang::Value all = session.evaluate(session.compile(rows));
  if (!all.is_list() || all.list().empty()) {
    throw InputError("`rows` must give a list of rows, and gives " + lang::describe(all));
  }
  for (const lang::Value& row : all.list()) {
    if (!row.is_list() || row.list().size() != headings.size() || row.holds_function()) {
      throw InputError(fmt::format("row {} must be a list of {}, one a column, and is {}",
                                   table.rows.size() + 1, counted(headings.size(), "value"),
                                   lang::describe(row)));
    }
    table.rows.push_back(row.list());
  }
  return table;
}

/// CSV keeps rationals exact, so only reals take the table's digits there.
io::Table with_reals_rounded(io::Table table, std::optional<long> digits) {
  if (digits <= lang::default_real_places) return table;
  for (lang::List& row : table.rows) {
    for (lang::Value& cell : row) {
      if (cell.is_real()) cell = lang::to_text(cell, digits);
    }
  }
  return table;
}

void write_table(const io::Table& table, RenderedTableOrChart& made) {
  const std::optional<long> digits = made.exhibit.digits;
  made.file_text = io::table_text(with_reals_rounded(table, digits), {.format = io::Format::csv});
  io::Table shown = made.exhibit.grid ? io::as_grid(table) : table;
  if (shown.rows.size() > rows_in_report) {
    made.notes.push_back(fmt::format("These are the first {} of {}", rows_in_report,
                                     counted(shown.rows.size(), "row")));
    shown.rows.resize(rows_in_report);
  }
  if (digits) made.notes.push_back("Decimals are rounded to " + counted(*digits, "place"));
  made.markdown = io::table_text(shown, {.places = digits, .shorten = true});
}

void draw(const io::Table& table, RenderedTableOrChart& made) {
  const TableOrChart& item = made.exhibit;
  io::ChartStyle style{
      .title = item.title, .x_label = item.x_label, .y_label = item.y_label, .log = item.log};
  if (item.chart_kind == "bar") style.kind = io::ChartKind::bar;
  if (item.chart_kind == "grid") style.kind = io::ChartKind::grid;
  io::Chart chart = io::draw_chart(table, style);
  made.file_text = std::move(chart.svg);
  made.notes = std::move(chart.notes);
}

}  // namespace

RenderedTableOrChart render_table_or_chart(lang::Setup setup, const TableOrChart& item) {
  if (!item.method.empty()) setup.method = item.method;
  lang::declare_symbols(setup, item.symbols, "symbols");
  try {
    RenderedTableOrChart made{item};
    const io::Table table = item.rows ? listed_table(setup, *item.rows, item.columns)
                                      : io::tabulate(setup, {item.columns, item.ranges});
    (item.chart_kind.empty() ? write_table : draw)(table, made);
    return made;
  } catch (const LimitError& error) {
    return {.exhibit = item, .failure = first_line(error.what())};
  } catch (const UndecidedError& error) {
    return {.exhibit = item, .failure = first_line(error.what())};
  }
}

}  // namespace exacta::audit
