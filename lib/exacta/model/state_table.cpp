#include "exacta/model/state_table.hpp"

#include <utility>

#include "exacta/base/errors.hpp"

namespace exacta::model {

State StateTable::add(PackedState state, std::uint32_t hash, std::size_t slot) {
  if (text_.size() + state.size() > UINT32_MAX) {
    throw LimitError("the game's states would pass the limit of 4 GB");
  }
  const auto number = static_cast<State>(size());
  text_.insert(text_.end(), state.begin(), state.end());
  starts_.push_back(static_cast<std::uint32_t>(text_.size()));
  slots_[slot] = {number, hash};
  if (8 * size() > 5 * slots_.size()) grow();
  return number;
}

void StateTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.state == vacant) continue;
    std::size_t i = slot.hash & mask;
    while (slots_[i].state != vacant) i = (i + 1) & mask;
    slots_[i] = slot;
  }
}

}  // namespace exacta::model
