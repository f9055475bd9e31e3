#include "exacta/io/resume/table_file.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "exacta/base/wording.hpp"
#include "exacta/io/resume/rounding.hpp"
#include "exacta/io/resume/set_aside.hpp"
#include "exacta/io/resume/stamp.hpp"
#include "exacta/io/store/draft.hpp"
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
      note_(note),
      label_(file.string()),
      target_(write_target(file)),
      maker_(job.setup, job.request),
      writer_(line_writer(job, maker_.outline())),
      stamp_(stamp_of(job, maker_.outline())),
      partial_(partial_path(target_), label_, writer_.opening(),
               [this](std::string line) { return writer_.respelt(std::move(line)); }),
      ahead_(target_, label_, stamp_) {
  adopt_ahead();
  obstacle_ = adopt_partial();
  if (!obstacle_.empty() && !foreign_ahead_ && partial_.owns(ahead_.stored_stamp())) {
    // They stay with their own partial file.
    ahead_ = AheadFile(target_, label_, stamp_);
    foreign_ahead_ = true;
  }
  open_finished(resume);
  const std::string partial_name = partial_.path().string();
  if (resume && !obstacle_.empty() && !(earlier_ && earlier_->trusted())) {
    throw InputError(fmt::format("cannot resume {}: {} {}; without --resume it is set aside",
                                 label_, partial_name, obstacle_));
  }
  if (adopted_ > 0) {
    partial_.keep_rows();
  } else {
    partial_.start_anew(stamp_, earlier_.has_value());
  }
  if (adopted_ + ahead_.waiting() > 0) {
    note_(fmt::format("going on from the {} in {}{}", counted(adopted_, "finished row"),
                      partial_name, later_rows(ahead_.waiting())));
  }
  if (earlier_ && !earlier_->trusted()) note_(earlier_->comparison_note());
}

/// Release fc0d9e2 could copy rounded rows into the partial file of an exact table. Its stamps are
/// those that do not list the definitions in use.
bool TableFile::may_have_copied_decimals() const {
  return partial_.found().extends && !lists_uses(partial_.found().stamp) && shows_its_stamp(job_);
}

void TableFile::adopt_ahead() {
  const std::optional<std::string> stamp = ahead_.stored_stamp();
  foreign_ahead_ = stamp && !stamp_difference(*stamp, stamp_).empty();
  ahead_.adopt_as([this, doubtful = may_have_copied_decimals()](std::string line) {
    return doubtful && shows_decimal(line) ? "" : writer_.respelt(std::move(line));
  });
}

/// Counts the rows that an earlier run left, if they start this table, or says why they do not.
std::string TableFile::adopt_partial() {
  const PartialFile::Found& found = partial_.found();
  if (found.stamp.empty()) return "";
  if (found.format != partial_format) return "was written by another version of exacta";
  const std::string difference = stamp_difference(found.stamp, stamp_);
  if (may_differ_only_in_unused_text(found.stamp, stamp_)) {
    return "was made " + difference + ", or by an earlier release that counts any edit of them";
  }
  if (!difference.empty()) return "was made " + difference;
  const bool doubtful = may_have_copied_decimals();
  lang::Sweep points = maker_.points();
  std::uint64_t position = 0;
  std::string obstacle = "has other headings";
  const bool fits = partial_.visit_rows([&](const std::string& line) {
    ahead_.overtake(line);
    if (!points.next() || !line.starts_with(writer_.line(points.point()))) {
      obstacle = "was made from other ranges, as its row " + excerpt(trim(line)) + " shows";
      return false;
    }
    if (doubtful && shows_decimal(line)) {
      lang::List row = points.point();
      maker_.complete(row, position);
      if (writer_.line(row) != line) {
        obstacle = "has the rounded row " + excerpt(trim(line));
        return false;
      }
    }
    ++position;
    return true;
  });
  if (!fits) return obstacle;
  adopted_ = partial_.rows();
  return "";
}

void TableFile::open_finished(bool resume) {
  std::error_code missing;
  if (std::filesystem::file_size(target_, missing) == 0 || missing) return;
  const bool begun =
      obstacle_.empty() && !partial_.found().stamp.empty() && adopted_ + ahead_.waiting() > 0;
  // A run that set out to replace the file goes on replacing it.
  if (begun ? !partial_.found().extends : !resume) return;
  try {
    earlier_.emplace(target_, job_, maker_, adopted_);
    may_be_rounded_ = earlier_->may_be_rounded();
  } catch (const ForeignRow& error) {
    if (resume) refuse(error.what());
  } catch (const InputError&) {
    if (resume) throw;
  }
  // Without --resume, FILE only answers for the rows that an earlier run copied from it.
  if (!resume) earlier_.reset();
}

void TableFile::offer_rows(StreamOptions& options) {
  options.skip = adopted_;
  if (may_be_rounded_) {
    options.inspect = [this](const lang::List& row) {
      if (may_be_rounded_ && rounding_would_show(row, maker_.outline().keys)) require_exact_rows();
    };
  }
  if (!earlier_ && ahead_.waiting() == 0) return;
  options.known = [this, any_ahead = ahead_.waiting() > 0](const lang::List& point) {
    KnownLine line = earlier_ ? earlier_->line_for(point) : KnownLine{};
    if (line.text.empty() && any_ahead) line = {ahead_.line_starting(writer_.line(point))};
    return line;
  };
}

/// No fraction joins FILE's integers until all of them have been computed again.
void TableFile::require_exact_rows() {
  const std::lock_guard lock(comparison_mutex_);
  if (copied_foreign_rows_) throw ForeignRow(foreign_row_);
  if (!may_be_rounded_) return;
  try {
    RowMaker maker(job_.setup, job_.request);
    FinishedFile file(target_, job_, maker, UINT64_MAX);
    note_(file.comparison_note());
    file.compare_all_rows(maker);
    may_be_rounded_ = false;
  } catch (const ForeignRow& error) {
    foreign_row_ = error.what();
    copied_foreign_rows_ = true;
    throw;
  }
}

/// Until this, a run that fails leaves another table's files where they were.
void TableFile::make_room() {
  if (!obstacle_.empty()) set_partial_aside();
  if (foreign_ahead_) set_ahead_aside("another table");
}

void TableFile::set_partial_aside() {
  const std::filesystem::path aside = unused_aside_name(target_);
  const bool with_ahead = foreign_ahead_ && partial_.owns(ahead_.stored_stamp());
  if (with_ahead) {
    move_file(ahead_path(target_), ahead_path(aside));
    foreign_ahead_ = false;
  }
  partial_.move_to(partial_path(aside));
  note_(fmt::format("{} {}, so it is set aside as {}{}; {}", partial_.path().string(),
                    std::exchange(obstacle_, {}), partial_path(aside).string(),
                    with_ahead ? ", with its later rows in " + ahead_path(aside).string() : "",
                    way_back(aside)));
}

void TableFile::set_ahead_aside(const std::string& description) {
  const std::filesystem::path aside = unused_aside_name(target_);
  move_file(ahead_path(target_), ahead_path(aside));
  foreign_ahead_ = false;
  note_(fmt::format("{} holds rows of {}, so it is set aside as {}; {}",
                    ahead_path(target_).string(), description, ahead_path(aside).string(),
                    way_back(aside)));
}

void TableFile::append(const std::string& lines) {
  if (lines.empty()) return;
  make_room();
  kept_ahead_ = 0;
  partial_.append(lines);
  ahead_.overtake(lines);
}

void TableFile::keep_ahead(const std::string& lines) {
  try {
    if (!lines.empty()) {
      make_room();
      // The partial file records whether the run extends FILE or replaces it.
      partial_.begin();
    }
    if (!foreign_ahead_) kept_ahead_ = ahead_.replace(lines);
  } catch (const Error&) {
    // They may yet be appended in their turn, and it is that which reports a full disk.
    kept_ahead_ = 0;
  }
}

void TableFile::finish() {
  constexpr std::size_t block = std::size_t{1} << 20U;
  make_room();
  // The lock on the partial file covers this name, so a killed run's draft does not stay for ever.
  Draft draft(target_, label_, target_.filename().string());
  bool needs_stamp = !shows_its_stamp(job_);
  Digest digest;
  const auto write = [&](std::string_view part) {
    draft.write(part);
    digest.add(part);
  };
  TableText text(job_, maker_.outline(), write, note_);
  std::string lines;
  const std::uint64_t rows = partial_.rows();
  const bool whole = partial_.visit_rows([&](const std::string& line) {
    needs_stamp = needs_stamp || shows_decimal(line);
    lines += line;
    if (lines.size() >= block) text.add(std::exchange(lines, {}));
    return true;
  });
  if (!whole || partial_.rows() != rows) {
    throw InputError(fmt::format("{} was changed during the run", partial_.path().string()));
  }
  text.add(std::move(lines));
  text.finish();
  draft.commit();
  needs_stamp ? write_stamp(target_, stamp_, digest.text()) : remove_stamp(target_);
  if (ahead_.waiting() > 0) set_ahead_aside("other ranges");
  ahead_.remove();
  partial_.remove();
}

void TableFile::discard_own_files() {
  if (!foreign_ahead_) ahead_.remove();
  if (obstacle_.empty()) partial_.remove();
  kept_ahead_ = 0;
}

std::string TableFile::leave() {
  if (copied_foreign_rows_) discard_own_files();
  partial_.drop_if_empty();
  if (partial_.rows() + kept_ahead_ == 0) return "";
  return fmt::format("{} holds {}{}; add --resume to go on from there", partial_.path().string(),
                     counted(partial_.rows(), "finished row"), later_rows(kept_ahead_));
}

void TableFile::refuse(const std::string& cause) {
  const bool inherited = !partial_.found().stamp.empty() || ahead_.adopted_any();
  if (copied_foreign_rows_ || !inherited) discard_own_files();
  // The point that `cause` names is then that of the fraction, and not of the row that differs.
  const std::string& row = copied_foreign_rows_ ? foreign_row_ : cause;
  throw InputError(fmt::format("cannot resume {}: {}{}; without --resume it is replaced", label_,
                               earlier_ ? earlier_->likely_difference() : "", row));
}

}  // namespace exacta::io
