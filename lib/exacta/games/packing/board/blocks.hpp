// Internal. A board as the set of its free 2 by 2 blocks, which decide where every larger square
// fits. A block or a square is a bit at its top left cell. The last column is always clear.
//
//   word 0:   0  1  2 ... 15
//            16 17 18 ... 31
//            32 33 34 ... 47
//            48 49 50 ... 63
//   word 1:  64 65 66 ...
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "exacta/games/packing/game.hpp"

namespace exacta::packing::detail {

inline constexpr int row_bits = 16;
inline constexpr int grid_bits = row_bits * row_bits;
static_assert(max_side < row_bits);

struct Blocks {
  std::array<std::uint64_t, 4> words{};

  /// Rows top..bottom and columns left..right, cut to a grid of `size` by `size`.
  static Blocks rectangle(int top, int left, int bottom, int right, int size = max_side);

  bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
  bool has(int bit) const { return (words[bit / 64] >> (bit % 64) & 1U) != 0; }
  void flip(int bit) { words[bit / 64] ^= std::uint64_t{1} << (bit % 64); }
  int count() const;

  /// The set must not be empty.
  int first() const {
    int i = 0;
    while (words[i] == 0) ++i;
    return 64 * i + std::countr_zero(words[i]);
  }
  int take_first() {
    const int bit = first();
    flip(bit);
    return bit;
  }
  int last() const {
    int i = 3;
    while (words[i] == 0) --i;
    return 64 * i + 63 - std::countl_zero(words[i]);
  }

  Blocks without(const Blocks& other) const {
    Blocks result = *this;
    for (int i = 0; i < 4; ++i) result.words[i] &= ~other.words[i];
    return result;
  }

  friend bool operator==(const Blocks&, const Blocks&) = default;
  friend bool operator<(const Blocks& a, const Blocks& b) {
    int i = 0;
    while (i < 3 && a.words[i] == b.words[i]) ++i;
    return a.words[i] < b.words[i];
  }
};

inline Blocks empty_board(int n) { return Blocks::rectangle(0, 0, n, n, n - 1); }

/// From the top left cells at which one side fits, those at which the next larger side fits.
inline Blocks next_corners(Blocks corners) {
  std::uint64_t below = 0;
  for (int i = 3; i >= 0; --i) {
    const std::uint64_t wide = corners.words[i] & corners.words[i] >> 1U;
    corners.words[i] = wide & (wide >> row_bits | below << (64 - row_bits));
    below = wide;
  }
  return corners;
}

/// Where squares fit on a board that has a free cell.
struct Room {
  explicit Room(Blocks blocks) {
    for (; blocks.any(); blocks = next_corners(blocks)) corners[++largest] = blocks;
  }

  int largest = 1;
  /// For each side from 2 on, the top left cells at which it fits.
  std::array<Blocks, max_side + 1> corners{};
};

/// The cells that lie in a free block.
Blocks live_cells(Blocks blocks);

/// The columns that hold a bit, as one row.
std::uint16_t columns_of(const Blocks& blocks);

/// At least the number of disjoint squares of this side at these corners, or else `enough`.
int capacity(const Blocks& corners, int side, int enough);

/// How many disjoint squares of this side can be cut from these squares.
int demand(const Squares& squares, int side);

}  // namespace exacta::packing::detail
