// Multigrid beside Gauss-Seidel, on walks that mix slowly.
#include <array>

#include "exacta/solve/chain/absorption.hpp"
#include "exacta/solve/chain/linear/floating/refinement.hpp"
#include "solve/chain/samples.hpp"
#include "support/catch.hpp"

using namespace exacta;
using namespace exacta::solve;
using namespace exacta::solve::linear;

namespace {

struct RefinedRun {
  double work;
  bool kept_multigrid;
};

/// Solves for a right side whose solution was drawn at random beforehand.
RefinedRun refine_to_drawn_solution(const Block& block, bool multigrid) {
  std::mt19937 random(11);
  std::vector<std::int64_t> drawn(block.size());
  for (std::int64_t& entry : drawn) entry = static_cast<std::int64_t>(random());
  std::vector<Integer> right(block.size());
  for (std::size_t i = 0; i < block.size(); ++i) row_product(block, i, drawn, right[i]);
  Refinement refinement(block, right, multigrid);
  std::optional<Solution> x;
  while (!x) {
    REQUIRE(refinement.failures() < 3);
    x = refinement.step();
  }
  CHECK(x->denominator == 1);
  CHECK(std::ranges::equal(x->numerators, drawn, [](const Integer& a, long b) { return a == b; }));
  return {refinement.work(), refinement.has_multigrid()};
}

}  // namespace

TEST_CASE("multigrid and Gauss-Seidel find the same solutions on many kinds of grid") {
  std::mt19937 random(12);
  const std::array<test::StepWeight, 5> weights{
      test::plain_steps,
      [](const test::Point&, std::size_t, int step) { return step > 0 ? 3U : 2U; },
      [](const test::Point&, std::size_t axis, int) { return axis == 0 ? 100U : 1U; },
      [](const test::Point& at, std::size_t, int) { return at[0] % 2 == 0 ? 1000U : 1U; },
      [&](const test::Point&, std::size_t, int) {
        return 3 + static_cast<unsigned>(random() % 5);
      }};
  for (const test::Point& sides : {test::Point{70, 50}, {16, 14, 15}, {300, 9}}) {
    for (std::size_t kind = 0; kind < weights.size(); ++kind) {
      const test::Grid grid = test::grid(sides, weights[kind]);
      for (const bool transposed : {false, true}) {
        CAPTURE(sides, kind, transposed);
        const Block block = test::inner_block(grid.chain, transposed);
        CHECK(refine_to_drawn_solution(block, true).kept_multigrid);
        CHECK(!refine_to_drawn_solution(block, false).kept_multigrid);
      }
    }
  }
}

TEST_CASE("the work of multigrid is in proportion to the states") {
  const auto work_a_state = [](int side, bool multigrid) {
    const test::Grid grid = test::grid({side, side}, test::plain_steps);
    return refine_to_drawn_solution(test::inner_block(grid.chain), multigrid).work / side / side;
  };
  const double large = work_a_state(160, true);
  CHECK(large < 1.5 * work_a_state(40, true));
  CHECK(large < work_a_state(160, false) / 2);
}

TEST_CASE("deflation takes over from multigrid where play is very long") {
  const test::Grid well =
      test::grid({40, 40}, [](const test::Point& at, std::size_t axis, int step) {
        return (at[axis] < 20) == (step > 0) ? 30U : 1U;
      });
  const Block block = test::inner_block(well.chain);
  Refinement refinement(block, block.diagonal, true);
  REQUIRE(refinement.has_multigrid());
  while (refinement.bits_gained() < 100) {
    refinement.step();
    REQUIRE(refinement.failures() < 2);
  }
  CHECK(!refinement.has_multigrid());
}

TEST_CASE("a martingale keeps its value on a grid too large to factorise first") {
  const test::Grid grid = test::grid({190, 170}, [](const test::Point& at, std::size_t axis, int) {
    return 1 + static_cast<unsigned>(at[0] * 7 + at[1] * at[1] + axis) % 4;
  });
  CHECK(is_spread_out(test::inner_block(grid.chain)));
  std::vector<Rational> products;
  products.reserve(grid.points.size());
  for (const test::Point& at : grid.points) products.push_back(ratio(at[0] * at[1], 7));
  const StateValues found = mean_payoffs(grid.chain, products);
  for (State state = 0; state < found.size(); ++state) REQUIRE(found[state] == products[state]);
}
