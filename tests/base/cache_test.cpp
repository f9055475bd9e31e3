#include "exacta/base/cache.hpp"

#include <algorithm>
#include <list>
#include <random>

#include "support/catch.hpp"

namespace {

/// Few hashes, so that entries crowd and have to move when one goes.
struct FewHashes {
  std::size_t operator()(int key) const { return key % 5; }
};

}  // namespace

TEST_CASE("a cache keeps what a plain list in order of use would keep") {
  struct Kept {
    int key;
    int item;
    std::size_t bytes;
  };
  constexpr std::size_t budget = 300;
  exacta::Cache<int, int, FewHashes> cache(budget, 2);
  std::list<Kept> newest_first;
  const auto total = [&] {
    std::size_t sum = 0;
    for (const Kept& kept : newest_first) sum += kept.bytes;
    return sum;
  };
  std::mt19937 random(1);
  for (int step = 0; step < 5000; ++step) {
    const auto key = static_cast<int>(random() % 60);
    const std::size_t bytes = random() % 50 == 0 ? 1000 : random() % 20;
    const auto known = std::ranges::find(newest_first, key, &Kept::key);
    const bool is_known = known != newest_first.end();
    REQUIRE((cache.peek(key) != nullptr) == is_known);
    const auto action = random() % 6;
    if (action == 0 && is_known) {
      REQUIRE(*cache.find(key) == known->item);
      newest_first.splice(newest_first.begin(), newest_first, known);
    } else if (action == 1 && is_known) {
      REQUIRE(cache.take(key) == known->item);
      newest_first.erase(known);
      continue;
    } else if (action == 2 && is_known) {
      cache.resize(key, known->bytes = bytes);
    } else {
      if (is_known) newest_first.erase(known);
      newest_first.push_front({key, cache.put(key, step, bytes), bytes});
    }
    while (total() > budget && newest_first.size() > 2) newest_first.pop_back();
    REQUIRE(cache.bytes() == total());
    if (step % 1000 == 0) cache = exacta::Cache<int, int, FewHashes>(cache);
  }
}
