// Algebraic multigrid by aggregation, with Notay's K-cycle. Gauss-Seidel removes the part of an
// error that changes from one state to the next, and a chain of groups of states removes the smooth
// rest. So a grid of any size needs about the same number of cycles.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "exacta/solve/chain/linear/floating/aggregation.hpp"

namespace exacta::solve::linear {

class Multigrid {
 public:
  /// Null where the coarser chains keep too many of the moves. The matrix must outlive the result.
  /// See `null_vectors` for the weights.
  static std::unique_ptr<Multigrid> of(const UnitMatrix& matrix, Vector column_weights);

  struct Result {
    Vector x;
    /// The norm of b - Ax over that of b.
    double residual_share;
    double work;
  };
  /// Stops at the target share, at the limit of floating point, or when it gains too slowly.
  Result solve(const Vector& b, double target_share);

 private:
  /// An approximate solution x, and Ax.
  struct Step {
    Vector x;
    Vector image;
  };
  /// A chain below the given one.
  struct Level {
    Aggregation chain;
    /// Whether it is cheap enough to get two cycles for each of the level above.
    bool cycles_twice;
    Vector b;
    std::array<Step, 2> steps;
  };

  Multigrid(const UnitMatrix& matrix, Vector column_weights);
  bool add_levels();
  void factorise_coarsest();
  void cycle(std::size_t depth, const Vector& b, Step& step);
  /// Leaves the solution for the level's b in its first step.
  void solve_level(std::size_t index);
  void solve_coarsest(Vector& x) const;
  void improve(Vector& x, Vector& r, double target);

  const UnitMatrix& matrix_;
  NullVectors vectors_;
  std::deque<Level> levels_;
  /// The dense LU factors of the last level, by rows.
  std::vector<Vector> coarsest_;
  std::vector<Step> directions_;
  double work_ = 0;
};

}  // namespace exacta::solve::linear
