#include "exacta/io/write/row_maker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

std::string single_spaced(std::string_view text) {
  std::string out;
  for (const char c : trim(text)) {
    const bool space = c == ' ' || c == '\n' || c == '\t';
    if (!space || !out.ends_with(' ')) out += space ? ' ' : c;
  }
  return out;
}

}  // namespace

Column parse_column(const lang::Source& source) {
  const std::string& text = source.text;
  std::size_t colon = std::string::npos;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (in_string && text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    } else if (text[i] == ':' && !in_string) {
      colon = i;
    }
  }
  if (colon == std::string::npos) return {single_spaced(text), source};
  Column column{single_spaced(text.substr(0, colon)), source, true};
  if (column.heading.empty()) throw InputError("no heading before the colon in " + excerpt(text));
  column.expression.text = trim(text.substr(colon + 1));
  return column;
}

RowMaker::RowMaker(const lang::Setup& setup, const TableRequest& request)
    : session_(setup), start_(session_, request.ranges), outline_{start_.names()} {
  if (request.columns.empty()) throw InputError("a table needs an expression");
  std::vector<std::string>& headings = outline_.headings;
  outline_.keys = headings.size();
  for (const lang::Source& source : request.columns) {
    const Column column = parse_column(source);
    columns_.push_back({session_.compile(column.expression, start_.names()),
                        sweep::Replay(sweep::points_of(start_))});
    std::string heading = column.heading;
    for (int copy = 2; std::ranges::find(headings, heading) != headings.end(); ++copy) {
      heading = fmt::format("{} ({})", column.heading, copy);
    }
    headings.push_back(std::move(heading));
  }
}

void RowMaker::complete(lang::List& point, std::uint64_t position) {
  for (Compiled& column : columns_) {
    point.push_back(column.replay.evaluate(
        std::span(point.data(), outline_.keys), position,
        [&](auto variables) { return session_.evaluate(column.formula, variables); }));
    if (point.back().holds_function()) {
      throw InputError(fmt::format("the column {} is a function, which a table cannot show",
                                   excerpt(outline_.headings[point.size() - 1])));
    }
  }
}

}  // namespace exacta::io
