#include "exacta/io/store/finished_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <bit>
#include <system_error>
#include <utility>

#include "exacta/io/read/sheet.hpp"
#include "exacta/io/store/files.hpp"
#include "exacta/io/store/stamp.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr std::string_view record_mark = "# exacta finished table, format 1: ";

std::filesystem::path record_path(const std::filesystem::path& file) {
  return hidden_beside(file, "exacta");
}

/// Nothing if there is no record; empty if it is of other contents, or in a later format.
std::optional<std::string> recorded_stamp(const std::filesystem::path& path,
                                          const Descriptor& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(record_path(path), ignored)) return std::nullopt;
  Digest digest;
  LineReader reader(file);
  for (std::string line; reader.next(line);) digest.add(line);
  const std::string record = read_text(record_path(path));
  std::string_view stamp = record;
  const bool current =
      take_prefix(stamp, record_mark) && take_suffix(stamp, " contents=" + digest.text() + "\n");
  return std::string(current ? stamp : "");
}

std::vector<std::string> lines_of_grid(const std::filesystem::path& file, const Table& outline,
                                       const TableWriter& writer) {
  const Sheet sheet = choose_column(read_sheets(file), std::nullopt).sheet;
  if (sheet.headings.back() != as_grid(outline).headings[0]) {
    throw ForeignRow("it is not a grid of the same variables");
  }
  std::vector<std::string> lines;
  for (const std::vector<Cell>& row : sheet.rows) {
    lines.push_back(writer.line({row[0].text, row[1].text, row[2].text}));
  }
  return lines;
}

}  // namespace

void record_stamp(const std::filesystem::path& file, const TableJob& job, const std::string& stamp,
                  const std::string& digest) {
  std::error_code ignored;
  std::filesystem::remove(record_path(file), ignored);
  if (shows_its_stamp(job)) return;
  write_whole(record_path(file), fmt::format("{}{} contents={}\n", record_mark, stamp, digest));
}

FinishedFile::FinishedFile(const std::filesystem::path& file, const TableJob& job, RowMaker& maker,
                           std::uint64_t done)
    : file_(file, O_RDONLY, file.string()), writer_(line_writer(job, maker.outline())) {
  const std::optional<std::string> stamp = recorded_stamp(file, file_);
  trusted_ = stamp ? !stamp->empty() : shows_its_stamp(job);
  if (stamp && trusted_) {
    const std::string difference = stamp_difference(*stamp, stamp_of(job, maker.outline()));
    if (!difference.empty()) throw ForeignRow("it was made " + difference);
  }
  if (job.grid) grid_lines_ = lines_of_grid(file, maker.outline(), writer_);
  rewind();
  check_rows(maker, trusted_ && !stamp, done);
  rewind();
}

void FinishedFile::rewind() {
  next_grid_line_ = 0;
  if (grid_lines_.empty() && !reader_.emplace(file_).skip(writer_.opening())) {
    throw ForeignRow("it was made from other expressions or variables, or in another format");
  }
  advance();
}

void FinishedFile::advance() {
  if (!reader_) {
    line_ = next_grid_line_ < grid_lines_.size() ? grid_lines_[next_grid_line_++] : "";
    return;
  }
  // A last line without its end may be cut short, so its row is computed again.
  while (reader_->next(line_) && line_.ends_with('\n')) {
    if (writer_.restore_line(line_)) return;
  }
  line_.clear();
}

/// Headings cannot show --digits or --load, so where they are the only evidence, a row is tried:
/// one in the second quarter, since the first is often trivial and the last the dearest.
void FinishedFile::check_rows(RowMaker& maker, bool sample, std::uint64_t done) {
  constexpr std::uint64_t longest_search = 5'000'000;
  struct Stored {
    lang::List point;
    std::uint64_t position = 0;
    std::string line;
  };
  Stored tried;
  Stored latest;
  lang::Sweep points = maker.points();
  for (std::uint64_t position = 0, rows = 0, misses = 0; !line_.empty(); ++position) {
    if (!points.next() || ++misses > longest_search) {
      throw ForeignRow(
          fmt::format("its row {} would be lost, as the ranges do not come to it in that order",
                      excerpt(trim(line_))));
    }
    std::string line = line_for(points.point()).text;
    if (line.empty()) continue;
    misses = 0;
    if (!std::has_single_bit(++rows)) continue;
    tried = std::exchange(latest, {points.point(), position, std::move(line)});
    if (rows <= 2) tried = latest;
  }
  if (!sample || tried.line.empty() || tried.position < done) return;
  maker.complete(tried.point, tried.position);
  require_same_line(tried.line, writer_.line(tried.point));
}

KnownLine FinishedFile::line_for(const lang::List& point) {
  if (line_.empty() || !line_.starts_with(writer_.line(point))) return {};
  KnownLine known{std::move(line_), trusted_};
  advance();
  return known;
}

}  // namespace exacta::io
