// The calls of definitions and lambdas that have not returned. Those of recursive functions are
// also chained by their hash, so that a call which is already waiting for itself is found at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "exacta/lang/eval/routine_states.hpp"

namespace exacta::lang {

class CallStack {
 public:
  struct Activation {
    Activation(RoutineState* called, const Value* given, const Node* place, std::size_t held,
               std::uint32_t key)
        : state(called), arguments(given), site(place), held_bytes(held), hash(key) {}

    RoutineState* state;
    const Value* arguments;
    const Node* site;
    /// The memory that the arguments of this and all outer calls hold.
    std::size_t held_bytes;
    /// Of the routine and its arguments. 0 for a call that is not chained.
    std::uint32_t hash;
    /// The depth of the next call in its chain, or 0.
    std::uint32_t next = 0;

    const Routine& routine() const { return *state->routine; }
    std::span<const Value> values() const { return {arguments, routine().parameters.size()}; }
  };

  std::size_t depth() const { return calls_.size(); }
  /// The outermost call has depth 1.
  const Activation& at(std::size_t depth) const { return calls_[depth - 1]; }
  std::size_t held_bytes() const { return calls_.empty() ? 0 : calls_.back().held_bytes; }
  /// Whether a recursive function is running.
  bool in_recursion() const { return chained_ > 0; }

  /// The depth of a chained call with the same routine and arguments, or 0.
  std::size_t find(const Activation& call) const {
    if (chained_ == 0) return 0;
    std::size_t depth = heads_[call.hash & (heads_.size() - 1)];
    for (; depth != 0; depth = at(depth).next) {
      const Activation& other = at(depth);
      if (other.hash == call.hash && other.state == call.state &&
          std::ranges::equal(other.values(), call.values())) {
        break;
      }
    }
    return depth;
  }

  void push(const Activation& call) {
    if (call.hash != 0 && ++chained_ > heads_.size() / 2) grow();
    // Copied whole, a struct that was just written field by field would stall the processor.
    calls_.emplace_back(call.state, call.arguments, call.site, call.held_bytes, call.hash);
    ++call.state->active;
    if (call.hash != 0) chain(calls_.size());
  }

  void pop() {
    const Activation& call = calls_.back();
    --call.state->active;
    if (call.hash != 0) {
      head(call.hash) = call.next;
      --chained_;
    }
    calls_.pop_back();
  }

 private:
  std::uint32_t& head(std::uint32_t hash) { return heads_[hash & (heads_.size() - 1)]; }

  void chain(std::size_t depth) {
    Activation& call = calls_[depth - 1];
    call.next = std::exchange(head(call.hash), static_cast<std::uint32_t>(depth));
  }

  void grow() {
    heads_.assign(std::max<std::size_t>(256, 4 * heads_.size()), 0);
    for (std::size_t depth = 1; depth <= calls_.size(); ++depth) {
      if (at(depth).hash != 0) chain(depth);
    }
  }

  std::vector<Activation> calls_;
  /// The depth of the innermost call of each chain, or 0. Its size is a power of two.
  std::vector<std::uint32_t> heads_;
  std::size_t chained_ = 0;
};

}  // namespace exacta::lang
