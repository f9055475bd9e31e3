// A table's rows, computed on all cores and handed over in order, in bounded memory.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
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
  RowStream(const RowStream&) = delete;
  RowStream& operator=(const RowStream&) = delete;
  ~RowStream();

  const Table& outline() const;
  /// How many points there are, or 0 if that is not known.
  std::uint64_t total() const;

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

  /// Cancels the rows that are running, starts no more, and makes `run` throw this.
  void abandon(const std::exception_ptr& failure);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace exacta::io
