#include <algorithm>

#include "command.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/io/store/descriptor.hpp"
#include "table_plot.hpp"
#include "table_run.hpp"

namespace exacta::cli {
namespace {

io::Format table_format(const Invocation& invocation) {
  if (const std::optional<std::string> name = invocation.text("format"))
    return *io::format_named(*name);
  const std::filesystem::path file = invocation.text("out").value_or("");
  if (const std::optional<io::Format> format = io::format_of(file)) return *format;
  if (!file.has_extension() || file.extension() == ".txt" || io::is_stream(file))
    return io::Format::md;
  throw InputError("the extension of " + file.string() +
                   " names no format; use .md, .csv, .tsv, .json, .tex or .b, or give --format");
}

io::TableJob table_job(const Invocation& invocation) {
  if (invocation.arguments.empty()) {
    throw InputError("table needs an expression: exacta table 'n^2' --for n=1..10");
  }
  io::TableJob job{invocation.setup(),
                   {{}, invocation.ranges()},
                   {table_format(invocation), invocation.digits()}};
  for (const std::string& column : invocation.arguments) job.request.columns.push_back({column});
  job.grid = invocation.has("grid") && job.style.format != io::Format::json;
  if (invocation.has("grid") && !job.grid) {
    invocation.note("JSON names each value's variables, so --grid does not change it");
  }
  return job;
}

Status run_table(const Invocation& invocation) {
  // Each thread works through a recursion for itself, so more threads than cores only repeat work.
  set_jobs(std::min(jobs(), usable_cores()));
  const io::TableJob job = table_job(invocation);
  const std::optional<Plot> plot = plot_asked_for(invocation);
  const std::string out = invocation.text("out").value_or("-");
  const bool shown = out == "-" || out == "/dev/stdout";
  const bool stored = !shown && !io::is_stream(out);
  if (invocation.has("resume") && !stored) {
    throw InputError("--resume needs --out FILE, and a file rather than a device or a pipe");
  }
  const io::Table table = stored
                              ? store_table(invocation, job, out, plot.has_value())
                              : stream_table(invocation, job, shown ? "" : out, plot.has_value());
  if (plot) write_plot(invocation, *plot, table);
  return Status::done;
}

}  // namespace

Command table_command() {
  return {
      .name = "table",
      .usage = "EXPRESSION... --for NAME=LIST...",
      .summary = "Tabulate expressions over ranges.",
      .description =
          "Each expression is a column, and 'heading: expression' names it. Rows are computed "
          "on all cores and come out in order.\n\n"
          "With --out, finished rows go to FILE.partial, and FILE is replaced only when the "
          "table is complete. --resume goes on from there, or extends a finished table to wider "
          "ranges. It refuses a file made from other expressions, definitions or digits. The "
          "unfinished rows of another table are set aside, and a note says where.",
      .flags = {{"for", "NAME=LIST", "A range: a..b or any list. It may use earlier names.", true},
                {"format", "md|csv|tsv|json|latex|bfile",
                 "The default follows --out's extension, or is md."},
                {"out", "FILE", "Write to this file, and not to standard output."},
                {"resume", "", "Reuse the rows that --out already has."},
                {"grid", "", "Put the first of two ranges down the side and the second across."},
                {"plot", "FILE", "Also draw the table, as SVG."},
                {"log", "", "Plot on a logarithmic scale."},
                {"chart", "line|bar|grid", "The kind of plot. The default suits the table."},
                {"title", "TEXT", "The plot's title."}},
      .examples =
          {"exacta table 'war.card(n, i)' --for n=1..10 --for i=1..n",
           "exacta table 'fingers.turns(m, n)' --for m=1..4 --for n=2..5 --grid",
           "exacta table 'seat: josephus.favourite(n)' --for n=1..300 --out seats.csv --resume",
           "exacta table 'tag.length(n)' --for n=2..20 --plot tag.svg --log"},
      .run = run_table};
}

}  // namespace exacta::cli
