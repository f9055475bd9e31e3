#include "exacta/audit/report/report_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "exacta/base/wording.hpp"
#include "exacta/io/store/files.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view manifest_name = ".exacta-files";
constexpr std::string_view manifest_mark =
    "# The files that `exacta verify` wrote here, and may replace.\n";

/// Each is a path, a space, and the hash of the file's first line.
using Manifest = std::set<std::string>;

std::string manifest_line(const std::string& path, std::string_view text) {
  std::uint32_t hash = 2166136261U;  // FNV-1a
  for (const char c : text.substr(0, text.find('\n'))) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  }
  return fmt::format("{} {:08x}", path, hash);
}

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

/// The text of a plain file that no link leads to, with the line ends that exacta gave it.
std::optional<std::string> held_text(const fs::path& folder, const fs::path& path) {
  if (type_of(folder / path) != fs::file_type::regular) return std::nullopt;
  if (path.has_parent_path() && type_of(folder / path.parent_path()) != fs::file_type::directory) {
    return std::nullopt;
  }
  const std::ifstream in(folder / path, std::ios::binary);
  std::ostringstream text;
  text << in.rdbuf();
  return io::replace_all(text.str(), "\r\n", "\n");
}

/// A manifest can be edited, so only a path that exacta could have made is believed.
bool is_report_path(std::string_view path) {
  const std::vector<std::string_view> parts = io::split(path, '/');
  return parts.size() <= 2 && std::all_of(parts.begin(), parts.end(), [](std::string_view part) {
           return !part.empty() && part[0] != '.';
         });
}

Manifest read_manifest(const fs::path& folder) {
  const std::string text = held_text(folder, manifest_name).value_or("");
  Manifest lines;
  for (const std::string_view line : io::split(text, '\n')) {
    if (!line.starts_with('#') && is_report_path(line)) lines.emplace(line);
  }
  return lines;
}

Manifest manifest_of(const std::vector<ReportFile>& files) {
  Manifest lines;
  for (const ReportFile& file : files) lines.insert(manifest_line(file.path, file.text));
  return lines;
}

void write_manifest(const fs::path& folder, const Manifest& lines) {
  const std::string text =
      std::string(manifest_mark) + join({lines.begin(), lines.end()}, "\n") + "\n";
  if (held_text(folder, manifest_name) != text) io::write_whole(folder / manifest_name, text);
}

bool may_write(const fs::path& folder, const ReportFile& file, const Manifest& manifest) {
  const fs::path path = file.path;
  if (path.has_parent_path()) {
    const fs::file_type parent = type_of(folder / path.parent_path());
    if (parent != fs::file_type::directory) return parent == fs::file_type::not_found;
  }
  if (type_of(folder / path) == fs::file_type::not_found) return true;
  const std::optional<std::string> held = held_text(folder, path);
  return held && (*held == file.text || held->starts_with(report_mark) ||
                  manifest.contains(manifest_line(file.path, *held)));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw InputError(
        fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
  }
}

void refuse_foreign_files(const fs::path& folder, const std::vector<ReportFile>& files,
                          const Manifest& manifest) {
  std::vector<std::string> foreign;
  for (const ReportFile& file : files) {
    if (!may_write(folder, file, manifest)) foreign.push_back((folder / file.path).string());
  }
  if (type_of(folder / manifest_name) != fs::file_type::not_found &&
      !held_text(folder, manifest_name).value_or("").starts_with(manifest_mark)) {
    foreign.push_back((folder / manifest_name).string());
  }
  if (foreign.empty()) return;
  throw InputError(
      fmt::format("will not replace what exacta did not write: {}. Nothing was written; move {} "
                  "away, or choose another folder with --out",
                  join(foreign, ", "), foreign.size() == 1 ? "it" : "them"));
}

}  // namespace

FolderChanges compare_folder(const fs::path& folder, const std::vector<ReportFile>& files) {
  FolderChanges changes;
  std::set<std::string> wanted;
  for (const ReportFile& file : files) {
    wanted.insert(file.path);
    const std::optional<std::string> held = held_text(folder, file.path);
    if (held != file.text) (held ? changes.stale : changes.missing).push_back(file.path);
  }
  for (const std::string& line : read_manifest(folder)) {
    const std::string path = line.substr(0, line.find(' '));
    if (wanted.contains(path)) continue;
    const std::optional<std::string> held = held_text(folder, path);
    if (held && manifest_line(path, *held) == line) changes.left_over.push_back(path);
  }
  return changes;
}

FolderChanges write_folder(const fs::path& folder, const std::vector<ReportFile>& files) {
  make_folder(folder);
  Manifest manifest = read_manifest(folder);
  refuse_foreign_files(folder, files, manifest);
  FolderChanges changes = compare_folder(folder, files);
  // Both the old files and the new are listed until the end, in case the run is cut short.
  manifest.merge(manifest_of(files));
  write_manifest(folder, manifest);
  for (const ReportFile& file : files) {
    if (held_text(folder, file.path) == file.text) continue;
    make_folder((folder / file.path).parent_path());
    io::write_whole(folder / file.path, file.text);
  }
  for (const fs::path path : changes.left_over) {
    std::error_code error;
    if (!fs::remove(folder / path, error)) {
      throw InputError(
          fmt::format("cannot remove {}: {}", (folder / path).string(), error.message()));
    }
    // This removes the report's own folder only once it is empty.
    if (path.has_parent_path()) fs::remove(folder / path.parent_path(), error);
  }
  write_manifest(folder, manifest_of(files));
  return changes;
}

}  // namespace exacta::audit
