#include "exacta/base/cgroup.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <system_error>
#include <vector>

namespace exacta {
namespace {

namespace fs = std::filesystem;

/// Version 1 has a hierarchy for each controller. Version 2 has one, which names no controller.
constexpr const char* version_2 = "";

/// A mounted hierarchy shows the group `top` at the folder `place`.
struct CgroupMount {
  fs::path top;
  fs::path place;
};

std::vector<std::string> words_of(std::istream&& stream) {
  return {std::istream_iterator<std::string>(stream), {}};
}

bool lists_controller(const std::string& list, const std::string& controller) {
  return ("," + list + ",").find("," + controller + ",") != std::string::npos;
}

/// mountinfo writes a space as `\040`.
std::string without_octal_escapes(const std::string& field) {
  std::string text;
  for (std::size_t i = 0; i < field.size(); ++i) {
    unsigned char code = 0;
    const char* const digits = field.data() + i + 1;
    const bool escape = field[i] == '\\' && i + 3 < field.size() &&
                        std::from_chars(digits, digits + 3, code, 8).ptr == digits + 3;
    text += escape ? static_cast<char>(code) : field[i];
    i += escape ? 3 : 0;
  }
  return text;
}

/// From a line `4:cpu,cpuacct:/path`. A path may hold colons.
fs::path own_group(const fs::path& root, const std::string& controller) {
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second != std::string::npos &&
        lists_controller(line.substr(first + 1, second - first - 1), controller)) {
      return line.substr(second + 1);
    }
  }
  return "/";
}

/// From lines `36 27 0:32 TOP PLACE OPTIONS... - TYPE SOURCE CONTROLLERS`, or else the usual place.
std::vector<CgroupMount> mounts_of(const fs::path& root, const std::string& controller) {
  std::vector<CgroupMount> mounts;
  std::ifstream file(root / "proc/self/mountinfo");
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> words = words_of(std::istringstream(line));
    const auto dash = std::ranges::find(words, "-");
    if (dash - words.begin() < 6 || words.end() - dash < 4) continue;
    const bool serves = controller.empty()
                            ? dash[1] == "cgroup2"
                            : dash[1] == "cgroup" && lists_controller(dash[3], controller);
    if (!serves) continue;
    const fs::path place = root / fs::path(without_octal_escapes(words[4])).relative_path();
    std::error_code missing;
    if (fs::is_directory(place, missing))
      mounts.push_back({without_octal_escapes(words[3]), place});
  }
  if (mounts.empty()) mounts.push_back({"/", root / "sys/fs/cgroup" / controller});
  return mounts;
}

/// The folders of the process's group and of those above it, as far as they are mounted. Some may
/// not exist: a container may show its own group as the top, and yet give the host's path for it.
std::vector<fs::path> group_folders(const fs::path& root, const std::string& controller) {
  const fs::path group = own_group(root, controller);
  const std::vector<CgroupMount> mounts = mounts_of(root, controller);
  std::vector<fs::path> folders;
  for (const CgroupMount& mount : mounts) {
    const fs::path below = group.lexically_relative(mount.top);
    if (below.empty() || std::find(below.begin(), below.end(), "..") != below.end()) continue;
    folders.push_back(mount.place);
    for (const fs::path& part : below) folders.push_back(folders.back() / part);
  }
  if (folders.empty()) folders.push_back(mounts.front().place);
  return folders;
}

/// Nothing for `max` and `-1`, which mean that there is no limit.
std::optional<std::uint64_t> limit_at(const std::vector<std::string>& words, std::size_t place) {
  if (place >= words.size()) return std::nullopt;
  std::uint64_t number = 0;
  const char* const end = words[place].data() + words[place].size();
  if (std::from_chars(words[place].data(), end, number).ptr != end || number == 0) {
    return std::nullopt;
  }
  return number;
}

std::optional<std::uint64_t> limit_in(const fs::path& file, std::size_t place = 0) {
  return limit_at(words_of(std::ifstream(file)), place);
}

}  // namespace

std::optional<std::uint64_t> cgroup_memory_bytes(const fs::path& root) {
  // Version 1 writes "no limit" as the last whole page below 2^63.
  constexpr std::uint64_t unlimited = std::uint64_t{1} << 62U;
  std::uint64_t least = unlimited;
  const auto keep = [&](std::optional<std::uint64_t> limit) {
    least = std::min(least, limit.value_or(unlimited));
  };
  for (const fs::path& folder : group_folders(root, version_2))
    keep(limit_in(folder / "memory.max"));
  for (const fs::path& folder : group_folders(root, "memory")) {
    keep(limit_in(folder / "memory.limit_in_bytes"));
    // This one also counts the groups above the top of the mount.
    const std::vector<std::string> stat = words_of(std::ifstream(folder / "memory.stat"));
    keep(limit_at(stat, std::ranges::find(stat, "hierarchical_memory_limit") - stat.begin() + 1));
  }
  return least < unlimited ? std::optional(least) : std::nullopt;
}

std::optional<int> cgroup_cores(const fs::path& root) {
  std::uint64_t least = INT_MAX;
  const auto keep = [&](std::optional<std::uint64_t> quota, std::optional<std::uint64_t> period) {
    if (quota && period) least = std::min(least, (*quota - 1) / *period + 1);
  };
  for (const fs::path& folder : group_folders(root, version_2)) {
    keep(limit_in(folder / "cpu.max"), limit_in(folder / "cpu.max", 1));
  }
  for (const fs::path& folder : group_folders(root, "cpu")) {
    keep(limit_in(folder / "cpu.cfs_quota_us"), limit_in(folder / "cpu.cfs_period_us"));
  }
  return least < INT_MAX ? std::optional(static_cast<int>(least)) : std::nullopt;
}

}  // namespace exacta
