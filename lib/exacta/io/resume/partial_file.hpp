// FILE.partial: the finished rows of a table that is being written to FILE.
//
//   # exacta partial table, format 1: STAMP new|extends
//   the table's opening
//   one line a row
//
// Rows are written twice: first with `#` for each one's first character, then as they are. However
// the process dies, a row that is cut short therefore starts with `#`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "exacta/io/store/descriptor.hpp"

namespace exacta::io {

std::filesystem::path partial_path(const std::filesystem::path& table);

class PartialFile {
 public:
  /// Opens or makes the file, and locks it. Throws InputError if another run has it, or if it is
  /// not a partial table. Messages call the finished table `label`. Each line that an earlier run
  /// left is read as `respelt` gives it.
  PartialFile(std::filesystem::path path, const std::string& label, std::string opening,
              std::function<std::string(std::string)> respelt = std::identity());
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile() { drop_if_empty(); }

  const std::filesystem::path& path() const { return path_; }

  /// What an earlier run left.
  struct Found {
    std::string format{};
    /// Empty if it left nothing.
    std::string stamp{};
    /// Whether it was going on from a finished table.
    bool extends = false;
  };
  const Found& found() const { return found_; }
  /// Whether rows ahead with this stamp were left by the same run.
  bool owns(const std::optional<std::string>& stamp_ahead) const;

  /// Visits each whole row in turn. Returns false, at once, if the visitor does, or if the table
  /// has another opening.
  bool visit_rows(const std::function<bool(const std::string& line)>& visit);
  /// Appending will go on after the rows last visited.
  void keep_rows();
  /// Appending will replace what the file holds.
  void start_anew(const std::string& stamp, bool extends);

  /// Writes the first line and the opening, if they are not there yet.
  void begin();
  /// If the disk fills, the whole rows that fitted are kept.
  void append(std::string_view lines);
  /// How many rows of this table the file holds.
  std::uint64_t rows() const { return rows_; }

  /// Gives what an earlier run left another name, and goes on with an empty file.
  void move_to(const std::filesystem::path& path);
  void remove();
  void drop_if_empty() noexcept;

 private:
  std::filesystem::path path_;
  std::string label_;
  std::unique_ptr<Descriptor> file_;
  std::string opening_;
  std::function<std::string(std::string)> respelt_;
  Found found_;
  /// The first line, until it is written.
  std::string first_line_;
  std::uint64_t end_ = 0;
  std::uint64_t rows_ = 0;
  /// Where the lines that this run wrote begin.
  std::uint64_t own_start_ = UINT64_MAX;
  bool removed_ = false;
};

}  // namespace exacta::io
