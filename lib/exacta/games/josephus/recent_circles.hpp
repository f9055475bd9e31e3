// The circles that were used last, one for each law, so that a table over n goes on from its last
// row.
#pragma once

#include <cstddef>

#include "exacta/base/cache.hpp"
#include "exacta/games/josephus/distribution.hpp"

namespace exacta::josephus {

class RecentCircles {
 public:
  /// It lasts until the next call. Throws as Distribution::resize does.
  const Distribution& of(int n, StepLaw law);

 private:
  struct LawHash {
    std::size_t operator()(const StepLaw& law) const;
  };

  static constexpr std::size_t budget_bytes = 200'000'000;
  Cache<StepLaw, Distribution, LawHash> circles_{budget_bytes};
};

}  // namespace exacta::josephus
