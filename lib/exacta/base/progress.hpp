// How far long work has come. The library only counts; the command line decides what to show.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace exacta {

class Context;

/// One piece of long work, for as long as this object lives. `advance` is safe from any thread.
class Progress {
 public:
  /// Steps should cost about the same, as the time left is scaled from them. 0: total unknown.
  Progress(std::string label, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Throws Cancelled if the work has been cancelled (see context.hpp).
  void advance(std::uint64_t steps = 1);

  struct Snapshot {
    std::string label;
    std::uint64_t done;
    std::uint64_t total;
    double seconds;
  };
  Snapshot snapshot() const;
  /// The oldest piece of work that is still running in this thread's context.
  static std::optional<Snapshot> outermost();

 private:
  Context& context_;
  std::string label_;
  std::uint64_t total_;
  std::atomic<std::uint64_t> done_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace exacta
