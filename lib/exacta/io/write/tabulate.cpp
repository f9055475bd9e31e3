#include "exacta/io/write/tabulate.hpp"

#include <fmt/format.h>

#include <mutex>

#include "exacta/io/write/row_stream.hpp"

namespace exacta::io {

void require_held_rows(std::uint64_t count) {
  if (count <= max_held_rows) return;
  throw LimitError(
      fmt::format("a grid, a chart or a report's table may have at most {} rows", max_held_rows));
}

Table tabulate(const lang::Setup& setup, const TableRequest& request) {
  RowStream stream(setup, request, {.keep_values = true});
  require_held_rows(stream.total());
  Table table = stream.outline();
  std::mutex mutex;
  stream.run([&] {
    const std::lock_guard lock(mutex);
    for (lang::List& row : stream.take().rows) table.rows.push_back(std::move(row));
    require_held_rows(table.rows.size());
  });
  return table;
}

}  // namespace exacta::io
