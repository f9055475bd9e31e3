#include "exacta/games/josephus/recent_circles.hpp"

#include <utility>

namespace exacta::josephus {

std::size_t RecentCircles::LawHash::operator()(const StepLaw& law) const {
  std::size_t hash = 0;
  for (const Step& step : law.steps()) {
    hash = (hash * 1'000'003 + step.length.get_ui()) * 1'000'003 + step.weight.get_ui();
  }
  return hash;
}

const Distribution& RecentCircles::of(int n, StepLaw law) {
  // It is out of the cache while it grows, so a cancelled resize leaves nothing half done.
  std::optional<Distribution> circle = circles_.take(law);
  if (!circle) circle.emplace(law);
  circle->resize(n);
  // Both the key and the circle hold the law.
  std::size_t bytes = static_cast<std::size_t>(circle->bytes()) + sizeof(Distribution);
  for (const Step& step : law.steps()) {
    bytes += 4 * sizeof(Step) + (bit_length(step.length) + bit_length(step.weight)) / 4;
  }
  return circles_.put(std::move(law), *std::move(circle), bytes);
}

}  // namespace exacta::josephus
