#include "exacta/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <string>
#include <vector>

#include "exacta/base/errors.hpp"
#include "support/catch.hpp"

using namespace exacta;

TEST_CASE("nested loops visit each index once, on no more threads than asked for") {
  set_jobs(3);
  std::vector<int> visits(400);
  std::atomic<int> busy = 0;
  std::atomic<bool> too_many = false;
  parallel_for(20, [&](std::size_t i) {
    parallel_for(20, [&](std::size_t j) {
      if (++busy > 3) too_many = true;
      ++visits[20 * i + j];
      --busy;
    });
  });
  CHECK(std::ranges::count(visits, 1) == 400);
  CHECK_FALSE(too_many);
  set_jobs(0);
}

TEST_CASE("the error of the lowest index is the one thrown") {
  const auto fail_from_five = [](std::size_t i) {
    if (i >= 5) throw InputError(std::to_string(i));
  };
  CHECK_THROWS_WITH(parallel_for(100, fail_from_five), "5");
}
