// Internal. One long number for each seat, cut into strips of `lanes` digits of `digit_bits` bits.
//
//                 seat 0     seat 1     seat 2
//   strip 0:  ... d0 d1 d2 d3 d0 d1 d2 d3 d0 d1 d2 d3 ...
//   strip 1:  ... d4 d5 d6 d7 d4 d5 d6 d7 d4 d5 d6 d7 ...
//
// A strip is small enough to stay in the cache for many moves. Doubles may be negative.
#pragma once

#include <cstddef>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::josephus::detail {

/// A digit is a double or a std::uint64_t.
template <class Digit>
class BasicDigitTable {
 public:
  struct Shape {
    int lanes;
    int digit_bits;
    int strips;
    int seats;
    /// Spare seats before seat 0 of each strip.
    int margin;
  };

  /// The first seats hold `numbers`, and the rest hold 0.
  BasicDigitTable(Shape shape, const std::vector<Integer>& numbers);

  /// Seat 0 of a strip.
  Digit* strip(int index) { return strips_[index].first; }

  /// The number of every seat. None may be negative.
  std::vector<Integer> numbers() const;

 private:
  struct Strip {
    std::vector<Digit> memory;
    /// On the boundary of a cache line.
    Digit* first = nullptr;
  };

  void read_seat(std::size_t seat, Integer& number) const;

  Shape shape_;
  std::vector<Strip> strips_;
};

using DigitTable = BasicDigitTable<double>;

}  // namespace exacta::josephus::detail
