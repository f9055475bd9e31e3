// Internal. Whether squares that are all known in advance fit on a board together.
#pragma once

#include "exacta/games/packing/board/board.hpp"
#include "exacta/games/packing/board/bound_table.hpp"

namespace exacta::packing::detail {

class Packer {
 public:
  explicit Packer(const Placements& placements) : placements_(placements) {}

  /// Unit squares are ignored.
  bool fits(const Blocks& blocks, Squares squares);

 private:
  bool fits_from_first_corner(const Room& room, Squares squares);

  const Placements& placements_;
  BoundTable known_;
};

}  // namespace exacta::packing::detail
