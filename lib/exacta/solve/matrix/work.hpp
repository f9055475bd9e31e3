// What solving a matrix game will cost, known before it is solved.
#pragma once

#include "exacta/solve/matrix/payoffs.hpp"

namespace exacta::solve {

struct MatrixWork {
  /// How long a number in the answer may be, by Hadamard's bound on the minors.
  double answer_bits;
  /// The bits that each method may go through: one pass over the entries at that length for
  /// `solve_by_support`, and one for each pivot for `solve_by_simplex`.
  double by_support;
  double by_simplex;
};

/// Throws InputError if the matrix is empty or its rows differ in length.
MatrixWork matrix_work(const PayoffRows& rows);

}  // namespace exacta::solve
