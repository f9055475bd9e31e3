// Numbers packed states from 0, in the order in which they are first met. A state costs its own
// bytes and about 20 more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "exacta/solve/chain/chain.hpp"

namespace exacta::model {

using solve::State;

/// A state as its rules write it down. Two states are the same just when their bytes are.
using PackedState = std::string_view;

inline std::uint32_t hash_of(PackedState state) {
  std::uint64_t hash = state.size();
  const auto mix = [&hash](std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 29U;
  };
  std::uint64_t word = 0;
  for (; state.size() >= sizeof word; state.remove_prefix(sizeof word)) {
    std::memcpy(&word, state.data(), sizeof word);
    mix(word);
  }
  word = 0;
  for (const char byte : state) word = word << 8U | static_cast<unsigned char>(byte);
  mix(word << 8U);
  return static_cast<std::uint32_t>(hash * 0xBF58476D1CE4E5B9U >> 32U);
}

class StateTable {
 public:
  /// The state's number, which is size() if it is new. Throws LimitError past 4 GB of states.
  State number(PackedState state, std::uint32_t hash) {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t i = hash & mask;; i = (i + 1) & mask) {
      const Slot slot = slots_[i];
      if (slot.state == vacant) return add(state, hash, i);
      if (slot.hash == hash && (*this)[slot.state] == state) return slot.state;
    }
  }
  /// Starts to fetch the memory that `number` will need for this hash.
  void prefetch(std::uint32_t hash) const {
    __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
  }

  /// It is valid until the next state is added.
  PackedState operator[](State state) const {
    return {text_.data() + starts_[state], starts_[state + 1] - starts_[state]};
  }
  std::size_t size() const { return starts_.size() - 1; }
  std::size_t packed_bytes() const { return text_.size(); }
  /// All the memory that it holds.
  std::size_t bytes() const { return text_.size() + 4 * size() + sizeof(Slot) * slots_.size(); }

 private:
  static constexpr State vacant = ~State{0};
  struct Slot {
    State state = vacant;
    std::uint32_t hash = 0;
  };

  State add(PackedState state, std::uint32_t hash, std::size_t slot);
  void grow();

  /// The states, one after another.
  std::vector<char> text_;
  std::vector<std::uint32_t> starts_{0};
  /// A power of two of them. A state has the first free one from the one that its hash names.
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace exacta::model
