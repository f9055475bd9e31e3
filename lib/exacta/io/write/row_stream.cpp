#include "exacta/io/write/row_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "exacta/io/text.hpp"
#include "exacta/sweep/walk.hpp"

namespace exacta::io {

/// A worker for sweep::Walk.
struct RowWorker {
  struct Result {
    KnownLine line;
    /// With `keep_values`.
    lang::List values;
  };

  RowWorker(const lang::Setup& setup, const TableRequest& request, const StreamOptions& given)
      : maker(setup, request), options(given) {}

  sweep::Points points() const { return sweep::points_of(maker.points()); }

  std::size_t evaluate(const sweep::Point& point, Result& result) {
    std::string& text = result.line.text;
    const std::size_t known_bytes = text.size();
    row.assign(point.values.begin(), point.values.end());
    if (text.empty() || !result.line.trusted) {
      maker.complete(row, point.position);
      if (options.inspect) options.inspect(row);
      std::string line = options.render ? options.render(row) : "";
      if (!text.empty()) require_same_line(text, line);
      text = std::move(line);
    }
    if (options.keep_values) result.values = row;
    return text.size() - known_bytes;
  }

  RowMaker maker;
  const StreamOptions& options;
  lang::List row;
};

namespace {

/// A range that fails part of the way is reported in its turn, after the rows before it.
std::uint64_t count_points(const sweep::Points& points) {
  try {
    return points.count();
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace

void require_same_line(const std::string& stored, const std::string& computed) {
  if (stored == computed) return;
  throw ForeignRow(fmt::format("it has the row {} where the expressions give {}",
                               excerpt(trim(stored)), excerpt(trim(computed))));
}

struct RowStream::Parts {
  Parts(const lang::Setup& setup, TableRequest asked, StreamOptions given)
      : request(std::move(asked)),
        options(std::move(given)),
        walk(setup,
             [this](const lang::Setup& own) {
               return std::make_unique<RowWorker>(own, request, options);
             },
             {.label = "rows"}),
        total(count_points(walk.points())) {}

  TableRequest request;
  StreamOptions options;
  sweep::Walk<RowWorker> walk;
  std::uint64_t total;

  std::mutex ahead_mutex;
  /// How many rows were taken, and how many were ahead, at the last `lines_ahead`.
  std::pair<std::uint64_t, std::size_t> last_ahead{};
};

RowStream::RowStream(const lang::Setup& setup, TableRequest request, StreamOptions options)
    : parts_(std::make_unique<Parts>(setup, std::move(request), std::move(options))) {}

RowStream::~RowStream() = default;

const Table& RowStream::outline() const { return parts_->walk.first_worker().maker.outline(); }

std::uint64_t RowStream::total() const { return parts_->total; }

void RowStream::run(const std::function<void()>& collect) {
  const StreamOptions& options = parts_->options;
  parts_->walk.skip(options.skip, [&](const lang::List& point) {
    if (options.known) options.known(point);
  });
  parts_->walk.run(total(), collect, [&](const lang::List& point, RowWorker::Result& result) {
    if (std::ranges::any_of(point, &lang::Value::holds_function)) {
      throw InputError("a range holds a function, which a table cannot show");
    }
    if (options.known) result.line = options.known(point);
    return result.line.text.size();
  });
  if (parts_->walk.length() == 0) throw InputError("the range is empty, so the table has no rows");
}

RowStream::Finished RowStream::take() {
  Finished finished;
  finished.failure = parts_->walk.take([&](const sweep::Point&, RowWorker::Result result) {
    finished.lines += result.line.text;
    if (parts_->options.keep_values) finished.rows.push_back(std::move(result.values));
  });
  return finished;
}

std::optional<std::string> RowStream::lines_ahead() {
  const std::lock_guard lock(parts_->ahead_mutex);
  std::size_t count = 0;
  const std::uint64_t taken = parts_->walk.visit_ahead([&](const RowWorker::Result&) { ++count; });
  const std::pair state(taken, count);
  if (std::exchange(parts_->last_ahead, state) == state) return std::nullopt;
  std::string lines;
  parts_->walk.visit_ahead([&](const RowWorker::Result& result) { lines += result.line.text; });
  return lines;
}

void RowStream::abandon(const std::exception_ptr& failure) { parts_->walk.abandon(failure); }

}  // namespace exacta::io
