#include "exacta/games/fingers/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "exacta/base/errors.hpp"

namespace exacta::fingers {

Hands::Hands(const std::vector<int>& fingers) {
  std::vector<int> sorted = fingers;
  std::sort(sorted.begin(), sorted.end());
  for (const int hand : sorted) add(hand, 1);
}

void Hands::add(int fingers, int count) {
  if (fingers == 0) return;
  auto group = std::partition_point(groups_.begin(), groups_.end(),
                                    [&](const Group& g) { return g.fingers < fingers; });
  if (group == groups_.end() || group->fingers != fingers) {
    group = groups_.insert(group, {fingers, 0});
  }
  group->count += count;
  if (group->count == 0) groups_.erase(group);
}

int Hands::live() const {
  int total = 0;
  for (const Group& group : groups_) total += group.count;
  return total;
}

std::vector<int> Hands::shown(int size) const {
  std::vector<int> fingers(std::max(0, size - live()));
  for (const Group& group : groups_) fingers.insert(fingers.end(), group.count, group.fingers);
  return fingers;
}

std::size_t PositionHash::operator()(const Position& position) const {
  std::uint64_t hash = position.mine.groups().size();
  for (const Hands* hands : {&position.mine, &position.theirs}) {
    for (const Hands::Group& group : hands->groups()) {
      hash ^= (static_cast<std::uint64_t>(group.fingers) << 32U) + group.count;
      hash *= 0x9e3779b97f4a7c15U;
      hash ^= hash >> 29U;
    }
  }
  return hash;
}

Position start(int m) {
  if (m < 1) throw InputError(fmt::format("m must be at least 1, not {}", m));
  Hands hands;
  hands.add(1, m);
  return {hands, hands};
}

void require_position(int n, const Position& position) {
  if (n < 2) throw InputError(fmt::format("n must be at least 2, not {}", n));
  for (const Hands* hands : {&position.mine, &position.theirs}) {
    for (const Hands::Group& group : hands->groups()) {
      if (group.fingers > 0 && group.fingers < n) continue;
      throw InputError(
          fmt::format("with n = {} a hand shows 0 to {} fingers, not {}", n, n - 1, group.fingers));
    }
  }
  if (position.theirs.live() == 0) {
    throw InputError("the opponent has no live hand, so the game ended before this turn");
  }
}

std::vector<Touch> touches(const Position& position) {
  std::vector<Touch> all;
  for (const Hands::Group& mine : position.mine.groups()) {
    for (const Hands::Group& theirs : position.theirs.groups()) {
      all.push_back({mine.fingers, theirs.fingers});
    }
  }
  return all;
}

void play(int n, Position& position, Touch touch) {
  position.theirs.add(touch.theirs, -1);
  position.theirs.add(static_cast<int>((std::int64_t{touch.mine} + touch.theirs) % n), 1);
  std::swap(position.mine, position.theirs);
}

bool is_forced(int n, const Position& position) {
  return n == 2 || (position.mine.live() <= 1 && position.theirs.live() <= 1);
}

double count_hands(int m, int n) {
  const double top = static_cast<double>(m) + n - 1;
  double count = 1;
  for (int i = 0; i < std::min(m, n - 1) && count < 1e100; ++i) count = count * (top - i) / (i + 1);
  return count;
}

}  // namespace exacta::fingers
