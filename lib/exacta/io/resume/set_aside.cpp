#include "exacta/io/resume/set_aside.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <system_error>

#include "exacta/io/resume/ahead_file.hpp"
#include "exacta/io/resume/partial_file.hpp"
#include "exacta/io/store/descriptor.hpp"
#include "exacta/io/write/table.hpp"

namespace exacta::io {

std::filesystem::path unused_aside_name(const std::filesystem::path& table) {
  const auto is_taken = [](const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::exists(std::filesystem::symlink_status(path, missing));
  };
  // `b000108.txt` names its format by its stem, which the new name changes.
  const std::string extension = format_of(table) == Format::bfile ? ".b" : table.extension();
  for (int number = 1;; ++number) {
    std::filesystem::path name =
        table.parent_path() /
        fmt::format("{}-aside-{}{}", table.stem().string(), number, extension);
    if (!is_taken(name) && !is_taken(partial_path(name)) && !is_taken(ahead_path(name)))
      return name;
  }
}

std::string way_back(const std::filesystem::path& aside) {
  return fmt::format("to go on from there, run that table's command with --out {} --resume",
                     aside.string());
}

void move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) fail_on_file("set aside", from.string());
}

}  // namespace exacta::io
