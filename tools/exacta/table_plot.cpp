#include "table_plot.hpp"

#include <unistd.h>

#include <algorithm>

#include "exacta/io/read/cell/figure.hpp"
#include "exacta/io/store/descriptor.hpp"
#include "exacta/io/store/files.hpp"
#include "exacta/io/text.hpp"
#include "watchdog.hpp"

namespace exacta::cli {
namespace {

void require_plot_file(const std::filesystem::path& file, const std::optional<std::string>& table) {
  if (io::is_stream(file)) return;
  const std::filesystem::path target = std::filesystem::absolute(io::write_target(file));
  if (io::lowercase(file.extension().string()) != ".svg") {
    throw InputError("--plot writes SVG, so its file must end in .svg: " + file.string());
  }
  if (::access(target.parent_path().c_str(), W_OK) != 0) io::fail_on_file("write", file.string());
  if (table && std::filesystem::absolute(io::write_target(*table)).lexically_normal() ==
                   target.lexically_normal()) {
    throw InputError("--plot and --out name the same file");
  }
}

}  // namespace

std::optional<Plot> plot_asked_for(const Invocation& invocation) {
  const std::optional<std::string> file = invocation.text("plot");
  if (!file) {
    for (const std::string flag : {"log", "chart", "title"}) {
      if (invocation.has(flag)) throw InputError("--" + flag + " needs --plot FILE.svg");
    }
    return std::nullopt;
  }
  require_plot_file(*file, invocation.text("out"));
  const std::string kind =
      invocation.text("chart").value_or(invocation.has("grid") ? "grid" : "line");
  if (kind == "grid" && invocation.ranges().size() != 2) {
    throw InputError("a grid needs two ranges, down and across");
  }
  Plot plot{*file,
            {.title = invocation.text("title").value_or(""), .log = invocation.has("log")},
            invocation.has("chart")};
  if (kind == "bar") plot.style.kind = io::ChartKind::bar;
  if (kind == "grid") plot.style.kind = io::ChartKind::grid;
  return plot;
}

io::Table stored_values(const std::filesystem::path& file, io::Table outline) {
  const io::Sheet sheet = io::choose_column(io::read_sheets(file), std::nullopt).sheet;
  for (const std::vector<io::Cell>& cells : sheet.rows) {
    lang::List& row = outline.rows.emplace_back();
    for (const io::Cell& cell : cells) row.push_back(io::value_of(io::read_figure(cell)));
    row.resize(outline.headings.size(), std::string());
  }
  return outline;
}

void write_plot(const Invocation& invocation, Plot plot, const io::Table& table) {
  // Nothing lies between two names, so no line should join them.
  const bool named = table.keys > 0 && std::ranges::any_of(table.rows, [&](const lang::List& row) {
                       return !row[table.keys - 1].is_number() && !row.back().is_list();
                     });
  if (named && !plot.kind_given && plot.style.kind == io::ChartKind::line)
    plot.style.kind = io::ChartKind::bar;
  if (plot.style.title.empty() && plot.style.kind == io::ChartKind::grid)
    plot.style.title = table.headings[2];
  const io::Chart chart = io::draw_chart(table, plot.style);
  for (const std::string& note : chart.notes) invocation.note(plot.file.string() + ": " + note);
  const auto lock = uninterrupted();
  io::write_whole(plot.file, chart.svg);
}

}  // namespace exacta::cli
