#include "exacta/io/store/table_file.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "exacta/exact/wording.hpp"
#include "exacta/io/store/draft.hpp"
#include "exacta/io/store/stamp.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

std::string later_rows(std::uint64_t count) {
  return count == 0 ? "" : fmt::format(", with {} beside it", counted(count, "later row"));
}

}  // namespace

TableFile::TableFile(const std::filesystem::path& file, const TableJob& job, bool resume,
                     const std::function<void(const std::string&)>& note)
    : job_(job),
      label_(file.string()),
      target_(write_target(file)),
      maker_(job.setup, job.request),
      writer_(line_writer(job, maker_.outline())),
      stamp_(stamp_of(job, maker_.outline())),
      partial_(target_.string() + ".partial", label_, writer_.opening()),
      ahead_(target_, label_, stamp_) {
  const std::string obstacle = adopt_partial();
  const std::string partial_name = partial_.path().string();
  std::error_code missing;
  const bool has_rows = std::filesystem::file_size(target_, missing) > 0 && !missing;
  // A run that set out to replace the file goes on replacing it.
  const bool begun = obstacle.empty() && adopted_ + ahead_.waiting() > 0;
  if (resume && has_rows && (!begun || partial_.found().extends)) {
    try {
      earlier_.emplace(target_, job, maker_, adopted_);
    } catch (const ForeignRow& error) {
      refuse(error.what());
    }
  }
  if (resume && !obstacle.empty() && !(earlier_ && earlier_->trusted())) {
    throw InputError(fmt::format("cannot resume {}: {} {}; without --resume it is replaced", label_,
                                 partial_name, obstacle));
  }
  if (!obstacle.empty()) note(fmt::format("replacing {}, which {}", partial_name, obstacle));
  if (adopted_ > 0) {
    partial_.keep_rows();
  } else {
    partial_.start_anew(stamp_, earlier_.has_value());
  }
  if (adopted_ + ahead_.waiting() > 0) {
    note(fmt::format("going on from the {} in {}{}", counted(adopted_, "finished row"),
                     partial_name, later_rows(ahead_.waiting())));
  }
  if (earlier_ && !earlier_->trusted()) {
    note(fmt::format("nothing records how {} was made, so its rows are computed again and compared",
                     label_));
  }
}

/// Counts the rows that an earlier run left, if they start this table, or says why they do not.
std::string TableFile::adopt_partial() {
  const PartialFile::Found& found = partial_.found();
  if (found.stamp.empty()) return "";
  if (found.format != partial_format) return "was written by another version of exacta";
  const std::string difference = stamp_difference(found.stamp, stamp_);
  if (!difference.empty()) return "was made " + difference;
  ahead_.adopt();
  lang::Sweep points = maker_.points();
  std::string obstacle;
  const bool fits = partial_.visit_rows([&](const std::string& line) {
    ahead_.overtake(line);
    if (points.next() && line.starts_with(writer_.line(points.point()))) return true;
    obstacle = "was made from other ranges, as its row " + excerpt(trim(line)) + " shows";
    return false;
  });
  if (fits) adopted_ = partial_.rows();
  return obstacle;
}

void TableFile::offer_rows(StreamOptions& options) {
  options.skip = adopted_;
  if (!earlier_ && ahead_.waiting() == 0) return;
  options.known = [this, any_ahead = ahead_.waiting() > 0](const lang::List& point) {
    KnownLine line = earlier_ ? earlier_->line_for(point) : KnownLine{};
    if (line.text.empty() && any_ahead) line = {ahead_.line_starting(writer_.line(point))};
    return line;
  };
}

void TableFile::append(const std::string& lines) {
  if (lines.empty()) return;
  kept_ahead_ = 0;
  partial_.append(lines);
  ahead_.overtake(lines);
}

void TableFile::keep_ahead(const std::string& lines) {
  try {
    // They are taken up only beside a partial file of the same table.
    if (!lines.empty()) partial_.begin();
    kept_ahead_ = ahead_.replace(lines);
  } catch (const Error&) {
    // They may yet be appended in their turn, and it is that which reports a full disk.
    kept_ahead_ = 0;
  }
}

void TableFile::finish() {
  constexpr std::size_t block = std::size_t{1} << 20U;
  // The lock on the partial file covers this name, so a killed run's draft does not stay for ever.
  Draft draft(target_, label_, target_.filename().string());
  const bool recorded = !shows_its_stamp(job_);
  Digest digest;
  TableText text(job_, maker_.outline(), [&](std::string_view part) {
    draft.write(part);
    if (recorded) digest.add(part);
  });
  std::string lines;
  const std::uint64_t rows = partial_.rows();
  partial_.visit_rows([&](const std::string& line) {
    lines += line;
    if (lines.size() >= block) text.add(std::exchange(lines, {}));
    return true;
  });
  if (partial_.rows() != rows) {
    throw InputError(fmt::format("{} was changed during the run", partial_.path().string()));
  }
  text.add(std::move(lines));
  text.finish();
  draft.commit();
  record_stamp(target_, job_, stamp_, digest.text());
  ahead_.remove();
  partial_.remove();
}

std::string TableFile::leave() {
  partial_.drop_if_empty();
  if (partial_.rows() + kept_ahead_ == 0) return "";
  return fmt::format("{} holds {}{}; add --resume to go on from there", partial_.path().string(),
                     counted(partial_.rows(), "finished row"), later_rows(kept_ahead_));
}

void TableFile::refuse(const std::string& cause) {
  if (adopted_ == 0 && partial_.found().stamp.empty()) {
    ahead_.remove();
    partial_.remove();
  }
  throw InputError(
      fmt::format("cannot resume {}: {}; without --resume it is replaced", label_, cause));
}

}  // namespace exacta::io
