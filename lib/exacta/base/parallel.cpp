#include "exacta/base/parallel.hpp"

#include <flint/flint.h>
#include <fmt/format.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <deque>
#include <exception>
#include <future>
#include <mutex>
#include <string_view>
#include <thread>
#include <utility>

#include "exacta/base/cgroup.hpp"
#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"

namespace exacta {
namespace {

int allowed_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int count_cores() {
  constexpr int most_cores = 1024;
  const char* const variable = std::getenv("EXACTA_CORES");
  const std::string_view given = variable == nullptr ? "" : variable;
  if (given.empty()) return std::min(allowed_cores(), cgroup_cores().value_or(INT_MAX));
  int cores = 0;
  const char* const end = given.data() + given.size();
  if (std::from_chars(given.data(), end, cores).ptr != end || cores < 1 || cores > most_cores) {
    throw InputError(
        fmt::format("EXACTA_CORES needs a whole number from 1 to {}, not '{}'", most_cores, given));
  }
  return cores;
}

#ifndef EXACTA_STACK_MEGABYTES
constexpr std::size_t most_stack_bytes = thread_stack_bytes;
#else
constexpr std::size_t most_stack_bytes = std::size_t{EXACTA_STACK_MEGABYTES} << 20U;
#endif

/// Under `ulimit -v` a stack counts in full, used or not, so it gets only a share.
std::size_t stack_bytes() {
  rlimit space{};
  if (getrlimit(RLIMIT_AS, &space) != 0) return most_stack_bytes;
  constexpr rlim_t megabyte = 1U << 20U;
  return std::min<rlim_t>(most_stack_bytes, (space.rlim_cur / 8 / megabyte + 1) * megabyte);
}

/// A POSIX thread, because std::thread cannot choose the size of its stack.
class DeepThread {
 public:
  explicit DeepThread(std::function<void()> body) : body_(std::move(body)) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes());
    running_ = pthread_create(&thread_, &attributes, run, this) == 0;
    pthread_attr_destroy(&attributes);
  }
  DeepThread(const DeepThread&) = delete;
  DeepThread& operator=(const DeepThread&) = delete;
  ~DeepThread() { join(); }

  bool running() const { return running_; }

  std::exception_ptr join() {
    if (std::exchange(running_, false)) pthread_join(thread_, nullptr);
    return failure_;
  }

 private:
  static void* run(void* argument) {
    auto* self = static_cast<DeepThread*>(argument);
    try {
      const ContextScope scope(self->starter_);
      self->body_();
    } catch (...) {
      self->failure_ = std::current_exception();
    }
    flint_cleanup();
    return nullptr;
  }

  std::function<void()> body_;
  const ContextScope* starter_ = ContextScope::innermost();
  std::exception_ptr failure_;
  pthread_t thread_{};
  bool running_ = false;
};

}  // namespace

int usable_cores() {
  static const int cores = count_cores();
  return cores;
}

int jobs() { return Context::current().jobs(); }

void set_jobs(int count) { Context::current().set_jobs(count); }

void parallel_team(int wanted, const std::function<void(int, int)>& body) {
  std::promise<int> size;
  const std::shared_future<int> members = size.get_future().share();
  std::atomic<int> working = 0;
  // Each member gives up a core when it is done, but for the last, whose core the caller goes on
  // with.
  const auto work = [&body, &working, members](int member) {
    const struct Release {
      std::atomic<int>& working;
      ~Release() {
        if (--working > 0) Context::current().release_core();
      }
    } release{working};
    body(member, members.get());
  };
  std::deque<DeepThread> threads;
  for (int member = 1; member < wanted && Context::current().claim_core(); ++member) {
    threads.emplace_back([work, member] { work(member); });
    if (!threads.back().running()) {
      threads.pop_back();
      Context::current().release_core();
      break;
    }
  }
  working = static_cast<int>(threads.size()) + 1;
  size.set_value(working.load());
  work(0);
  for (DeepThread& thread : threads) {
    if (const std::exception_ptr failure = thread.join()) std::rethrow_exception(failure);
  }
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t first_failed = count;
  std::exception_ptr failure;
  const auto wanted = static_cast<int>(std::min(count, static_cast<std::size_t>(jobs())));
  parallel_team(wanted, [&](int, int) {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        body(index);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (index < first_failed) {
          first_failed = index;
          failure = std::current_exception();
        }
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

void with_deep_stack(const std::function<void()>& body) {
  DeepThread thread(body);
  if (!thread.running()) throw LimitError("out of memory: there is no room for a thread's stack");
  if (const std::exception_ptr failure = thread.join()) std::rethrow_exception(failure);
}

}  // namespace exacta
