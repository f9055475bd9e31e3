// Whole files in and out.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace exacta::io {

/// The largest file that is read.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 29U;

/// The text of a file, or of standard input for `-`, as UTF-8 with LF line ends. Throws InputError,
/// naming the file and the cause, for one that is missing, a folder, binary or endless.
std::string read_text(const std::filesystem::path& file);

/// How messages name a file: its path, or `standard input`.
std::string file_label(const std::filesystem::path& file);

/// Afterwards the file holds all of the text, or is as it was. A symbolic link is followed, and a
/// device or pipe is written to as it is. The folder must exist. Throws InputError naming the file
/// and the cause, or LimitError for a full disk.
void write_whole(const std::filesystem::path& file, std::string_view text);

}  // namespace exacta::io
