// Polynomials c_1..c_m of least degree with c_1(x_j) f_1[j] + ... + c_m(x_j) f_m[j] = 0 for each of
// N equations, modulo a prime. A reduced basis of all solutions is updated one equation at a time
// (Beckermann and Labahn). That takes O(m N^2) steps for every degree at once, where elimination
// takes O(N^3) for each, and it shows which equations were only confirmed.
#pragma once

#include <vector>

#include "exacta/guess/modular.hpp"

namespace exacta::guess {

struct Equations {
  nmod_t mod;
  /// The x_j, all different.
  Words points{};
  /// The f_i.
  std::vector<Words> columns{};
};

struct Solution {
  /// The least degree of a solution; one more than was allowed if there is none.
  long degree = 0;
  /// The dimension of the solutions of that degree.
  long count = 0;
  /// How many of the first equations it took to fix them.
  long settled = 0;
  /// The coefficient of x^e in c_i is at e m + i, in the first row of the solutions' reduced
  /// echelon form. Only from `solve`.
  Words coefficients{};
};

/// Everything but the coefficients, in half the time.
Solution count_solutions(Equations equations, long most_degree);
Solution solve(Equations equations, long most_degree);

}  // namespace exacta::guess
