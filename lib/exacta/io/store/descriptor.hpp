// An open POSIX file whose every failure is an Error that names the file and the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace exacta::io {

/// Throws `cannot write FILE: cause` from errno: LimitError for lack of room, or else InputError.
[[noreturn]] void fail_on_file(std::string_view verb, const std::string& label);

class Descriptor {
 public:
  /// `flags` are those of open(2), and `-` is standard input. Messages call the file `label`.
  Descriptor(const std::filesystem::path& file, int flags, std::string label);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  /// Appends up to `most` bytes to the text, and returns false at the end of the file.
  bool read(std::string& text, std::size_t most) const;
  void write(std::string_view text) const;
  void seek(std::uint64_t offset) const;
  std::uint64_t size() const noexcept;
  /// Cuts the file to this length, and goes on from there.
  void truncate(std::uint64_t length) const;
  /// Whether this process now holds the file's advisory lock.
  bool try_lock() const;
  /// Whether the path still leads to this file.
  bool is_at(const std::filesystem::path& path) const;
  /// Puts the finished file, which is at `here`, in the place of `target` and with its permissions.
  void replace(const std::filesystem::path& here, const std::filesystem::path& target) const;

 private:
  int number_;
  std::string label_;
};

/// A file's lines from its start, in bounded memory.
class LineReader {
 public:
  explicit LineReader(const Descriptor& file);

  /// The next line, with its end if it has one. False after the last.
  bool next(std::string& line);
  /// Reads as many lines as the text has, and says whether they are that text.
  bool skip(std::string_view lines);

 private:
  const Descriptor& file_;
  std::string buffer_;
  std::size_t start_ = 0;
};

/// Whether the path leads to a device, a pipe or one of this process's own open files, which must
/// be written to and not replaced.
bool is_stream(const std::filesystem::path& file);

/// `folder/.name.extension` for `folder/name`.
std::filesystem::path hidden_beside(const std::filesystem::path& file,
                                    const std::string& extension);

/// Where the path leads through symbolic links, whether or not a file is there.
/// Throws InputError for a folder, or a file that may not be written.
std::filesystem::path write_target(const std::filesystem::path& file);

}  // namespace exacta::io
