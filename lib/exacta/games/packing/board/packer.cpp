#include "exacta/games/packing/board/packer.hpp"

#include "exacta/base/context.hpp"

namespace exacta::packing::detail {
namespace {

/// The counts as digits of a mixed radix. They are within capacity, so it is below 2^30.
std::uint32_t code_of(const Squares& squares) {
  std::uint32_t code = 0;
  for (int side = 2; side <= max_side; ++side) {
    code = code * ((max_side / side) * (max_side / side) + 1) + squares[side];
  }
  return code;
}

}  // namespace

bool Packer::fits(const Blocks& blocks, Squares squares) {
  const int largest = largest_side(squares);
  if (largest < 2) return true;
  const Room room(blocks);
  if (largest > room.largest || area_from(squares, 2) > live_cells(blocks).count()) return false;
  for (int side = 2; side <= largest; ++side) {
    const int wanted = demand(squares, side);
    if (capacity(room.corners[side], side, wanted) < wanted) return false;
  }
  const std::uint32_t code = code_of(squares);
  const Bounds known = known_.find(blocks, code);
  if (known.lower > 0 || known.upper == 0) return known.upper == 0;
  throw_if_cancelled();
  const bool result = fits_from_first_corner(room, squares);
  known_.store(blocks, code, result ? Bounds{.upper = 0} : Bounds{.lower = 1});
  return result;
}

// A square that holds the first free block has it at its top left, or else none holds it.
bool Packer::fits_from_first_corner(const Room& room, Squares squares) {
  Blocks blocks = room.corners[2];
  const int corner = blocks.first();
  for (int side = room.largest; side >= 2; --side) {
    if (squares[side] == 0 || !room.corners[side].has(corner)) continue;
    --squares[side];
    if (fits(blocks.without(placements_.at(side, corner).covered[0]), squares)) return true;
    ++squares[side];
  }
  blocks.flip(corner);
  return fits(blocks, squares);
}

}  // namespace exacta::packing::detail
