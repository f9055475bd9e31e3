// What a piece of work shares between its threads: its cores, its progress, its caches, and the
// request to stop. A program can run several contexts side by side, and cancel one of them.
#pragma once

#include <atomic>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <typeindex>
#include <vector>

#include "exacta/base/progress.hpp"

namespace exacta {

/// Thrown out of cancelled work. It is no Error, because it says nothing about the question.
struct Cancelled : std::exception {
  const char* what() const noexcept override { return "the work was cancelled"; }
};

class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// That of the innermost ContextScope on this thread, or else the one that the process has.
  /// A thread that `parallel.hpp` starts has the context of the thread that started it.
  static Context& current();

  /// The most threads that work at once: all the usable cores, unless set.
  int jobs() const;
  void set_jobs(int count) { chosen_jobs_ = count; }

  /// Makes the work in this context throw Cancelled soon, and later work too, until `resume`.
  /// It is safe from any thread, and from a signal handler.
  void cancel() { cancelled_ = true; }
  void resume() { cancelled_ = false; }
  bool is_cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

  /// The oldest piece of work that is still running.
  std::optional<Progress::Snapshot> progress() const;

  /// The context's own object of type T, made on first use. T must guard itself against threads.
  template <class T>
  T& shared() {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<void>& slot = shared_[typeid(T)];
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

  /// Takes a core for one more thread, unless `jobs()` of them are working.
  bool claim_core();
  void release_core() { --extra_threads_; }

 private:
  friend class Progress;

  std::atomic<int> chosen_jobs_ = 0;
  std::atomic<int> extra_threads_ = 0;
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  std::vector<const Progress*> running_;
  std::map<std::type_index, std::shared_ptr<void>> shared_;
};

/// While it lives, this thread works in the context.
class ContextScope {
 public:
  /// Null leaves the thread in the context that it has.
  explicit ContextScope(Context* context);
  /// Keeps the context, and cancels the work in the scope as well once `stop` is set.
  explicit ContextScope(const std::atomic<bool>& stop);
  /// Puts a new thread in the scope of the one that started it, which must outlive it. It may be
  /// null.
  explicit ContextScope(const ContextScope* starter);
  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;
  ~ContextScope() { innermost_ = replaced_; }

  /// Null outside all scopes.
  static const ContextScope* innermost() { return innermost_; }

 private:
  friend class Context;
  friend void throw_if_cancelled();

  /// It is never destroyed, as a thread may still work while the process ends.
  static Context& process_context() {
    static auto* const context = new Context();
    return *context;
  }

  static inline thread_local const ContextScope* innermost_ = nullptr;

  Context* context_;
  const std::atomic<bool>* stop_ = nullptr;
  /// The scope whose flags stop this one's work too. It may be on another thread.
  const ContextScope* outer_ = innermost_;
  const ContextScope* replaced_ = innermost_;
};

/// Call it in any loop that may run long. `Progress::advance` does.
inline void throw_if_cancelled() {
  const ContextScope* scope = ContextScope::innermost_;
  const Context& context = scope == nullptr ? ContextScope::process_context() : *scope->context_;
  bool stops = context.is_cancelled();
  for (; scope != nullptr; scope = scope->outer_) {
    stops = stops || (scope->stop_ != nullptr && scope->stop_->load(std::memory_order_relaxed));
  }
  if (stops) [[unlikely]] {
    throw Cancelled();
  }
}

}  // namespace exacta
