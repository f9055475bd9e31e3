// For a program that may end its process in the middle of a table, as the command line does at a
// time limit. With these hooks no row is cut, and none that is finished is lost. A program that
// cancels its Context instead needs none of them.
#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <string>

namespace exacta::io {

struct ExitHooks {
  /// Saves what can be saved, and returns words for the user.
  using LastWords = std::function<std::string()>;

  /// The process is not ended while this is locked.
  std::recursive_mutex* uninterrupted = nullptr;
  /// Sets what to call under that lock before the process is ended. An empty function removes it.
  std::function<void(LastWords)> on_exit{};
  /// Called under that lock when a row has failed, and a later one has not stopped a second after
  /// it was cancelled. It may end the process.
  std::function<void(const std::exception_ptr& failure, const LastWords&)> on_stuck{};

  std::unique_lock<std::recursive_mutex> lock() const {
    if (uninterrupted == nullptr) return {};
    return std::unique_lock(*uninterrupted);
  }
};

}  // namespace exacta::io
