// Writes a long table so that no failure loses a finished row or harms an existing file: rows go to
// FILE.partial, and FILE is replaced only when all are there.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "exacta/io/store/ahead_file.hpp"
#include "exacta/io/store/finished_file.hpp"
#include "exacta/io/store/partial_file.hpp"

namespace exacta::io {

class TableFile {
 public:
  /// Goes on from the same table's FILE.partial, and with `resume` from FILE too. With `resume` it
  /// throws InputError, and changes nothing, where they hold another table.
  TableFile(const std::filesystem::path& file, const TableJob& job, bool resume,
            const std::function<void(const std::string&)>& note);

  /// Sets `skip` and `known` to the rows that need no computing.
  void offer_rows(StreamOptions& options);
  void append(const std::string& lines);
  /// Stores the finished rows that wait for an earlier one, if there is room for them.
  void keep_ahead(const std::string& lines);
  /// Puts the finished table in its place.
  void finish();

  /// For a run that stops early: tidies up, and says what is kept. Empty if nothing is.
  std::string leave();
  /// For a run that meets a ForeignRow: removes what it wrote, and throws InputError.
  [[noreturn]] void refuse(const std::string& cause);

 private:
  std::string adopt_partial();

  const TableJob& job_;
  std::string label_;
  std::filesystem::path target_;
  RowMaker maker_;
  TableWriter writer_;
  std::string stamp_;
  PartialFile partial_;
  AheadFile ahead_;
  /// How many rows `keep_ahead` stored, if none was appended since.
  std::uint64_t kept_ahead_ = 0;
  std::optional<FinishedFile> earlier_;
  std::uint64_t adopted_ = 0;
};

}  // namespace exacta::io
