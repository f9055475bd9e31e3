// A coarser chain, whose states are groups of about four states that strong moves join.
#pragma once

#include <vector>

#include "exacta/solve/chain/linear/floating/unit_matrix.hpp"

namespace exacta::solve::linear {

/// Positive vectors that a matrix A nearly annihilates: left A and A right are small.
struct NullVectors {
  Vector left;
  Vector right;
};

/// For a chain's matrix the right vector is constant, and the left is how often play visits each
/// state. For a transposed one the left is given, as `column_weights`. The one that is not known
/// need only be right among neighbours, so a few moves of the chain estimate it.
NullVectors null_vectors(const UnitMatrix& matrix, Vector column_weights);

struct Aggregation {
  /// The group of each state.
  std::vector<State> groups;
  /// The sums of left[i] A[i][j] right[j] over two groups, each row divided by its diagonal.
  UnitMatrix matrix;
  /// The left one is that diagonal, and the right one is constant.
  NullVectors vectors;
};

/// Pairs each state with its strongest free neighbour, and then pairs the pairs.
Aggregation aggregate(const UnitMatrix& matrix, const NullVectors& vectors);

}  // namespace exacta::solve::linear
