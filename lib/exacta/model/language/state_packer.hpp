// Writes values of the language as packed states, and reads them back.
//
// A byte below 240 is the whole number that is 16 less. Any other byte is a tag:
//   integer      a number
//   fraction     the numerator and the denominator, as numbers
//   big          for the numerator and the denominator: the signed count of limbs, then the limbs
//   text, list   the length as a number, then the bytes or the items
//   held         a number: the place of the value in the packer's own table
// A number takes seven bits a byte, lowest first, with its sign as the lowest bit of all.
// So [3, 0, 12] takes five bytes. A state is held, and not written out, if it is long or holds a
// real or a function. Long states can then share their parts, as they do in the language.
#pragma once

#include <array>
#include <cstddef>
#include <mutex>

#include "exacta/lang/value.hpp"
#include "exacta/model/state_table.hpp"
#include "exacta/solve/chain/state_index.hpp"

namespace exacta::model {

/// Threads may share one.
class StatePacker {
 public:
  /// The most that `bytes()` may be for a value that is written out: a list of about 250 numbers.
  static constexpr std::size_t longest_packed = 4096;
  /// No value takes more bytes when packed than `bytes()` and its own 16.
  using Buffer = std::array<char, longest_packed + sizeof(lang::Value)>;

  struct Packed {
    PackedState state;
    std::size_t held_bytes;
  };
  /// The state lies in the buffer.
  Packed pack(const lang::Value& value, Buffer& buffer);
  /// The value has no traces.
  lang::Value unpack(PackedState state) const;

 private:
  mutable std::mutex mutex_;
  solve::StateIndex<lang::Value, lang::ValueHash> held_;
};

}  // namespace exacta::model
