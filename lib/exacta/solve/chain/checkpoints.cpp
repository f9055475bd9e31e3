#include "exacta/solve/chain/checkpoints.hpp"

#include <bit>

namespace exacta::solve {

void Checkpoints::Laws::add(const MovingLaw& law) {
  if (by_moves.try_emplace(law.moves(), law).second) bytes += law.bytes();
}

template <class Test>
void Checkpoints::Laws::drop_if(const Test& is_dropped) {
  std::erase_if(by_moves, [&](const auto& entry) {
    if (!is_dropped(entry.first)) return false;
    bytes -= entry.second.bytes();
    return true;
  });
}

void Checkpoints::offer(const MovingLaw& law, std::size_t goal) {
  const std::size_t near_room = room_ / 3;
  const std::size_t at = law.moves();
  if (at == 0 || law.bytes() > near_room) return;
  if (at % spacing_ == 0) {
    spaced_.add(law);
    while (spaced_.bytes > room_ - near_room) {
      spacing_ *= 2;
      spaced_.drop_if([this](std::size_t moves) { return moves % spacing_ != 0; });
    }
  } else if (std::has_single_bit(goal - at)) {
    near_.drop_if([&](std::size_t moves) { return moves > at || moves < at - at % spacing_; });
    if (near_.bytes + law.bytes() <= near_room) near_.add(law);
  }
}

const MovingLaw* Checkpoints::latest(std::size_t moves) const {
  const MovingLaw* best = nullptr;
  for (const Laws* laws : {&spaced_, &near_}) {
    auto later = laws->by_moves.upper_bound(moves);
    if (later == laws->by_moves.begin()) continue;
    const MovingLaw& law = (--later)->second;
    if (best == nullptr || law.moves() > best->moves()) best = &law;
  }
  return best;
}

}  // namespace exacta::solve
