#include "exacta/io/run/run_table.hpp"

#include <fcntl.h>

#include "exacta/base/context.hpp"
#include "exacta/io/resume/table_file.hpp"
#include "exacta/io/run/timed_writer.hpp"
#include "exacta/io/store/files.hpp"

namespace exacta::io {
namespace {

/// Returns the table, which has rows if the options keep them.
Table compute_rows(const TableJob& job, StreamOptions options, const ExitHooks& hooks,
                   const std::function<void(std::string)>& write_lines,
                   const ExitHooks::LastWords& leave,
                   const std::function<void(const std::string&)>& keep_ahead = {}) {
  const bool held = job.grid || options.keep_values;
  std::optional<TableWriter> writer;
  options.render = [&](const lang::List& row) { return writer->line(row); };
  RowStream stream(job.setup, job.request, std::move(options));
  writer = line_writer(job, stream.outline());
  if (held) require_held_rows(stream.total());
  Table table = stream.outline();
  const auto write = [&](RowStream::Finished&& finished) {
    write_lines(std::move(finished.lines));
    for (lang::List& row : finished.rows) table.rows.push_back(std::move(row));
    require_held_rows(table.rows.size());
  };
  write_rows(stream, {write, leave, keep_ahead}, hooks);
  return table;
}

Table stream_table(const TableJob& job, const TableOutput& output) {
  std::optional<Descriptor> device;
  TableText text(
      job, RowMaker(job.setup, job.request).outline(),
      [&](std::string_view part) { device ? device->write(part) : output.write(part); },
      output.note);
  if (output.file) device.emplace(*output.file, O_WRONLY | O_APPEND, output.file->string());
  // Other layouts have shown their rows, and without their last line do not pass for finished.
  const auto leave = [&] {
    if (job.grid) text.finish();
    return std::string();
  };
  Table table;
  try {
    table = compute_rows(
        job, {.keep_values = output.plot.has_value()}, output.hooks,
        [&](std::string lines) { text.add(std::move(lines)); }, leave);
  } catch (const Error&) {
    leave();
    throw;
  } catch (const Cancelled&) {
    leave();
    throw;
  }
  const auto lock = output.hooks.lock();
  text.finish();
  return table;
}

Table store_table(const TableJob& job, const TableOutput& output) {
  TableFile stored(*output.file, job, output.resume, output.note);
  StreamOptions options;
  stored.offer_rows(options);
  const bool reused = options.skip > 0 || options.known;
  options.keep_values = output.plot && !reused;
  Table table;
  try {
    table = compute_rows(
        job, std::move(options), output.hooks,
        [&](const std::string& lines) { stored.append(lines); }, [&] { return stored.leave(); },
        [&](const std::string& lines) { stored.keep_ahead(lines); });
    const auto lock = output.hooks.lock();
    stored.finish();
  } catch (const ForeignRow& error) {
    stored.refuse(error.what());
  } catch (Error& error) {
    if (const std::string words = stored.leave(); !words.empty()) error.append("\n" + words);
    throw;
  } catch (const Cancelled&) {
    if (const std::string words = stored.leave(); !words.empty()) output.note(words);
    throw;
  }
  return output.plot && reused ? stored_values(*output.file, std::move(table)) : std::move(table);
}

}  // namespace

Format format_for(const std::filesystem::path& file) {
  if (const std::optional<Format> format = format_of(file)) return *format;
  if (!file.has_extension() || file.extension() == ".txt" || is_stream(file)) return Format::md;
  throw InputError("the extension of " + file.string() +
                   " names no format; use .md, .csv, .tsv, .json, .tex or .b, or give --format");
}

void run_table(const TableJob& job, TableOutput output) {
  if (!output.write) output.write = [](std::string_view) {};
  if (!output.note) output.note = [](const std::string&) {};
  if (output.plot) {
    require_plot_file(output.plot->file, output.file);
    if (output.plot->style.kind == ChartKind::grid && job.request.ranges.size() != 2) {
      throw InputError("a grid needs two ranges, down and across");
    }
  }
  const bool stored = output.file && !is_stream(*output.file);
  if (output.resume && !stored) {
    throw InputError("--resume needs --out FILE, and a file rather than a device or a pipe");
  }
  const Table table = stored ? store_table(job, output) : stream_table(job, output);
  if (!output.plot) return;
  const Chart chart = draw_plot(*output.plot, table);
  for (const std::string& note : chart.notes) output.note(output.plot->file.string() + ": " + note);
  const auto lock = output.hooks.lock();
  write_whole(output.plot->file, chart.svg);
}

}  // namespace exacta::io
