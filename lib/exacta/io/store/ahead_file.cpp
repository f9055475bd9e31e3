#include "exacta/io/store/ahead_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "exacta/io/store/descriptor.hpp"
#include "exacta/io/store/draft.hpp"
#include "exacta/io/store/stamp.hpp"

namespace exacta::io {
namespace {

/// Removes the first of some whole lines, and returns it with its end.
std::string_view take_whole_line(std::string_view& lines) {
  const std::string_view line = lines.substr(0, lines.find('\n') + 1);
  lines.remove_prefix(line.size());
  return line;
}

}  // namespace

AheadFile::AheadFile(const std::filesystem::path& target, std::string label,
                     const std::string& stamp)
    : path_(hidden_beside(target, "ahead")),
      table_name_(target.filename().string()),
      label_(std::move(label)),
      first_line_(fmt::format("# exacta rows ahead, format 1: {}\n", stamp)) {}

void AheadFile::adopt() {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path_, missing)) return;
  const Descriptor file(path_, O_RDONLY, path_.string());
  LineReader reader(file);
  if (!reader.skip(first_line_)) return;
  for (std::string line; reader.next(line) && is_whole_line(line);) adopted_.emplace(line, true);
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
  std::string text = first_line_;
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
