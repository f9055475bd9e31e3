// The next-state interface: all that the explorer knows of a game, whatever it is written in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "exacta/model/successors.hpp"

namespace exacta::model {

/// What is wanted of one state. The moves of a goal are never listed.
struct Wanted {
  bool goal = false;
  bool moves = false;
};

class Rules {
 public:
  Rules() = default;
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  virtual ~Rules() = default;

  /// Returns whether the state is a goal, and otherwise adds its moves, each as far as it is
  /// wanted.
  virtual bool expand(PackedState state, Wanted wanted, Successors& successors) = 0;

  /// The same rules for the thread of this number, or null if there are none. Helpers work side by
  /// side while these rules rest. Where a helper throws, these rules are asked instead.
  virtual std::unique_ptr<Rules> helper(std::size_t number) = 0;

  /// The work done so far, in steps of a few nanoseconds each.
  virtual std::uint64_t steps() const = 0;

  /// The state as a message shows it.
  virtual std::string describe(PackedState state) const = 0;
};

}  // namespace exacta::model
