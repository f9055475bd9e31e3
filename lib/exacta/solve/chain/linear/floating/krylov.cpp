#include "exacta/solve/chain/linear/floating/krylov.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <random>

namespace exacta::solve::linear {
namespace {

constexpr std::size_t cycle_length = 32;

/// The small least-squares problem of GMRES, kept triangular by Givens rotations.
class Hessenberg {
 public:
  explicit Hessenberg(double start) : right_{start} {}

  std::size_t size() const { return columns_.size(); }
  double residual() const { return std::abs(right_.back()); }

  /// False, and no change, if the column adds nothing.
  bool add(Vector column) {
    const std::size_t k = size();
    for (std::size_t i = 0; i < k; ++i) rotate(rotations_[i], column[i], column[i + 1]);
    const double length = std::hypot(column[k], column[k + 1]);
    if (!std::isnormal(length)) return false;
    rotations_.push_back({column[k] / length, column[k + 1] / length});
    column[k] = length;
    columns_.push_back(std::move(column));
    right_.push_back(0);
    rotate(rotations_[k], right_[k], right_[k + 1]);
    return true;
  }

  Vector coefficients() const {
    Vector y = right_;
    y.pop_back();
    for (std::size_t k = size(); k-- > 0;) {
      y[k] /= columns_[k][k];
      for (std::size_t i = 0; i < k; ++i) y[i] -= columns_[k][i] * y[k];
    }
    return y;
  }

 private:
  struct Rotation {
    double cosine;
    double sine;
  };
  static void rotate(Rotation by, double& x, double& y) {
    const double turned = by.cosine * x + by.sine * y;
    y = by.cosine * y - by.sine * x;
    x = turned;
  }

  std::vector<Vector> columns_;
  std::vector<Rotation> rotations_;
  Vector right_;
};

void scale_by(Vector& x, double factor) {
  for (double& entry : x) entry *= factor;
}

}  // namespace

double dot(const Vector& x, const Vector& y) {
  // Separate sums let the compiler use vector instructions without reordering any addition.
  std::array<double, 8> sums{};
  std::size_t i = 0;
  for (; i + sums.size() <= x.size(); i += sums.size()) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += x[i + lane] * y[i + lane];
  }
  double sum = std::accumulate(sums.begin(), sums.end(), 0.0);
  for (; i < x.size(); ++i) sum += x[i] * y[i];
  return sum;
}

double norm(const Vector& x) { return std::sqrt(dot(x, x)); }

void add_multiple(Vector& y, double factor, const Vector& x) {
  for (std::size_t i = 0; i < y.size(); ++i) y[i] += factor * x[i];
}

Vector gmres_cycle(const Operator& apply, const Vector& b, double target,
                   std::vector<Vector>& basis) {
  basis.resize(cycle_length + 1);
  basis.front() = b;
  double length = norm(b);
  Hessenberg problem(length);
  for (std::size_t k = 0; k < cycle_length && problem.residual() > target; ++k) {
    scale_by(basis[k], 1 / length);
    Vector& next = basis[k + 1];
    next.resize(b.size());
    apply(basis[k], next);
    Vector column(k + 2);
    for (std::size_t i = 0; i <= k; ++i) {
      column[i] = dot(next, basis[i]);
      add_multiple(next, -column[i], basis[i]);
    }
    length = column.back() = norm(next);
    if (!problem.add(std::move(column))) break;
  }
  Vector x(b.size());
  const Vector coefficients = problem.coefficients();
  for (std::size_t k = 0; k < coefficients.size(); ++k) add_multiple(x, coefficients[k], basis[k]);
  return x;
}

Vector bicgstab(const Operator& apply, const Vector& b, double target, std::size_t max_steps) {
  const std::size_t n = b.size();
  // A random shadow residual avoids the breakdowns that a sparse or symmetric b invites.
  std::minstd_rand random(1);
  Vector shadow(n);
  for (double& entry : shadow) entry = static_cast<double>(random() % 2001) - 1000;
  Vector x(n);
  Vector best(n);
  Vector r = b;
  Vector p = b;
  Vector v(n);
  Vector t(n);
  double least = norm(b);
  double rho = dot(shadow, r);
  for (std::size_t step = 0; step < max_steps && least > target; ++step) {
    apply(p, v);
    const double alpha = rho / dot(shadow, v);
    add_multiple(r, -alpha, v);
    apply(r, t);
    const double omega = dot(t, r) / dot(t, t);
    if (!std::isnormal(alpha) || !std::isnormal(omega)) break;
    for (std::size_t i = 0; i < n; ++i) {
      x[i] += alpha * p[i] + omega * r[i];
      r[i] -= omega * t[i];
    }
    if (const double size = norm(r); size < least / 2 || size <= target) {
      least = size;
      best = x;
    }
    const double next_rho = dot(shadow, r);
    const double beta = next_rho / rho * alpha / omega;
    rho = next_rho;
    for (std::size_t i = 0; i < n; ++i) p[i] = r[i] + beta * (p[i] - omega * v[i]);
  }
  return best;
}

}  // namespace exacta::solve::linear
