// Chains for the tests, and FLINT's dense solver to judge them by.
#pragma once

#include <functional>
#include <random>
#include <vector>

#include "exacta/solve/chain/chain.hpp"
#include "exacta/solve/chain/linear/block.hpp"

namespace exacta::test {

using Matrix = std::vector<std::vector<Rational>>;

/// The x with a x = b.
std::vector<Rational> dense_solve(const Matrix& a, const std::vector<Rational>& b);

/// The chance of each move, with a row of zeros for a final state.
Matrix chances_of(const solve::Chain& chain);

/// From 1 up to 2^bits.
Integer random_weight(std::mt19937& random, int bits);

/// Up to `most_moves` moves a state, none going back by more than `reach`. It may have traps.
solve::Chain random_chain(std::mt19937& random, int size, int most_moves, int reach, int bits);

/// A walk on 0..n that ends at both ends, with these weights for a step down and up.
solve::Chain walk(int n, unsigned down, unsigned up);

using Point = std::vector<int>;
/// The weight of a step by 1 or -1 along an axis.
using StepWeight = std::function<unsigned(const Point& from, std::size_t axis, int step)>;
inline unsigned plain_steps(const Point& /*from*/, std::size_t /*axis*/, int /*step*/) { return 1; }

struct Grid {
  solve::Chain chain;
  std::vector<Point> points;
};

/// A walk from the middle of a box, which ends where a coordinate is 0 or its side.
Grid grid(const Point& sides, const StepWeight& weight);

/// The equations of all states that are not final, none of which may have a move to itself.
solve::linear::Block inner_block(const solve::Chain& chain, bool transposed = false);

}  // namespace exacta::test
