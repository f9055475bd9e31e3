// Internal. A board under its eight symmetries, and B's ways to place a square on it.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "exacta/games/packing/board/blocks.hpp"

namespace exacta::packing::detail {

/// A set of blocks, and then its seven turned and mirrored images.
using Images = std::array<Blocks, 8>;

/// The same for all boards that are images of each other.
inline Blocks canonical(const Images& board) {
  return *std::min_element(board.begin(), board.end());
}

struct Placement {
  int row = 0;
  int column = 0;
  /// The blocks that the square overlaps.
  Images covered{};
};

inline Images after(Images board, const Placement& placement) {
  for (std::size_t i = 0; i < board.size(); ++i) board[i] = board[i].without(placement.covered[i]);
  return board;
}

class Placements {
 public:
  explicit Placements(int n);

  Images empty() const { return images_of(empty_board(n_)); }
  Images images_of(const Blocks& blocks) const;

  /// The square whose top left cell is this bit.
  const Placement& at(int side, int corner) const { return squares_[side][corner]; }

  /// Calls visit(placement) for every way to place a square that fits. All cells outside the free
  /// blocks are alike, so a unit square on one is a single placement, off the board.
  template <class Visit>
  void for_each(int side, const Room& room, int free_cells, const Visit& visit) const {
    Blocks left = side > 1 ? room.corners[side] : live_cells(room.corners[2]);
    if (side == 1 && left.count() < free_cells) visit(outside_);
    while (left.any()) visit(at(side, left.take_first()));
  }

 private:
  int n_;
  Placement outside_{max_side, max_side, {}};
  std::array<std::vector<Placement>, max_side + 1> squares_;
};

}  // namespace exacta::packing::detail
