#include "table_run.hpp"

#include <fcntl.h>

#include "exacta/io/store/table_file.hpp"
#include "table_output.hpp"
#include "table_plot.hpp"
#include "watchdog.hpp"

namespace exacta::cli {
namespace {

io::Table compute_rows(const io::TableJob& job, io::StreamOptions options,
                       const std::function<void(std::string)>& write_lines,
                       const std::function<std::string()>& leave,
                       const std::function<void(const std::string&)>& keep_ahead = {}) {
  const bool held = job.grid || options.keep_values;
  std::optional<io::TableWriter> writer;
  options.render = [&](const lang::List& row) { return writer->line(row); };
  io::RowStream stream(job.setup, job.request, std::move(options));
  writer = io::line_writer(job, stream.outline());
  if (held) io::require_held_rows(stream.total());
  io::Table table = stream.outline();
  const auto write = [&](io::RowStream::Finished&& finished) {
    write_lines(std::move(finished.lines));
    for (lang::List& row : finished.rows) table.rows.push_back(std::move(row));
    io::require_held_rows(table.rows.size());
  };
  carry_rows(stream, {write, leave, keep_ahead});
  return table;
}

}  // namespace

io::Table stream_table(const Invocation& invocation, const io::TableJob& job,
                       const std::string& device, bool keep_values) {
  std::optional<io::Descriptor> file;
  io::TableText text(
      job, io::RowMaker(job.setup, job.request).outline(),
      [&](std::string_view part) { file ? file->write(part) : write_output(part); },
      [&](const std::string& note) { invocation.note(note); });
  if (!device.empty()) file.emplace(device, O_WRONLY | O_APPEND, device);
  // Other layouts have shown their rows, and without their last line do not pass for finished.
  const auto leave = [&] {
    if (job.grid) text.finish();
    return std::string();
  };
  io::Table table;
  try {
    table = compute_rows(
        job, {.keep_values = keep_values}, [&](std::string lines) { text.add(std::move(lines)); },
        leave);
  } catch (const Error&) {
    leave();
    throw;
  }
  const auto lock = uninterrupted();
  text.finish();
  return table;
}

io::Table store_table(const Invocation& invocation, const io::TableJob& job,
                      const std::filesystem::path& file, bool keep_values) {
  io::TableFile stored(file, job, invocation.has("resume"),
                       [&](const std::string& text) { invocation.note(text); });
  io::StreamOptions options;
  stored.offer_rows(options);
  const bool reused = options.skip > 0 || options.known;
  options.keep_values = keep_values && !reused;
  io::Table table;
  try {
    table = compute_rows(
        job, std::move(options), [&](const std::string& lines) { stored.append(lines); },
        [&] { return stored.leave(); },
        [&](const std::string& lines) { stored.keep_ahead(lines); });
    const auto lock = uninterrupted();
    stored.finish();
  } catch (const io::ForeignRow& error) {
    stored.refuse(error.what());
  } catch (Error& error) {
    if (const std::string words = stored.leave(); !words.empty()) error.append("\n" + words);
    throw;
  }
  return keep_values && reused ? stored_values(file, std::move(table)) : std::move(table);
}

}  // namespace exacta::cli
