// A table's rows, computed on all cores and handed over in order, in bounded memory.
//
// Points are dealt in batches, which keeps cheap rows cheap. Rows are claimed and published one at
// a time, so a slow row holds back neither the finished rows before it nor the rest of its batch.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/io/write/row_maker.hpp"

namespace exacta::io {

/// A row's line from an earlier run.
struct KnownLine {
  /// Empty if there is none.
  std::string text;
  /// Otherwise the row is computed again, and ForeignRow thrown if it differs.
  bool trusted = true;
};

struct StreamOptions {
  /// A row's line. It runs on many threads at once. Unset: rows have no text.
  std::function<std::string(const lang::List& row)> render{};
  /// Asked once for each point, in order, skipped ones too.
  std::function<KnownLine(const lang::List& point)> known{};
  /// How many of the first rows to pass over.
  std::uint64_t skip = 0;
  bool keep_values = false;
  /// Sees each computed row before it is handed over, on many threads at once. It may throw.
  std::function<void(const lang::List& row)> inspect{};
};

/// A stored table is not the one that was asked for.
struct ForeignRow : InputError {
  using InputError::InputError;
};

/// Throws ForeignRow unless they are the same.
void require_same_line(const std::string& stored, const std::string& computed);

class RowStream {
 public:
  RowStream(const lang::Setup& setup, TableRequest request, StreamOptions options);

  const Table& outline() const { return dealer_.outline(); }
  /// How many points there are, or 0 if that is not known.
  std::uint64_t total() const { return total_; }

  /// Computes the rows. Its threads call `collect` now and then, and at the end; that must `take`.
  /// Rethrows the error of the first row that fails, naming its point, after those before it.
  /// Throws InputError if there are no points.
  void run(const std::function<void()>& collect);

  struct Finished {
    std::string lines;
    /// With `keep_values`. A trusted row has its variables alone.
    std::vector<lang::List> rows;
    /// What `run` will throw, once no more rows can come. A later row may still keep it waiting.
    std::exception_ptr failure;
  };
  /// The finished rows that follow those already taken. Safe from any thread, at any time.
  Finished take();
  /// The lines of the finished rows that cannot be taken yet, or nothing if they are those of the
  /// last call. Safe from any thread, at any time.
  std::optional<std::string> lines_ahead();

  /// Starts no further row, and makes `run` throw this.
  void abandon(const std::exception_ptr& failure);

 private:
  using Clock = std::chrono::steady_clock;
  struct Batch;

  void work(const std::function<void()>& collect, Progress& progress);
  std::shared_ptr<Batch> pick(bool slow);
  std::shared_ptr<Batch> deal();
  void finish_row(RowMaker& maker, Batch& batch, std::size_t index);
  void fail(std::uint64_t position, const std::exception_ptr& failure);

  std::mutex notes_mutex_;
  std::set<std::string> notes_;
  lang::Setup setup_;
  TableRequest request_;
  StreamOptions options_;

  /// Guards the dealing of points. It is never taken while `queue_mutex_` is held.
  std::mutex deal_mutex_;
  RowMaker dealer_;
  lang::Sweep points_;
  std::uint64_t total_;
  std::uint64_t dealt_ = 0;

  /// Only `take` and `lines_ahead` allocate under it, so the handler of a failed allocation
  /// elsewhere may call them.
  std::mutex queue_mutex_;
  std::condition_variable room_;
  std::list<std::shared_ptr<Batch>> queue_;
  std::uint64_t taken_;
  /// How many rows were taken, and how many were ahead, at the last `lines_ahead`.
  std::pair<std::uint64_t, std::size_t> last_ahead_{};
  bool all_dealt_ = false;
  std::exception_ptr failure_;
  std::atomic<std::uint64_t> failed_at_ = UINT64_MAX;
  std::atomic<std::size_t> waiting_bytes_ = 0;
};

}  // namespace exacta::io
