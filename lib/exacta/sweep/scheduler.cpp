#include "exacta/sweep/scheduler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"

namespace exacta::sweep {
namespace {

/// The queue holds fewer points than the recursion limit. So a thread that skips them all can still
/// recurse down to its last remembered value, without a Replay.
constexpr std::size_t most_waiting_batches = 128;
/// What may wait behind a slow point.
constexpr std::size_t most_waiting_bytes = std::size_t{32} << 20U;
/// Results up to this size are bounded by the number of batches, and are not counted.
constexpr std::size_t small_result_bytes = 64;
/// A thread that has spent this long on a batch collects what is finished, and chooses again.
constexpr std::chrono::milliseconds turn{4};

double seconds_in(std::chrono::duration<double> time) { return time.count(); }

}  // namespace

Scheduler::Scheduler(lang::Setup setup, WalkOptions options)
    : setup_(std::move(setup)), options_(std::move(options)), notes_(setup_.on_note) {
  const ContextScope scope(setup_.context.get());
  const std::size_t count = options_.sharing == Sharing::never ? 1 : jobs();
  while (threads_.size() < count) threads_.push_back({threads_.size()});
  if (!setup_.definitions.empty()) setup_ = lang::preloaded(std::move(setup_));
}

lang::Setup Scheduler::setup_for(std::size_t thread) {
  lang::Setup setup = setup_;
  if (!setup.on_note) return setup;
  setup.on_note = [this, &own = threads_[thread]](const std::string& text) {
    notes_.add(own.position, text);
    if (own.is_evaluating) {
      own.earliest = std::max(own.earliest, own.position);
    } else if (own.number == 0 && !is_running_) {
      notes_.release(own.position);
    }
  };
  return setup;
}

void Scheduler::skip(Points& points, std::uint64_t count,
                     const std::function<void(const lang::List&)>& visit) {
  const ContextScope scope(setup_.context.get());
  for (; listed_ < count; ++listed_) {
    throw_if_cancelled();
    const lang::List* point = points.next();
    if (point == nullptr) break;
    visit(*point);
  }
  skipped_ = listed_;
  const std::lock_guard lock(mutex_);
  taken_ = listed_;
}

void Scheduler::run(Points& points, std::uint64_t total, const Steps& steps,
                    const std::function<void()>& collect) {
  const ContextScope scope(setup_.context.get());
  std::uint64_t left = total > listed_ ? total - listed_ : 0;
  Run run{points, steps, collect, {options_.label, left}};
  is_running_ = true;
  if (options_.wanted) {
    const std::lock_guard lock(mutex_);
    wanted_ = options_.wanted(taken_);
  }
  StartUpCost start_up;
  Clock::time_point since = made_;
  // A team works to the end. A thread alone comes back after each turn, as a team may pay by then,
  // or other work may have given its cores back.
  for (bool more = true; more;) {
    const bool shares = options_.sharing == Sharing::at_once || start_up.is_repaid_by(left);
    const std::uint64_t size =
        std::min<std::uint64_t>(threads_.size(), total == 0 ? INT32_MAX : left);
    if (shares && size > 1) {
      parallel_team(static_cast<int>(size), [&](int member, int members) {
        const bool goes_on = work(run, threads_[member], members > 1);
        if (member == 0) more = goes_on;
      });
    } else {
      more = work(run, threads_[0], false);
    }
    const Clock::time_point now = Clock::now();
    start_up.add(last_turn_points_, seconds_in(now - std::exchange(since, now)));
    left -= std::min(left, last_turn_points_);
  }
  is_running_ = false;
  collect();
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

/// One turn, or in a team all that are left. Returns whether the thread may have more to do.
bool Scheduler::work(Run& run, Thread& thread, bool in_team) try {
  if (thread.number > 0) run.steps.start(thread.number);
  while (const std::optional<std::uint64_t> count = take_turn(run, thread, in_team)) {
    run.collect();
    run.progress.advance(*count);
    if (in_team) continue;
    last_turn_points_ = *count;
    return true;
  }
  if (thread.number > 0 && !options_.keep_workers) run.steps.end(thread.number);
  return false;
} catch (...) {
  abandon(std::current_exception());
  return false;
}

/// How many points it evaluated, or nothing if there are no more for this thread.
std::optional<std::uint64_t> Scheduler::take_turn(Run& run, Thread& thread, bool in_team) try {
  const ContextScope scope(stop_);
  const std::shared_ptr<Batch> batch = next_batch(run, thread, in_team);
  if (!batch) return std::nullopt;
  return evaluate_batch(run, thread, *batch);
} catch (const Cancelled&) {
  if (!stop_) throw;
  return std::nullopt;
}

std::shared_ptr<Batch> Scheduler::next_batch(Run& run, Thread& thread, bool in_team) {
  for (;;) {
    throw_if_cancelled();
    std::unique_lock lock(mutex_);
    // In a team the queue is kept full, since the next point of this thread may be a slow one.
    if (thread.number == 0 && may_list() && (in_team || !choose_batch(thread))) {
      const std::uint64_t most = wanted_ - listed_;
      lock.unlock();
      list_batch(run, most);
    } else if (std::shared_ptr<Batch> batch = choose_batch(thread)) {
      if (!batch->started) batch->started = Clock::now();
      return batch;
    } else if (thread.skipping.is_too_high() || is_over_for(thread)) {
      return nullptr;
    } else {
      wait_without_core(lock, thread);
    }
  }
}

bool Scheduler::may_claim(const Thread& thread, const Batch& batch) const {
  const std::size_t next = batch.claimed;
  const std::uint64_t position = batch.first + next;
  return next < batch.size && position < failed_at_ && position >= thread.earliest &&
         (thread.number == 0 || !batch.for_first_thread);
}

/// The oldest batch that is new or is going slowly, or else one that another thread has just begun.
/// A batch that a thread left unfinished is going slowly, so the thread returns to it before it
/// takes a later one.
std::shared_ptr<Batch> Scheduler::choose_batch(const Thread& thread) const {
  const bool is_leaving = thread.skipping.is_too_high();
  std::shared_ptr<Batch> just_begun;
  for (const std::shared_ptr<Batch>& batch : queue_) {
    if (may_claim(thread, *batch)) {
      if (batch->started && Clock::now() - *batch->started > turn) return batch;
      if (is_leaving) continue;
      if (!batch->started || thread.is_slow) return batch;
      if (!just_begun) just_begun = batch;
    }
    if (waiting_bytes_ > most_waiting_bytes && !is_leaving) break;
  }
  return just_begun;
}

bool Scheduler::may_list() const {
  return !all_listed_ && !failure_ && listed_ < wanted_ && queue_.size() < most_waiting_batches &&
         waiting_bytes_ <= most_waiting_bytes / 2;
}

bool Scheduler::is_over_for(const Thread& thread) const {
  return (all_listed_ || failure_ || taken_ >= wanted_) &&
         std::ranges::none_of(queue_, [&](const auto& batch) { return may_claim(thread, *batch); });
}

/// Returns with the lock released.
void Scheduler::wait_without_core(std::unique_lock<std::mutex>& lock, const Thread& thread) {
  Context& context = Context::current();
  context.release_core();
  changed_.wait(lock, [&] {
    return (thread.number == 0 && may_list()) || choose_batch(thread) || is_over_for(thread);
  });
  lock.unlock();
  // A core comes free at the latest when another thread of this walk waits or ends.
  while (!context.claim_core()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void Scheduler::list_batch(Run& run, std::uint64_t most) {
  // Batches start as single points, since the first points may each cost twice the last.
  const std::uint64_t size = std::min({most, largest_batch, 1 + (listed_ - skipped_) / 64});
  std::list added{std::make_shared<Batch>()};
  Batch& batch = *added.front();
  batch.first = listed_;
  batch.results = run.steps.new_results(size);
  // The first point may need what evaluating the ranges has remembered.
  batch.for_first_thread = listed_ == skipped_;
  std::size_t bytes = 0;
  bool is_last = false;
  std::exception_ptr failure;
  try {
    for (; batch.size < size && bytes < most_waiting_bytes / 8; ++batch.size) {
      threads_[0].position = batch.first + batch.size;
      const lang::List* point = run.points.next();
      is_last = point == nullptr;
      if (is_last) break;
      if (run.steps.prepare) bytes += run.steps.prepare(batch, batch.size, *point);
      batch.width = point->size();
      if (batch.size == 0) batch.values.reserve(size * batch.width);
      for (const lang::Value& value : *point) {
        batch.values.push_back(value);
        if (value.is_small()) continue;
        bytes += value.bytes();
        // A function belongs to the Session that made it.
        batch.for_first_thread |= value.holds_function();
      }
    }
  } catch (const Error&) {
    is_last = true;
    failure = std::current_exception();
  }
  listed_ += batch.size;
  batch.finished = std::vector<std::atomic<bool>>(batch.size);
  batch.bytes = bytes;
  {
    const std::lock_guard lock(mutex_);
    all_listed_ = is_last;
    waiting_bytes_ += bytes;
    if (batch.size > 0) queue_.splice(queue_.end(), added);
    changed_.notify_all();
  }
  if (failure) fail(listed_, failure);
}

std::uint64_t Scheduler::evaluate_batch(Run& run, Thread& thread, Batch& batch) {
  const Clock::time_point start = Clock::now();
  Clock::time_point after_first = start;
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  for (thread.is_slow = false; !thread.is_slow;) {
    const std::size_t index = batch.claimed++;
    if (index >= batch.size || batch.first + index >= failed_at_) break;
    thread.position = batch.first + index;
    evaluate_point(run, thread, batch, index);
    // Reading the clock takes as long as a cheap point.
    if (++count >= 4 && count % 16 != 0) continue;
    const Clock::time_point now = Clock::now();
    thread.is_slow = now - start > turn;
    if (count > 1) continue;
    first = thread.position;
    after_first = now;
  }
  if (thread.number > 0 && count > 0 && first >= thread.reached) {
    thread.skipping.add_jump(first - thread.reached, seconds_in(after_first - start));
    thread.reached = thread.position + 1;
    if (thread.reached - first == count) {
      thread.skipping.add_run(count - 1, seconds_in(Clock::now() - after_first));
    }
  }
  return count;
}

void Scheduler::evaluate_point(Run& run, Thread& thread, Batch& batch, std::size_t index) {
  thread.is_evaluating = true;
  try {
    const std::size_t bytes = run.steps.evaluate(thread.number, batch, index);
    if (bytes > small_result_bytes) {
      batch.bytes += bytes;
      waiting_bytes_ += bytes;
    }
    batch.finished[index].store(true, std::memory_order_release);
  } catch (Error& error) {
    const std::span<const lang::Value> values = batch.point(index).values;
    if (const std::vector<std::string>& names = run.points.names; !names.empty()) {
      error.prepend(
          fmt::format("at {}: ", lang::point_text(names, {values.begin(), values.end()})));
    }
    fail(batch.first + index, std::current_exception());
  }
  thread.is_evaluating = false;
}

std::exception_ptr Scheduler::take(const Visit& visit) {
  std::unique_lock lock(mutex_);
  const std::uint64_t before = taken_;
  for (; !queue_.empty(); queue_.pop_front()) {
    Batch& batch = *queue_.front();
    const std::size_t begin = batch.taken;
    while (batch.taken < batch.size && batch.finished[batch.taken]) ++batch.taken;
    taken_ += batch.taken - begin;
    visit(batch, begin, batch.taken);
    if (batch.taken < batch.size) break;
    waiting_bytes_ -= batch.bytes;
  }
  if (taken_ > before) {
    if (options_.wanted) wanted_ = options_.wanted(taken_);
    changed_.notify_all();
  }
  const std::uint64_t taken = taken_;
  std::exception_ptr failure = taken >= failed_at_ ? failure_ : nullptr;
  if (failure) stop_ = true;
  lock.unlock();
  notes_.release(taken);
  return failure;
}

std::uint64_t Scheduler::visit_ahead(const Visit& visit) {
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<Batch>& batch : queue_) {
    const std::size_t end = std::min<std::size_t>(batch->size, batch->claimed);
    for (std::size_t i = batch->taken; i < end; ++i) {
      if (batch->finished[i]) visit(*batch, i, i + 1);
    }
  }
  return taken_;
}

void Scheduler::fail(std::uint64_t position, const std::exception_ptr& failure) {
  const std::lock_guard lock(mutex_);
  if (position < failed_at_) {
    failed_at_ = position;
    failure_ = failure;
  }
  if (taken_ >= failed_at_) stop_ = true;
  changed_.notify_all();
}

}  // namespace exacta::sweep
