// .FILE.ahead: rows that were finished before an earlier one, and so cannot join FILE.partial yet.
//
//   # exacta rows ahead, format 1: STAMP
//   one line a row, in any order
//
// It is only ever replaced whole, under the lock on FILE.partial.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace exacta::io {

std::filesystem::path ahead_path(const std::filesystem::path& table);

class AheadFile {
 public:
  /// For the table `target`, which messages call `label`.
  AheadFile(const std::filesystem::path& target, std::string label, const std::string& stamp);

  /// The stamp of the file that is there, if any. It is empty if the format is a later one.
  std::optional<std::string> stored_stamp() const;

  /// Takes up the rows that an earlier run of the same table left.
  void adopt();
  /// The same, with each line as `respelt` gives it. An empty one is left out.
  void adopt_as(const std::function<std::string(std::string)>& respelt);
  bool adopted_any() const { return !adopted_.empty(); }
  /// How many of those have not reached FILE.partial.
  std::uint64_t waiting() const { return waiting_; }
  /// The adopted row that starts so, or nothing. Safe from any thread.
  std::string line_starting(const std::string& keys) const;

  /// These rows are now in FILE.partial.
  void overtake(std::string_view lines);
  /// Makes the file hold these rows and the adopted ones that still wait. Returns their number.
  std::uint64_t replace(std::string_view lines);
  void remove() const;

 private:
  std::filesystem::path path_;
  std::string table_name_;
  std::string label_;
  std::string stamp_;
  /// With whether each still waits. Only that changes once rows are being computed.
  std::map<std::string, bool, std::less<>> adopted_;
  std::uint64_t waiting_ = 0;
};

}  // namespace exacta::io
