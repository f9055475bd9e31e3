#include "exacta/games/packing/board/blocks.hpp"

#include <algorithm>

namespace exacta::packing::detail {
namespace {

/// For a square at each corner, the corners of all squares of its side that share its bottom right
/// cell, and of all that share its top left cell.
struct Sharing {
  std::array<Blocks, grid_bits> last_cell{};
  std::array<Blocks, grid_bits> first_cell{};
};

const std::array<Sharing, max_side + 1>& sharing() {
  static const auto table = [] {
    std::array<Sharing, max_side + 1> result{};
    for (int side = 2; side <= max_side; ++side) {
      for (int bit = 0; bit < grid_bits; ++bit) {
        const int row = bit / row_bits;
        const int column = bit % row_bits;
        result[side].last_cell[bit] =
            Blocks::rectangle(row, column, row + side - 1, column + side - 1);
        result[side].first_cell[bit] =
            Blocks::rectangle(row - side + 1, column - side + 1, row, column);
      }
    }
    return result;
  }();
  return table;
}

}  // namespace

Blocks Blocks::rectangle(int top, int left, int bottom, int right, int size) {
  std::uint64_t row = 0;
  for (int c = std::max(left, 0); c <= right && c < size; ++c) row |= std::uint64_t{1} << c;
  Blocks result;
  for (int r = std::max(top, 0); r <= bottom && r < size; ++r) {
    result.words[r / 4] |= row << (r % 4 * row_bits);
  }
  return result;
}

int Blocks::count() const {
  int sum = 0;
  for (const std::uint64_t word : words) sum += word == 0 ? 0 : std::popcount(word);
  return sum;
}

Blocks live_cells(Blocks blocks) {
  std::uint64_t above = 0;
  for (std::uint64_t& word : blocks.words) {
    const std::uint64_t wide = word | word << 1U;
    word = wide | wide << row_bits | above >> (64 - row_bits);
    above = wide;
  }
  return blocks;
}

std::uint16_t columns_of(const Blocks& blocks) {
  std::uint64_t rows = 0;
  for (const std::uint64_t word : blocks.words) rows |= word;
  rows |= rows >> (2 * row_bits);
  return static_cast<std::uint16_t>(rows | rows >> row_bits);
}

// Marks cells until every square holds one. Disjoint squares hold different marks.
int capacity(const Blocks& corners, int side, int enough) {
  const Sharing& shared = sharing()[side];
  int marks = 0;
  for (Blocks down = corners, up = corners; down.any() && up.any() && marks < enough; ++marks) {
    down = down.without(shared.last_cell[down.first()]);
    up = up.without(shared.first_cell[up.last()]);
  }
  return marks;
}

int demand(const Squares& squares, int side) {
  int count = 0;
  for (int k = side; k <= max_side; ++k) count += squares[k] * (k / side) * (k / side);
  return count;
}

}  // namespace exacta::packing::detail
