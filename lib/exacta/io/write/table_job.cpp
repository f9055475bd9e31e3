#include "exacta/io/write/table_job.hpp"

#include <utility>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/cell/figure.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::io {

std::optional<lang::Value> formula_in_grid(const TableJob& job, const std::string& text) {
  if (job.style.format != Format::latex || job.setup.symbols.empty()) return std::nullopt;
  try {
    lang::Value value = value_of(read_figure({.text = text}, job.setup.symbols));
    if (value.holds_symbol()) return value;
  } catch (const Error&) {
    // It is text that only looks like a formula.
  }
  return std::nullopt;
}

TableWriter line_writer(const TableJob& job, const Table& outline) {
  if (!job.grid) return {outline, job.style};
  if (job.style.format == Format::bfile) throw InputError("a b-file cannot be a grid");
  as_grid(outline);
  return {outline, {Format::csv, job.style.places}};
}

TableText::TableText(const TableJob& job, Table outline,
                     std::function<void(std::string_view)> write, NoteSink note)
    : job_(job),
      writer_(line_writer(job, outline)),
      table_(std::move(outline)),
      write_(std::move(write)),
      notes_(job.style, std::move(note)) {}

void TableText::add(std::string lines) {
  if (lines.empty()) return;
  const bool first = std::exchange(empty_, false);
  if (!job_.grid) {
    if (first) {
      notes_.read(writer_.opening());
      write_(writer_.opening());
    }
    notes_.read(lines);
    write_(writer_.joined(std::move(lines), first));
    return;
  }
  for (const Line& line : filled_lines(lines)) {
    lang::List& row = table_.rows.emplace_back();
    for (Cell& cell : split_fields(line, ',')) {
      // A key is a number again, so that the grid can put it in order.
      Rational key;
      const bool is_key = row.size() < table_.keys && key.set_str(cell.text, 10) == 0 &&
                          key.get_den() != 0 &&
                          to_string(ratio(key.get_num(), key.get_den())) == cell.text;
      if (const auto formula = formula_in_grid(job_, cell.text);
          formula && lang::to_text(*formula, job_.style.places) == cell.text) {
        row.push_back(*formula);
        continue;
      }
      row.push_back(is_key ? lang::Value(key) : lang::Value(std::move(cell.text)));
    }
    row.resize(table_.headings.size(), std::string());
  }
  require_held_rows(table_.rows.size());
}

void TableText::finish() {
  if (empty_) return;
  if (job_.grid) {
    const std::string text = table_text(as_grid(table_), job_.style);
    notes_.read(text);
    write_(text);
  } else {
    write_(writer_.closing());
  }
}

}  // namespace exacta::io
