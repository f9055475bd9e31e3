#include "exacta/io/resume/finished_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <bit>
#include <system_error>
#include <utility>

#include "exacta/io/read/sheet.hpp"
#include "exacta/io/resume/rounding.hpp"
#include "exacta/io/resume/stamp.hpp"
#include "exacta/io/store/draft.hpp"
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
  const Descriptor record_file(record_path(path), O_RDONLY, record_path(path).string());
  std::string record;
  LineReader(record_file).next(record);
  record = replace_all(record, "\r\n", "\n");
  std::string_view stamp = record;
  const bool current =
      take_prefix(stamp, record_mark) && take_suffix(stamp, " contents=" + digest.text() + "\n");
  return std::string(current ? stamp : "");
}

/// Undoes the writer exactly, where the reader of users' files might tidy a cell's text. Empty
/// unless the file is a grid with this corner, in Markdown or LaTeX as exacta writes them.
std::vector<std::string> lines_of_written_grid(const Descriptor& file, const std::string& corner,
                                               Format format, const TableWriter& writer) {
  std::vector<std::string> lines;
  std::vector<std::string> across;
  LineReader reader(file);
  for (std::string line; reader.next(line);) {
    const std::optional<std::vector<std::string>> cells = cell_texts(line, format);
    if (!cells) return {};
    if (cells->empty()) continue;
    if (across.empty()) {
      across = *cells;
      continue;
    }
    if (across[0] != corner || cells->size() != across.size()) return {};
    for (std::size_t i = 1; i < across.size(); ++i) {
      if (!(*cells)[i].empty()) lines.push_back(writer.line({(*cells)[0], across[i], (*cells)[i]}));
    }
  }
  return lines;
}

std::vector<std::string> lines_of_grid(const std::filesystem::path& file, const TableJob& job,
                                       const Table& outline, const TableWriter& writer) {
  const Sheet sheet = choose_column(read_sheets(file), std::nullopt).sheet;
  if (sheet.headings.back() != as_grid(outline).headings[0]) {
    throw ForeignRow("it is not a grid of the same variables");
  }
  std::vector<std::string> lines;
  for (const std::vector<Cell>& row : sheet.rows) {
    const lang::Value value = formula_in_grid(job, row[2].text).value_or(row[2].text);
    lines.push_back(writer.line({row[0].text, row[1].text, value}));
  }
  return lines;
}

}  // namespace

void record_stamp(const std::filesystem::path& file, const TableJob& job, const std::string& stamp,
                  const std::string& digest) {
  shows_its_stamp(job) ? remove_stamp(file) : write_stamp(file, stamp, digest);
}

void write_stamp(const std::filesystem::path& file, const std::string& stamp,
                 const std::string& digest) {
  const Draft draft(record_path(file), record_path(file).string(),
                    file.filename().string() + ".exacta");
  draft.write(fmt::format("{}{} contents={}\n", record_mark, stamp, digest));
  draft.commit();
}

void remove_stamp(const std::filesystem::path& file) {
  std::error_code ignored;
  std::filesystem::remove(record_path(file), ignored);
}

FinishedFile::FinishedFile(const std::filesystem::path& file, const TableJob& job, RowMaker& maker,
                           std::uint64_t done)
    : label_(file.string()),
      file_(file, O_RDONLY, label_),
      writer_(line_writer(job, maker.outline())) {
  const std::optional<std::string> stamp = recorded_stamp(file, file_);
  if (stamp && !stamp->empty()) {
    const std::string wanted = stamp_of(job, maker.outline());
    const std::string difference = stamp_difference(*stamp, wanted);
    trusted_ = difference.empty();
    loaded_text_changed_ = may_differ_only_in_unused_text(*stamp, wanted);
    if (!trusted_ && !loaded_text_changed_) throw ForeignRow("it was made " + difference);
  }
  if (job.grid && trusted_) {
    grid_lines_ = lines_of_written_grid(file_, as_grid(maker.outline()).headings[0],
                                        job.style.format, writer_);
  }
  if (job.grid && grid_lines_.empty())
    grid_lines_ = lines_of_grid(file, job, maker.outline(), writer_);
  rewind();
  if (!stamp && shows_its_stamp(job)) {
    judge_by_rows(maker, done);
  } else {
    visit_rows(maker, [](const StoredRow&) {});
  }
  rewind();
}

std::string FinishedFile::comparison_note() const {
  return (loaded_text_changed_
              ? fmt::format("the loaded files have changed since an earlier release wrote {}",
                            label_)
              : fmt::format("nothing records how {} was made", label_)) +
         ", so its rows are computed again and compared";
}

std::string FinishedFile::likely_difference() const {
  return loaded_text_changed_ ? "it was made from other loaded definitions: " : "";
}

void FinishedFile::rewind() {
  next_grid_line_ = 0;
  if (grid_lines_.empty()) {
    reader_.emplace(file_);
    for (std::string_view opening = writer_.opening(); !opening.empty();) {
      if (reader_->next(line_) && line_.ends_with('\n') &&
          (take_prefix(opening, line_) || take_prefix(opening, writer_.respelt(line_)))) {
        continue;
      }
      throw ForeignRow("it was made from other expressions or variables, or in another format");
    }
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
    if (!writer_.restore_line(line_)) continue;
    line_ = writer_.respelt(std::move(line_));
    return;
  }
  line_.clear();
}

/// Throws ForeignRow for a row that the ranges lack.
void FinishedFile::visit_rows(const RowMaker& maker, const std::function<void(StoredRow&)>& visit) {
  constexpr std::uint64_t longest_search = 5'000'000;
  lang::Sweep points = maker.points();
  StoredRow row;
  for (std::uint64_t position = 0, misses = 0; !line_.empty(); ++position) {
    if (!points.next() || ++misses > longest_search) {
      throw ForeignRow(
          fmt::format("its row {} would be lost, as the ranges do not come to it in that order",
                      excerpt(trim(line_))));
    }
    row.line = line_for(points.point()).text;
    if (row.line.empty()) continue;
    misses = 0;
    row.point = points.point();
    row.position = position;
    visit(row);
  }
}

void FinishedFile::compare_row(RowMaker& maker, StoredRow& row) {
  maker.complete(row.point, row.position);
  require_same_line(row.line, writer_.line(row.point));
  if (rounding_would_show(row.point, maker.outline().keys)) may_be_rounded_ = false;
}

void FinishedFile::compare_all_rows(RowMaker& maker) {
  visit_rows(maker, [&](StoredRow& row) { compare_row(maker, row); });
}

/// Headings cannot show --digits or --load, so where they are the only evidence, the rows must bear
/// them out. A table with a decimal is not trusted at all. Of any other, the first row with a
/// fraction is tried, and rows 1, 2, 4, ... of the first half, since the last rows are the dearest.
void FinishedFile::judge_by_rows(RowMaker& maker, std::uint64_t done) {
  std::vector<StoredRow> samples;
  std::optional<StoredRow> first_fraction;
  bool has_decimal = false;
  std::uint64_t rows = 0;
  visit_rows(maker, [&](const StoredRow& row) {
    if (std::has_single_bit(++rows)) samples.push_back(row);
    if (!shows_decimal(row.line) && (first_fraction || !shows_fraction(row.line))) return;
    const std::string_view values =
        std::string_view(row.line).substr(writer_.line(row.point).size());
    has_decimal = has_decimal || shows_decimal(values);
    if (!first_fraction && shows_fraction(values)) first_fraction = row;
  });
  trusted_ = may_be_rounded_ = !has_decimal;
  if (has_decimal) return;
  if (samples.size() > 2) samples.pop_back();
  for (StoredRow& row : samples) {
    if (row.position >= done) compare_row(maker, row);
  }
  if (may_be_rounded_ && first_fraction) compare_row(maker, *first_fraction);
}

KnownLine FinishedFile::line_for(const lang::List& point) {
  if (line_.empty() || !line_.starts_with(writer_.line(point))) return {};
  KnownLine known{std::move(line_), trusted_};
  advance();
  return known;
}

}  // namespace exacta::io
