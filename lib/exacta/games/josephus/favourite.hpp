// The plain twin of Distribution::favourite.
#pragma once

#include <algorithm>
#include <vector>

#include "exacta/games/josephus/circle.hpp"

namespace exacta::josephus {

/// The likeliest seat, and the lowest of them in a tie, by playing every sequence of steps.
inline int favourite_by_rules(int n, const StepLaw& law) {
  const std::vector<Rational> chances = chances_by_rules(n, law);
  return static_cast<int>(std::ranges::max_element(chances) - chances.begin()) + 1;
}

}  // namespace exacta::josephus
