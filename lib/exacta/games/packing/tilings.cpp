#include "exacta/games/packing/tilings.hpp"

#include <set>

#include "exacta/base/progress.hpp"
#include "exacta/games/packing/board/packer.hpp"

namespace exacta::packing {
namespace {

/// Whatever fits still fits when one of its squares shrinks.
bool all_shrinkings_fit(const Squares& squares, const std::set<Squares>& fitting) {
  for (int side = 2; side <= max_side; ++side) {
    if (squares[side] == 0) continue;
    Squares smaller = squares;
    --smaller[side];
    if (side > 2) ++smaller[side - 1];
    if (!fitting.contains(smaller)) return false;
  }
  return true;
}

}  // namespace

std::vector<Squares> tilings(int n) {
  require_board(n, max_side);
  const detail::Placements placements(n);
  detail::Packer packer(placements);
  Progress progress("Square Packing tilings", 0);
  // Sets without unit squares, by area. Each is a fitting set plus a square that is its smallest.
  std::vector<std::vector<Squares>> candidates(n * n + 1);
  candidates[0].emplace_back();
  std::set<Squares> fitting;
  std::set<Squares> result;
  for (int area = 0; area <= n * n; ++area) {
    for (Squares squares : candidates[area]) {
      if (!all_shrinkings_fit(squares, fitting)) continue;
      if (!packer.fits(detail::empty_board(n), squares)) continue;
      progress.advance();
      fitting.insert(squares);
      for (int side = 2; area + side * side <= n * n; ++side) {
        ++candidates[area + side * side].emplace_back(squares)[side];
        if (squares[side] > 0) break;
      }
      squares[1] = static_cast<std::uint8_t>(n * n - area);
      result.insert(squares);
    }
  }
  return {result.begin(), result.end()};
}

}  // namespace exacta::packing
