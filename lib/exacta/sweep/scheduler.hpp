// The threads and the queue behind a Walk, apart from the type of its results.
//
// The calling thread lists the points in batches, which keeps cheap points cheap. Points are
// claimed and finished one at a time, so a slow point holds back neither the results before it nor
// the rest of its batch. A thread that has to wait lends its core to the work inside the other
// points.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "exacta/base/progress.hpp"
#include "exacta/sweep/batch.hpp"
#include "exacta/sweep/ordered_notes.hpp"
#include "exacta/sweep/pacing.hpp"

namespace exacta::sweep {

enum class Sharing : std::uint8_t {
  /// All cores start at once.
  at_once,
  /// One thread starts, and the others join once that is likely to pay (see StartUpCost).
  when_it_pays,
  never
};

struct WalkOptions {
  /// For showing progress.
  std::string label;
  Sharing sharing = Sharing::at_once;
  /// For a walk that may end early: how many points are sure to be wanted, once this many are
  /// taken. No later point is started, so none leaves a mark on a Session. It must never fall, and
  /// the walk ends when it is the number taken. It is called as the visitor of `take` is.
  std::function<std::uint64_t(std::uint64_t taken)> wanted{};
  /// Whether the other threads' workers outlive their threads, for `for_each_other_worker`.
  bool keep_workers = false;
};

class Scheduler {
 public:
  /// What the Walk does for its Scheduler. Threads are numbered from 0, the calling one.
  struct Steps {
    /// Makes the worker of a thread other than the first, and says that it has no more to do.
    std::function<void(std::size_t thread)> start;
    std::function<void(std::size_t thread)> end;
    std::function<std::shared_ptr<void>(std::size_t size)> new_results;
    // Each of these returns the bytes that it added to the point's result. `prepare` may be unset.
    std::function<std::size_t(Batch&, std::size_t index, const lang::List& point)> prepare;
    std::function<std::size_t(std::size_t thread, Batch&, std::size_t index)> evaluate;
  };
  using Visit = std::function<void(Batch&, std::size_t begin, std::size_t end)>;

  Scheduler(lang::Setup setup, WalkOptions options);

  /// The most threads that `run` will use.
  std::size_t most_threads() const { return threads_.size(); }
  /// The Setup for that thread's Session.
  lang::Setup setup_for(std::size_t thread);

  // As for Walk.
  void skip(Points& points, std::uint64_t count,
            const std::function<void(const lang::List&)>& visit);
  void run(Points& points, std::uint64_t total, const Steps& steps,
           const std::function<void()>& collect);
  std::exception_ptr take(const Visit& visit);
  std::uint64_t visit_ahead(const Visit& visit);
  void abandon(const std::exception_ptr& failure) { fail(0, failure); }
  std::uint64_t listed() const { return listed_; }
  bool has_listed_all() const { return all_listed_; }

 private:
  using Clock = std::chrono::steady_clock;

  /// What only one thread reads and writes, kept apart from the others' cache lines.
  struct alignas(128) Thread {
    std::size_t number = 0;
    /// The point that it evaluates or lists, or that it last did.
    std::uint64_t position = 0;
    bool is_evaluating = false;
    /// A Session gives a note only once. So the thread may not go back before a point with a note,
    /// as an earlier point might owe the same one.
    std::uint64_t earliest = 0;
    /// Whether its last turn ran out of time.
    bool is_slow = false;
    /// One past the furthest point that it has evaluated. The first thread never leaves, so it
    /// keeps neither of these.
    std::uint64_t reached = 0;
    SkippingCost skipping{};
  };
  /// What the threads of one `run` share.
  struct Run {
    Points& points;
    const Steps& steps;
    const std::function<void()>& collect;
    Progress progress;
  };

  bool work(Run& run, Thread& thread, bool in_team);
  std::optional<std::uint64_t> take_turn(Run& run, Thread& thread, bool in_team);
  std::shared_ptr<Batch> next_batch(Run& run, Thread& thread, bool in_team);
  bool may_claim(const Thread& thread, const Batch& batch) const;
  std::shared_ptr<Batch> choose_batch(const Thread& thread) const;
  bool may_list() const;
  bool is_over_for(const Thread& thread) const;
  void wait_without_core(std::unique_lock<std::mutex>& lock, const Thread& thread);
  void list_batch(Run& run, std::uint64_t most);
  std::uint64_t evaluate_batch(Run& run, Thread& thread, Batch& batch);
  void evaluate_point(Run& run, Thread& thread, Batch& batch, std::size_t index);
  void fail(std::uint64_t position, const std::exception_ptr& failure);

  Clock::time_point made_ = Clock::now();
  lang::Setup setup_;
  WalkOptions options_;
  OrderedNotes notes_;
  std::deque<Thread> threads_;

  // Only the first thread uses these.
  bool is_running_ = false;
  std::uint64_t skipped_ = 0;
  std::uint64_t listed_ = 0;
  std::uint64_t last_turn_points_ = 0;

  /// Only the visitors allocate under it, so the handler of a failed allocation elsewhere may call
  /// `take` and `visit_ahead`.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<std::shared_ptr<Batch>> queue_;
  std::uint64_t taken_ = 0;
  std::uint64_t wanted_ = UINT64_MAX;
  bool all_listed_ = false;
  std::exception_ptr failure_;

  std::atomic<std::size_t> waiting_bytes_ = 0;
  /// These are read at every point and seldom written, so they have a cache line to themselves.
  alignas(128) std::atomic<std::uint64_t> failed_at_ = UINT64_MAX;
  /// Set once every point before the failure is taken. It cancels the points after it.
  std::atomic<bool> stop_ = false;
};

}  // namespace exacta::sweep
