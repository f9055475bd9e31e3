#include "exacta/io/resume/ahead_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "exacta/io/resume/stamp.hpp"
#include "exacta/io/store/descriptor.hpp"
#include "exacta/io/store/draft.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr std::string_view ahead_mark = "# exacta rows ahead, format 1: ";

/// Removes the first of some whole lines, and returns it with its end.
std::string_view take_whole_line(std::string_view& lines) {
  const std::string_view line = lines.substr(0, lines.find('\n') + 1);
  lines.remove_prefix(line.size());
  return line;
}

}  // namespace

std::filesystem::path ahead_path(const std::filesystem::path& table) {
  return hidden_beside(table, "ahead");
}

AheadFile::AheadFile(const std::filesystem::path& target, std::string label,
                     const std::string& stamp)
    : path_(ahead_path(target)),
      table_name_(target.filename().string()),
      label_(std::move(label)),
      stamp_(stamp) {}

std::optional<std::string> AheadFile::stored_stamp() const {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path_, missing)) return std::nullopt;
  const Descriptor file(path_, O_RDONLY, path_.string());
  std::string line;
  if (!LineReader(file).next(line)) return std::nullopt;
  std::string_view stamp = line;
  return std::string(take_prefix(stamp, ahead_mark) && take_suffix(stamp, "\n") ? stamp : "");
}

void AheadFile::adopt() { adopt_as(std::identity()); }

void AheadFile::adopt_as(const std::function<std::string(std::string)>& respelt) {
  const std::optional<std::string> stamp = stored_stamp();
  if (!stamp || !stamp_difference(*stamp, stamp_).empty()) return;
  const Descriptor file(path_, O_RDONLY, path_.string());
  LineReader reader(file);
  std::string line;
  reader.next(line);
  while (reader.next(line) && is_whole_line(line)) adopted_.emplace(respelt(line), true);
  adopted_.erase("");
  waiting_ = adopted_.size();
}

std::string AheadFile::line_starting(const std::string& keys) const {
  const auto found = adopted_.lower_bound(keys);
  return found != adopted_.end() && found->first.starts_with(keys) ? found->first : "";
}

void AheadFile::overtake(std::string_view lines) {
  while (waiting_ > 0 && !lines.empty()) {
    const auto found = adopted_.find(take_whole_line(lines));
    if (found != adopted_.end() && std::exchange(found->second, false)) --waiting_;
  }
}

std::uint64_t AheadFile::replace(std::string_view lines) {
  std::string text = fmt::format("{}{}\n", ahead_mark, stamp_);
  std::uint64_t rows = waiting_;
  for (const auto& [line, waits] : adopted_) {
    if (waits) text += line;
  }
  while (!lines.empty()) {
    const std::string_view line = take_whole_line(lines);
    if (adopted_.contains(line)) continue;
    text += line;
    ++rows;
  }
  if (rows == 0) {
    remove();
    return 0;
  }
  // The finished table's draft has the same name, and so clears one that a killed run left.
  Draft draft(path_, label_, table_name_);
  draft.write(text);
  draft.commit();
  return rows;
}

void AheadFile::remove() const {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace exacta::io
