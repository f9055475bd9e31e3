// Approximate solutions of Ax = b in floating point, where A is known only by its action.
// They guide the exact solver; no answer depends on how good they are.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace exacta::solve::linear {

using Vector = std::vector<double>;
/// Sets `image`, which has the size of x, to Ax.
using Operator = std::function<void(const Vector& x, Vector& image)>;

double dot(const Vector& x, const Vector& y);
double norm(const Vector& x);
/// y += factor * x.
void add_multiple(Vector& y, double factor, const Vector& x);

/// One cycle of GMRES, which stops early at a residual of norm `target`. It never makes the
/// residual worse. `basis` is room that later cycles use again.
Vector gmres_cycle(const Operator& apply, const Vector& b, double target,
                   std::vector<Vector>& basis);

/// The best iterate of BiCGSTAB. It may fail, but needs no restarts, which makes it far quicker
/// than GMRES on a chain that mixes slowly.
Vector bicgstab(const Operator& apply, const Vector& b, double target, std::size_t max_steps);

}  // namespace exacta::solve::linear
