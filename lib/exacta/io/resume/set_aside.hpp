// Where the unfinished rows of another table go, when a run needs the names of their files.
#pragma once

#include <filesystem>
#include <string>

namespace exacta::io {

/// The first of `t-aside-1.csv`, `t-aside-2.csv`, ... for `t.csv` that has no finished table, no
/// partial file and no rows ahead. Files that move under this name can be resumed under it.
std::filesystem::path unused_aside_name(const std::filesystem::path& table);

/// Says how to go on from the rows that were set aside under this name.
std::string way_back(const std::filesystem::path& aside);

/// Throws InputError, and changes nothing, if it fails.
void move_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace exacta::io
