// Consecutive states of a search that one thread expands in one go.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "exacta/model/explorer.hpp"

namespace exacta::model {

/// A batch should take about this many steps, which is a few tenths of a millisecond.
inline constexpr std::uint64_t batch_steps = 60'000;
/// What the explorer itself spends on a state and on a move, in the steps of the rules.
inline constexpr std::uint64_t steps_for_a_state = 12;
inline constexpr std::uint64_t steps_for_a_move = 8;

class Batch {
 public:
  /// It copies the states, so that the table may grow while they are expanded.
  void fill(const StateTable& table, Search& search, std::size_t first, std::size_t count);

  /// Expands the states that are left, but stops early if they turn out far costlier than planned.
  /// If it throws, the rows of the states before are there.
  void expand(Rules& rules);
  const Successors& successors() const { return successors_; }
  /// The request that a row of the successors answers.
  const Request& request(std::size_t row) const { return requests_[done_ + row]; }

  /// Drops the rows and their states. Returns whether any states are left.
  bool drop_rows();

 private:
  std::vector<Request> requests_;
  std::vector<char> text_;
  std::vector<std::size_t> starts_;
  std::size_t done_ = 0;
  Successors successors_;
};

}  // namespace exacta::model
