// The notes of many Sessions, passed on as one Session would give them: each once, in the order of
// the points, and none for a point past the end of the walk.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <set>
#include <string>
#include <utility>

namespace exacta::sweep {

class OrderedNotes {
 public:
  explicit OrderedNotes(std::function<void(const std::string&)> receiver)
      : receiver_(std::move(receiver)) {}

  // Both are safe from any thread.
  void add(std::uint64_t position, const std::string& text);
  /// Passes on the notes up to this position. All points before it must be finished.
  void release(std::uint64_t position);

 private:
  using Note = std::pair<std::uint64_t, std::string>;

  std::function<void(const std::string&)> receiver_;
  /// Nothing is allocated under it, so the handler of a failed allocation may call `release`.
  std::mutex waiting_mutex_;
  std::list<Note> waiting_;
  std::mutex release_mutex_;
  std::set<std::string> released_;
};

}  // namespace exacta::sweep
