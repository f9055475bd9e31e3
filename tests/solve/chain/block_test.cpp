// Each way of solving a component on its own, whichever the dispatcher would have chosen.
#include <array>
#include <cmath>

#include "exacta/solve/chain/linear/dense.hpp"
#include "exacta/solve/chain/linear/floating/refinement.hpp"
#include "exacta/solve/chain/linear/modular/factors.hpp"
#include "exacta/solve/chain/linear/modular/lifting.hpp"
#include "exacta/solve/chain/linear/solve_block.hpp"
#include "solve/chain/samples.hpp"
#include "support/catch.hpp"

using namespace exacta;
using namespace exacta::solve;
using namespace exacta::solve::linear;

namespace {

/// A ring with random chords, so that every state leads to every other.
Chain ring(std::mt19937& random, State size, int bits) {
  Chain chain;
  for (State i = 0; i < size; ++i) {
    std::vector<RationalMove> moves{{(i + 1) % size, test::random_weight(random, bits)}};
    for (int k = 0; k < 3; ++k) {
      const auto to = static_cast<State>((i + 1 + random() % (size - 1)) % size);
      moves.push_back({to, test::random_weight(random, bits)});
    }
    chain.add_state(moves);
  }
  return chain;
}

/// The chain's equations, with a way out of weight 1 from each `spacing`-th state.
Block leaky(const Chain& chain, State spacing) {
  Block block{chain, {}, chain.rows()};
  for (State i = 0; i < chain.size(); ++i) {
    block.diagonal.emplace_back(chain.integer(chain.total(i)) + (i % spacing == 0 ? 1 : 0));
  }
  return block;
}

std::vector<Rational> dense_solution(const Block& block, const std::vector<Integer>& right) {
  test::Matrix a(block.size(), std::vector<Rational>(block.size()));
  for (State i = 0; i < block.size(); ++i) {
    a[i][i] = block.diagonal[i];
    for (const Edge edge : block.rows[i]) a[i][edge.to] = -block.chain.integer(edge.weight);
  }
  return test::dense_solve(a, {right.begin(), right.end()});
}

std::vector<Rational> fractions(const Solution& x) {
  std::vector<Rational> result;
  result.reserve(x.numerators.size());
  for (const Integer& numerator : x.numerators) result.push_back(ratio(numerator, x.denominator));
  return result;
}

Solution refined(const Block& block, const std::vector<Integer>& right) {
  Refinement refinement(block, right, false);
  while (true) {
    if (std::optional<Solution> x = refinement.step()) return *x;
    REQUIRE(refinement.failures() < 3);
  }
}

Solution lifted(const Block& block, const std::vector<Integer>& right, std::size_t primes = 1,
                decltype(&band_pattern) pattern = markowitz_pattern) {
  return solve_by_lifting(block, pattern(block, max_factor_budget).value(), right, primes);
}

constexpr std::array all_patterns{band_pattern, dissection_pattern, markowitz_pattern};

}  // namespace

TEST_CASE("refinement, lifting and the inverse each agree with FLINT's dense solver") {
  std::mt19937 random(4);
  for (int round = 0; round < 120; ++round) {
    CAPTURE(round);
    // Against weights of 100 bits the way out is so narrow that refinement must deflate.
    const Chain chain = ring(random, 2 + round % 37, std::array{1, 8, 30, 45, 100}[round % 5]);
    const Block block = leaky(chain, round % 2 == 0 ? 3 : 1000);
    std::vector<Integer> right = block.diagonal;
    for (std::size_t i = 0; i < right.size() && round % 4 != 0; ++i) {
      right[i] = test::random_weight(random, round % 3 * 200) * (i % 3 == 1 ? -1 : 1);
      if (round % 4 == 1 && i > 0) right[i] = 0;
    }
    const std::vector<Rational> expected = dense_solution(block, right);
    REQUIRE(fractions(refined(block, right)) == expected);
    REQUIRE(fractions(solve_dense(block, right)) == expected);
    for (const auto pattern : all_patterns) {
      REQUIRE(fractions(lifted(block, right, 1 + random() % 4, pattern)) == expected);
    }
  }
}

TEST_CASE("lifting copes with rows too long for one sum, and answers too long for its table") {
  std::mt19937 random(10);
  constexpr State size = 300;
  Chain chain;
  for (State i = 0; i < size; ++i) {
    std::vector<Move> moves;
    for (State j = 1; j < size; ++j) moves.push_back({(i + j) % size, 1 + random() % 3});
    chain.add_state(moves);
  }
  // Every row has a way out of weight 1, so a constant right side is its own solution.
  const std::vector<Integer> constant(size, -test::random_weight(random, 40));
  CHECK(fractions(lifted(leaky(chain, 1), constant, 2, band_pattern)) ==
        std::vector<Rational>(size, constant.front()));

  const Chain small = ring(random, 40, 3);
  const Block block = leaky(small, 5);
  std::vector<Integer> right(block.size());
  for (Integer& entry : right) entry = (random() % 5 - Integer(2)) * power(3, 22'000).get_num() + 1;
  REQUIRE(suits_dense(block, right));
  CHECK(fractions(lifted(block, right, 2)) == fractions(solve_dense(block, right)));
}

TEST_CASE("entries whose denominators the samples miss are still found") {
  // Each state pays into the next, and x[i] = 1 / (i + 1).
  constexpr State size = 90;
  Chain chain;
  for (State i = 0; i < size; ++i)
    chain.add_state(std::vector<Move>{{(i + 1) % size, (i + 1) % size + 1}});
  Block block{chain, {}, chain.rows()};
  std::vector<Rational> expected;
  for (State i = 0; i < size; ++i) {
    block.diagonal.emplace_back(200 * (i + 1));
    expected.push_back(ratio(1, i + 1));
  }
  const std::vector<Integer> right(size, 199);
  CHECK(fractions(lifted(block, right, 2)) == expected);
  CHECK(fractions(refined(block, right)) == expected);
}

TEST_CASE("dissection fills a grid far less than a band does, and each keeps to its budget") {
  const test::Grid grid = test::grid({60, 60}, test::plain_steps);
  const Block block = test::inner_block(grid.chain);
  const FillPattern band = band_pattern(block, max_factor_budget).value();
  const FillPattern dissected = dissection_pattern(block, max_factor_budget).value();
  CHECK(2 * dissected.entries() < band.entries());
  const auto entries = static_cast<double>(dissected.entries());
  for (const auto pattern : all_patterns) {
    CHECK(!pattern(block, {dissected.steps() / 4, max_factor_budget.entries}));
    CHECK(!pattern(block, {max_factor_budget.steps, entries / 2}));
  }
}

TEST_CASE("a solution that floating point hits exactly is found") {
  std::mt19937 random(5);
  const Chain chain = ring(random, 20, 2);
  const Block block = leaky(chain, 1);
  CHECK(fractions(refined(block, std::vector<Integer>(20, 1))) == std::vector<Rational>(20, 1));
}

TEST_CASE("substitution notices a wrong entry") {
  std::mt19937 random(6);
  const Chain chain = ring(random, 15, 4);
  const Block block = leaky(chain, 2);
  Solution x = lifted(block, block.diagonal);
  CHECK(is_solution(block, x, block.diagonal));
  x.numerators[7] += 1;
  CHECK(!is_solution(block, x, block.diagonal));
}

TEST_CASE("a prime that divides a pivot is passed over") {
  std::mt19937 random(7);
  const Chain chain = ring(random, 12, 3);
  Block block = leaky(chain, 1);
  const FillPattern pattern = markowitz_pattern(block, max_factor_budget).value();
  CHECK(Factors::of(block, pattern, lifting_prime(0)));
  for (std::size_t index = 0; index < 6; ++index) {
    for (Integer& entry : block.diagonal) entry *= static_cast<unsigned long>(lifting_prime(index));
  }
  CHECK(!Factors::of(block, pattern, lifting_prime(0)));
  const std::vector<Integer> right(12, 1);
  CHECK(fractions(lifted(block, right, 2)) == dense_solution(block, right));
}

TEST_CASE("two deep wells defeat refinement, and lifting takes over") {
  // Two halves of 50 states, in which every state leads to all, joined by one narrow way.
  constexpr State half = 50;
  std::mt19937 random(9);
  const Integer wide = Integer(1) << 80U;
  Chain chain;
  for (State i = 0; i < 2 * half; ++i) {
    std::vector<RationalMove> moves;
    for (State j = 0; j < half; ++j) {
      if (j != i % half) moves.push_back({i / half * half + j, wide * (1 + random() % 3)});
    }
    if (i % half == 0) moves.push_back({(i + half) % (2 * half), 1});
    chain.add_state(moves);
  }
  const Block block = leaky(chain, 1000);
  Refinement refinement(block, block.diagonal, false);
  while (refinement.failures() < 2) REQUIRE(!refinement.step());
  CHECK(fractions(solve_block(block, block.diagonal)) == dense_solution(block, block.diagonal));
}

TEST_CASE("BiCGSTAB solves a slowly mixing system that one cycle of GMRES does not") {
  const Operator second_difference = [](const Vector& x, Vector& image) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      image[i] = 2 * x[i] - (i > 0 ? x[i - 1] : 0) - (i + 1 < x.size() ? x[i + 1] : 0);
    }
  };
  const Vector b(199, 2);
  std::vector<Vector> basis;
  CHECK(gmres_cycle(second_difference, b, 1e-6, basis)[99] < 9000);
  CHECK(std::abs(bicgstab(second_difference, b, 1e-6, 1000)[99] - 10000) < 0.01);
}
