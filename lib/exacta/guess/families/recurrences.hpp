// Fits p_0(n) a(n) + ... + p_r(n) a(n-r) = q(n) of one order, and of the least degree, to a window.
#pragma once

#include <optional>
#include <vector>

#include "exacta/guess/families/interpolation.hpp"
#include "exacta/guess/families/windows.hpp"
#include "exacta/guess/formula/formula.hpp"

namespace exacta::guess {

struct Ansatz {
  long order;
  /// Whether q may be other than zero.
  bool inhomogeneous;

  long columns() const { return order + (inhomogeneous ? 2 : 1); }
};

struct Fit {
  Ansatz ansatz;
  Window window;
  /// The n of each equation.
  std::vector<long> rows;
  Solution solution;

  /// The equations that held without being used.
  long spare() const { return solution.count == 0 ? 0 : std::ssize(rows) - solution.settled; }
};

/// Modulo one prime. What has no solution there has none in rationals, whatever the prime: a
/// solution in coprime integers would not vanish modulo it.
Fit fit_recurrence(const Residues& residues, const Window& window, Ansatz ansatz, long most_degree);

/// The fit's recurrence in rationals, normalised.
std::optional<Recurrence> exact_recurrence(const Fit& fit, const Terms& terms,
                                           const Residues& residues);
/// The same, however long it is beside the terms, if so many primes can recover it.
std::optional<Recurrence> exact_recurrence_within(const Fit& fit, const Terms& terms,
                                                  const Residues& residues, long most_primes);

/// The recurrence with the coefficient of n^e in p_i at e columns + i, and q last.
Recurrence unpacked(const std::vector<Rational>& coefficients, Ansatz ansatz);

}  // namespace exacta::guess
