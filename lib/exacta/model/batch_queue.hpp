// Batches that any thread may expand, and that their owner takes back in the order of the search.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "exacta/model/batch.hpp"

namespace exacta::model {

class BatchQueue {
 public:
  /// For the other threads: expands batches until the queue is closed.
  void serve(Rules& rules);

  // For the owner.
  std::size_t size() const { return jobs_.size(); }
  /// A batch to fill and then `push`.
  Batch& spare();
  void push();
  /// The oldest batch, once it has been expanded. The owner expands batches too while it waits.
  Batch& oldest(Rules& rules);
  /// Whether the rules threw in that batch. The batches after it have then been given up.
  bool oldest_failed() const { return jobs_.front()->failed; }
  /// Removes it, unless it has states left, which then wait for a thread again.
  void pop();
  /// Stops all work, and lets `serve` return.
  void close();

 private:
  struct Job {
    enum class Stage : std::uint8_t { waiting, running, done };

    Batch batch;
    Stage stage = Stage::waiting;
    bool failed = false;
    std::atomic<bool> stop = false;
  };

  /// Expands the oldest batch that waits, or returns false if none does.
  bool work(Rules& rules, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_result_;
  std::deque<std::unique_ptr<Job>> jobs_;
  std::vector<std::unique_ptr<Job>> spare_;
  bool closed_ = false;
};

}  // namespace exacta::model
