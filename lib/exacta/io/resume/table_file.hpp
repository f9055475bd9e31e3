// Writes a long table so that no failure loses a finished row or harms an existing file: rows go to
// FILE.partial, and FILE is replaced only when all are there.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "exacta/io/resume/ahead_file.hpp"
#include "exacta/io/resume/finished_file.hpp"
#include "exacta/io/resume/partial_file.hpp"

namespace exacta::io {

class TableFile {
 public:
  /// Goes on from the same table's FILE.partial, and with `resume` from FILE too. With `resume` it
  /// throws InputError, and changes nothing, where they hold another table. Otherwise another
  /// table's unfinished rows are set aside before the first row is written. `note` is kept.
  TableFile(const std::filesystem::path& file, const TableJob& job, bool resume,
            const std::function<void(const std::string&)>& note);

  /// Sets `skip` and `known` to the rows that need no computing, and `inspect` if need be.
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
  void adopt_ahead();
  bool may_have_copied_decimals() const;
  void open_finished(bool resume);
  void require_exact_rows();

  void make_room();
  void set_partial_aside();
  void set_ahead_aside(const std::string& description);
  void discard_own_files();

  const TableJob& job_;
  NoteSink note_;
  std::string label_;
  std::filesystem::path target_;
  RowMaker maker_;
  TableWriter writer_;
  std::string stamp_;
  PartialFile partial_;
  AheadFile ahead_;
  /// Why FILE.partial is another table's, until it is set aside.
  std::string obstacle_;
  /// Whether .FILE.ahead is another table's, until it is set aside.
  bool foreign_ahead_ = false;
  /// How many rows `keep_ahead` stored, if none was appended since.
  std::uint64_t kept_ahead_ = 0;
  std::optional<FinishedFile> earlier_;
  std::uint64_t adopted_ = 0;

  /// Whether rows are taken from a FILE that may have been rounded to integers. The mutex guards
  /// the one comparison that settles it, and the difference that it found.
  std::atomic<bool> may_be_rounded_ = false;
  std::mutex comparison_mutex_;
  std::string foreign_row_;
  /// Whether that comparison showed this run's own files to hold another table's rows.
  std::atomic<bool> copied_foreign_rows_ = false;
};

}  // namespace exacta::io
