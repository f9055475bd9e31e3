#include "exacta/games/packing/game.hpp"

#include <fmt/format.h>

#include "exacta/base/errors.hpp"

namespace exacta::packing {

int largest_side(const Squares& squares) {
  int side = max_side;
  while (side > 0 && squares[side] == 0) --side;
  return side;
}

int area_from(const Squares& squares, int side) {
  int area = 0;
  for (int k = side; k <= max_side; ++k) area += squares[k] * k * k;
  return area;
}

std::vector<Squares> after_naming(const std::vector<Squares>& lists, int side, Order order) {
  std::vector<Squares> result;
  for (Squares list : lists) {
    if (list[side] == 0 || (order == Order::decreasing && largest_side(list) != side)) continue;
    --list[side];
    result.push_back(list);
  }
  return result;
}

void require_board(int n, int limit) {
  if (n < 1) throw InputError("n must be at least 1");
  if (n > limit) throw LimitError(fmt::format("n is past the limit of {}", limit));
}

void require_lists(int n, const std::vector<Squares>& lists) {
  for (const Squares& list : lists) {
    if (area_from(list, 1) != n * n) throw InputError("each list must have the board's area");
  }
}

}  // namespace exacta::packing
