#include "exacta/io/resume/partial_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "exacta/base/errors.hpp"
#include "exacta/io/resume/set_aside.hpp"
#include "exacta/io/resume/stamp.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

std::string masked(std::string_view lines) {
  std::string text(lines);
  for (std::size_t start = 0; start < text.size(); start = lines.find('\n', start) + 1) {
    text[start] = unfinished_mark;
  }
  return text;
}

std::unique_ptr<Descriptor> opened_and_locked(const std::filesystem::path& path,
                                              const std::string& label) {
  auto file = std::make_unique<Descriptor>(path, O_RDWR | O_CREAT | O_NOFOLLOW, label);
  // The run that had the lock may have moved or removed the file since it was opened here.
  if (!file->try_lock() || !file->is_at(path)) {
    throw InputError(fmt::format("another run is writing {}", label));
  }
  return file;
}

}  // namespace

std::filesystem::path partial_path(const std::filesystem::path& table) {
  return table.string() + ".partial";
}

PartialFile::PartialFile(std::filesystem::path path, const std::string& label, std::string opening,
                         std::function<std::string(std::string)> respelt)
    : path_(std::move(path)),
      label_(label),
      file_(opened_and_locked(path_, label)),
      opening_(std::move(opening)),
      respelt_(std::move(respelt)) {
  std::string line;
  if (!is_stream(path_)) LineReader(*file_).next(line);
  if (is_stream(path_) || !(line.starts_with(partial_mark) || partial_mark.starts_with(line))) {
    throw InputError(fmt::format("cannot write {}: {} is in the way, and exacta did not write it",
                                 label, path_.string()));
  }
  std::string_view rest = line;
  if (!take_prefix(rest, partial_mark) || !take_suffix(rest, "\n")) return;
  found_.format = take_digits(rest);
  take_prefix(rest, ": ");
  found_.extends = take_suffix(rest, " extends");
  take_suffix(rest, " new");
  found_.stamp = rest;
}

bool PartialFile::owns(const std::optional<std::string>& stamp_ahead) const {
  if (!stamp_ahead || found_.stamp.empty()) return false;
  return found_.format == partial_format ? stamp_difference(*stamp_ahead, found_.stamp).empty()
                                         : stamp_ahead->empty();
}

bool PartialFile::visit_rows(const std::function<bool(const std::string&)>& visit) {
  LineReader reader(*file_);
  std::string line;
  reader.next(line);
  std::uint64_t end = line.size();
  std::uint64_t rows = 0;
  // A file that is cut short in its opening has no rows.
  for (std::string_view opening = opening_;
       !opening.empty() && reader.next(line) && line.ends_with('\n'); end += line.size()) {
    if (!take_prefix(opening, line) && !take_prefix(opening, respelt_(line))) return false;
  }
  for (; reader.next(line) && is_whole_line(line); ++rows) {
    if (!(end < own_start_ ? visit(respelt_(line)) : visit(line))) return false;
    end += line.size();
  }
  // A visit that fails part of the way must not pass for a shorter file.
  end_ = end;
  rows_ = rows;
  return true;
}

void PartialFile::keep_rows() {
  file_->truncate(end_);
  own_start_ = end_;
}

void PartialFile::start_anew(const std::string& stamp, bool extends) {
  first_line_ = fmt::format("{}{}: {} {}\n", partial_mark, partial_format, stamp,
                            extends ? "extends" : "new");
  end_ = own_start_ = rows_ = 0;
}

void PartialFile::begin() {
  if (first_line_.empty()) return;
  const std::string head = first_line_ + opening_;
  file_->truncate(0);
  try {
    file_->write(head);
  } catch (const Error&) {
    file_->truncate(0);
    throw;
  }
  first_line_.clear();
  end_ = head.size();
}

void PartialFile::append(std::string_view lines) {
  if (lines.empty()) return;
  begin();
  const auto reveal = [&](std::string_view whole) {
    file_->seek(end_);
    file_->write(whole);
    end_ += whole.size();
    rows_ += std::ranges::count(whole, '\n');
  };
  try {
    file_->seek(end_);
    file_->write(masked(lines));
  } catch (const Error&) {
    lines = lines.substr(0, file_->size() - end_);
    lines = lines.substr(0, lines.rfind('\n') + 1);
    file_->truncate(end_ + lines.size());
    reveal(lines);
    throw;
  }
  reveal(lines);
}

void PartialFile::move_to(const std::filesystem::path& path) {
  move_file(path_, path);
  // If the new file cannot be had, the name is no longer this run's to remove.
  removed_ = true;
  file_ = opened_and_locked(path_, label_);
  removed_ = false;
  found_ = {};
}

void PartialFile::remove() {
  std::error_code ignored;
  if (!std::exchange(removed_, true)) std::filesystem::remove(path_, ignored);
  rows_ = 0;
}

void PartialFile::drop_if_empty() noexcept {
  if (file_->size() == 0) remove();
}

}  // namespace exacta::io
