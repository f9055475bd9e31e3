#include "exacta/io/write/row_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "exacta/base/parallel.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

constexpr std::uint64_t largest_batch = 512;
/// What may wait behind a slow row.
constexpr std::size_t most_waiting_bytes = std::size_t{32} << 20U;
/// Their rows are fewer than a recursion may be deep, so a thread that was held up can skip them.
constexpr std::size_t most_waiting_batches = 128;
/// Lines up to this length are bounded by the number of batches, and are not counted.
constexpr std::size_t short_line = 64;
/// A thread that has spent this long on a batch hands over what is finished, and looks around.
constexpr std::chrono::milliseconds stint{4};

/// The setup, with each note passed on once however many Sessions give it.
lang::Setup noting_once(lang::Setup setup, std::mutex& mutex, std::set<std::string>& given) {
  if (!setup.on_note) return setup;
  setup.on_note = [on_note = setup.on_note, &mutex, &given](const std::string& text) {
    const std::lock_guard lock(mutex);
    if (given.insert(text).second) on_note(text);
  };
  return setup;
}

/// A range that fails part of the way is reported in its turn, after the rows before it.
std::uint64_t count_points(const lang::Sweep& points) {
  try {
    return points.count().value_or(0);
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

struct RowStream::Batch {
  struct Row {
    lang::List values;
    KnownLine line;
  };
  Batch(std::uint64_t position, std::vector<Row> points)
      : first(position), rows(std::move(points)), done(rows.size()) {}

  bool has_unclaimed(std::uint64_t before) const {
    const std::size_t next = claimed;
    return next < rows.size() && first + next < before;
  }

  std::uint64_t first;
  std::vector<Row> rows;
  std::vector<std::atomic<bool>> done;
  std::atomic<std::size_t> claimed = 0;
  std::size_t taken = 0;
  Clock::time_point dealt = Clock::now();
};

RowStream::RowStream(const lang::Setup& setup, TableRequest request, StreamOptions options)
    : setup_(noting_once(setup, notes_mutex_, notes_)),
      request_(std::move(request)),
      options_(std::move(options)),
      dealer_(setup_, request_),
      points_(dealer_.points()),
      total_(count_points(points_)),
      taken_(options_.skip) {}

void RowStream::run(const std::function<void()>& collect) {
  for (; dealt_ < options_.skip && points_.next(); ++dealt_) {
    if (options_.known) options_.known(points_.point());
  }
  const std::uint64_t left = total_ > dealt_ ? total_ - dealt_ : 0;
  Progress progress("rows", left);
  // A lone row leaves the other cores to its own work.
  parallel_team(total_ > 0 && left <= 1 ? 1 : jobs(), [&](int, int) {
    try {
      work(collect, progress);
    } catch (...) {
      abandon(std::current_exception());
    }
  });
  collect();
  const std::lock_guard lock(queue_mutex_);
  if (failure_) std::rethrow_exception(failure_);
  if (dealt_ == 0) throw InputError("the range is empty, so the table has no rows");
}

void RowStream::work(const std::function<void()>& collect, Progress& progress) {
  RowMaker maker(setup_, request_);
  bool slow = false;
  while (const std::shared_ptr<Batch> batch = pick(slow)) {
    const Clock::time_point until = Clock::now() + stint;
    std::uint64_t count = 0;
    for (slow = false; !slow; slow = Clock::now() > until) {
      const std::size_t index = batch->claimed++;
      if (index >= batch->rows.size() || batch->first + index >= failed_at_) break;
      finish_row(maker, *batch, index);
      ++count;
    }
    progress.advance(count);
    collect();
  }
}

/// The batch to work on: an old one that is going slowly, or else a new one. Null at the end.
std::shared_ptr<RowStream::Batch> RowStream::pick(bool slow) {
  for (;;) {
    std::unique_lock lock(queue_mutex_);
    const auto open = std::ranges::find_if(
        queue_, [&](const auto& batch) { return batch->has_unclaimed(failed_at_); });
    const bool last = all_dealt_ || failure_;
    const bool full = waiting_bytes_ > most_waiting_bytes || queue_.size() >= most_waiting_batches;
    if (open != queue_.end()) {
      const bool lagging = slow || Clock::now() - (*open)->dealt > stint;
      if (full ? open == queue_.begin() : last || lagging) return *open;
    } else if (last) {
      return nullptr;
    }
    if (full && !queue_.empty()) {
      room_.wait(lock);
      continue;
    }
    lock.unlock();
    if (std::shared_ptr<Batch> batch = deal()) return batch;
  }
}

std::shared_ptr<RowStream::Batch> RowStream::deal() {
  const std::lock_guard dealing(deal_mutex_);
  if (all_dealt_) return nullptr;
  // Batches start as single rows, since the first rows of a table may each cost twice the last.
  const std::uint64_t size = std::min(largest_batch, 1 + (dealt_ - options_.skip) / 64);
  std::vector<Batch::Row> rows;
  std::size_t bytes = 0;
  bool more = true;
  try {
    while (rows.size() < size && bytes < most_waiting_bytes / 8 && (more = points_.next())) {
      Batch::Row row;
      row.values.reserve(dealer_.outline().headings.size());
      row.values = points_.point();
      if (std::ranges::any_of(row.values, &lang::Value::holds_function)) {
        throw InputError("a range holds a function, which a table cannot show");
      }
      if (options_.known) row.line = options_.known(row.values);
      bytes += row.line.text.size();
      rows.push_back(std::move(row));
    }
  } catch (const Error&) {
    fail(dealt_ + rows.size(), std::current_exception());
    more = false;
  }
  std::list<std::shared_ptr<Batch>> dealt;
  const std::uint64_t first = std::exchange(dealt_, dealt_ + rows.size());
  if (!rows.empty()) dealt.push_back(std::make_shared<Batch>(first, std::move(rows)));
  const std::lock_guard lock(queue_mutex_);
  all_dealt_ = !more;
  if (dealt.empty()) return nullptr;
  queue_.splice(queue_.end(), dealt);
  return queue_.back();
}

void RowStream::finish_row(RowMaker& maker, Batch& batch, std::size_t index) {
  Batch::Row& row = batch.rows[index];
  const Table& outline = maker.outline();
  try {
    if (row.line.text.empty() || !row.line.trusted) {
      maker.complete(row.values, batch.first + index);
      if (options_.inspect) options_.inspect(row.values);
      std::string line = options_.render ? options_.render(row.values) : "";
      if (!row.line.text.empty()) require_same_line(row.line.text, line);
      row.line.text = std::move(line);
    }
  } catch (Error& error) {
    row.values.resize(outline.keys);
    if (outline.keys > 0) {
      error.prepend(fmt::format("at {}: ", lang::point_text(points_.names(), row.values)));
    }
    fail(batch.first + index, std::current_exception());
    return;
  }
  if (!options_.keep_values) row.values.clear();
  if (row.line.text.size() > short_line) waiting_bytes_ += row.line.text.size();
  batch.done[index].store(true, std::memory_order_release);
}

RowStream::Finished RowStream::take() {
  Finished finished;
  const std::lock_guard lock(queue_mutex_);
  for (; !queue_.empty(); queue_.pop_front()) {
    Batch& batch = *queue_.front();
    for (; batch.taken < batch.rows.size() && batch.done[batch.taken]; ++batch.taken) {
      Batch::Row& row = batch.rows[batch.taken];
      const std::string line = std::move(row.line.text);
      if (line.size() > short_line) waiting_bytes_ -= line.size();
      finished.lines += line;
      if (options_.keep_values) finished.rows.push_back(std::move(row.values));
      ++taken_;
    }
    if (batch.taken < batch.rows.size()) break;
  }
  if (taken_ >= failed_at_) finished.failure = failure_;
  room_.notify_all();
  return finished;
}

std::optional<std::string> RowStream::lines_ahead() {
  const std::lock_guard lock(queue_mutex_);
  std::vector<const std::string*> ahead;
  for (const std::shared_ptr<Batch>& batch : queue_) {
    for (std::size_t i = batch->taken; i < batch->rows.size(); ++i) {
      if (batch->done[i]) ahead.push_back(&batch->rows[i].line.text);
    }
  }
  const std::pair state(taken_, ahead.size());
  if (std::exchange(last_ahead_, state) == state) return std::nullopt;
  std::string lines;
  for (const std::string* line : ahead) lines += *line;
  return lines;
}

void RowStream::abandon(const std::exception_ptr& failure) { fail(0, failure); }

void RowStream::fail(std::uint64_t position, const std::exception_ptr& failure) {
  const std::lock_guard lock(queue_mutex_);
  if (position < failed_at_) {
    failed_at_ = position;
    failure_ = failure;
  }
  room_.notify_all();
}

}  // namespace exacta::io
