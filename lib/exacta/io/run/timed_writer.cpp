#include "exacta/io/run/timed_writer.hpp"

#include <chrono>
#include <future>
#include <optional>
#include <thread>
#include <utility>

#include "exacta/base/context.hpp"

namespace exacta::io {
namespace {

class TimedWriter {
 public:
  TimedWriter(RowStream& stream, const RowDestination& destination, ExitHooks hooks)
      : stream_(stream), destination_(destination), hooks_(std::move(hooks)) {
    if (hooks_.uninterrupted == nullptr) hooks_.uninterrupted = &own_mutex_;
    timer_ = std::thread([this] { keep_time(); });
    if (!hooks_.on_exit) return;
    hooks_.on_exit([this] {
      save();
      return destination_.leave();
    });
  }
  TimedWriter(const TimedWriter&) = delete;
  TimedWriter& operator=(const TimedWriter&) = delete;
  ~TimedWriter() {
    finished_.set_value();
    timer_.join();
    if (hooks_.on_exit) hooks_.on_exit({});
  }

  /// Returns the run's failure, once all rows before it are written.
  std::exception_ptr write_finished() {
    const auto lock = hooks_.lock();
    // If a write failed, or ran out of memory and so came back here, later rows would leave a gap.
    if (std::exchange(writing_, true)) return write_failure_;
    try {
      RowStream::Finished rows = stream_.take();
      std::exception_ptr failure = rows.failure;
      if (!rows.lines.empty()) keep_ahead_from_ = Clock::now() + slow_row;
      destination_.write(std::move(rows));
      writing_ = false;
      return failure;
    } catch (...) {
      write_failure_ = std::current_exception();
      stream_.abandon(write_failure_);
      return write_failure_;
    }
  }

  /// Saves every finished row.
  void save() {
    const auto lock = hooks_.lock();
    write_finished();
    keep_ahead();
  }

 private:
  using Clock = std::chrono::steady_clock;
  /// Rows that wait for a shorter time than this are not worth storing twice.
  static constexpr std::chrono::milliseconds slow_row{250};

  void keep_ahead() {
    if (!destination_.keep_ahead || std::exchange(writing_, true)) return;
    try {
      if (const std::optional<std::string> lines = stream_.lines_ahead()) {
        destination_.keep_ahead(*lines);
      }
    } catch (...) {
      stream_.abandon(std::current_exception());
    }
    writing_ = false;
  }

  void keep_ahead_if_due() {
    const auto lock = hooks_.lock();
    const Clock::time_point start = Clock::now();
    if (start < keep_ahead_from_) return;
    keep_ahead();
    // All are written each time, so long rows are written seldom: for a tenth of the time at most.
    keep_ahead_from_ = start + 10 * (Clock::now() - start);
  }

  void keep_time() {
    constexpr std::chrono::milliseconds tick{20};
    constexpr std::chrono::seconds patience{1};
    while (done_.wait_for(tick) == std::future_status::timeout) {
      const std::exception_ptr failure = write_finished();
      if (!failure) {
        keep_ahead_if_due();
        continue;
      }
      // A single operation on huge numbers cannot be cancelled, and might take hours.
      if (hooks_.on_stuck && done_.wait_for(patience) == std::future_status::timeout) {
        const auto lock = hooks_.lock();
        hooks_.on_stuck(failure, destination_.leave);
      }
      return;
    }
  }

  RowStream& stream_;
  const RowDestination& destination_;
  std::recursive_mutex own_mutex_;
  ExitHooks hooks_;
  bool writing_ = false;
  Clock::time_point keep_ahead_from_ = Clock::now() + slow_row;
  std::exception_ptr write_failure_;
  std::promise<void> finished_;
  std::future<void> done_ = finished_.get_future();
  /// It only waits and writes, so it is not one of the --jobs.
  std::thread timer_;
};

}  // namespace

void write_rows(RowStream& stream, const RowDestination& destination, const ExitHooks& hooks) {
  TimedWriter writer(stream, destination, hooks);
  try {
    stream.run([&] { writer.write_finished(); });
  } catch (const Cancelled&) {
    writer.save();
    throw;
  }
}

}  // namespace exacta::io
