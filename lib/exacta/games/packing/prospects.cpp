#include "exacta/games/packing/prospects.hpp"

#include <algorithm>

#include "exacta/games/packing/board/blocks.hpp"

namespace exacta::packing::detail {

const Prospect& Prospects::of(std::vector<Squares> lists) {
  const auto [place, is_new] = known_.try_emplace(std::move(lists));
  Prospect& prospect = place->second;
  if (!is_new) return prospect;
  prospect.id = static_cast<std::uint32_t>(known_.size());
  prospect.lists = &place->first;
  for (const Squares& list : place->first) {
    const int largest = largest_side(list);
    prospect.largest = std::max(prospect.largest, largest);
    for (int side = 1; side <= largest; ++side) {
      prospect.heavy[side] = std::max(prospect.heavy[side], area_from(list, side));
      prospect.demand[side] = std::max(prospect.demand[side], demand(list, side));
    }
  }
  prospect.area = prospect.heavy[1];
  return prospect;
}

const Prospect* Prospects::after(const Prospect& prospect, int side) {
  const Prospect*& next = prospect.next[side];
  if (next == nullptr) next = &of(after_naming(*prospect.lists, side, order_));
  return next->lists->empty() ? nullptr : next;
}

}  // namespace exacta::packing::detail
