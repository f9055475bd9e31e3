#include "exacta/games/packing/board/board.hpp"

namespace exacta::packing::detail {
namespace {

struct Cell {
  int row;
  int column;
};

/// The top left cells of a square's eight images.
std::array<Cell, 8> corner_images(int n, int side, int row, int column) {
  const int r = n - side - row;
  const int c = n - side - column;
  return {
      {{row, column}, {row, c}, {r, column}, {r, c}, {column, row}, {c, row}, {column, r}, {c, r}}};
}

Placement make_placement(int n, int side, int row, int column) {
  Placement placement{row, column, {}};
  std::ranges::transform(corner_images(n, side, row, column), placement.covered.begin(),
                         [&](Cell c) {
                           return Blocks::rectangle(c.row - 1, c.column - 1, c.row + side - 1,
                                                    c.column + side - 1, n - 1);
                         });
  return placement;
}

}  // namespace

Placements::Placements(int n) : n_(n) {
  for (int side = 1; side <= n; ++side) {
    squares_[side].resize(std::size_t{row_bits} * (n - side + 1));
    for (int row = 0; row + side <= n; ++row) {
      for (int column = 0; column + side <= n; ++column) {
        squares_[side][row * row_bits + column] = make_placement(n, side, row, column);
      }
    }
  }
}

Images Placements::images_of(const Blocks& blocks) const {
  Images images{};
  for (Blocks left = blocks; left.any();) {
    const int bit = left.take_first();
    const std::array<Cell, 8> cells = corner_images(n_, 2, bit / row_bits, bit % row_bits);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      images[i].flip(cells[i].row * row_bits + cells[i].column);
    }
  }
  return images;
}

}  // namespace exacta::packing::detail
