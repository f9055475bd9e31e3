#include "exacta/solve/chain/linear/floating/multigrid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "exacta/base/context.hpp"

namespace exacta::solve::linear {
namespace {

constexpr std::size_t max_coarsest_states = 48;
/// The outer iteration starts afresh after this many cycles.
constexpr std::size_t cycles_a_round = 6;
/// It gives up after this many rounds in a row that each gain less than a factor of 2.
constexpr int max_slow_rounds = 2;

/// About the steps of one sweep.
double sweep_cost(const UnitMatrix& matrix) {
  return static_cast<double>(matrix.entries() + 4 * matrix.size());
}

}  // namespace

std::unique_ptr<Multigrid> Multigrid::of(const UnitMatrix& matrix, Vector column_weights) {
  std::unique_ptr<Multigrid> multigrid(new Multigrid(matrix, std::move(column_weights)));
  if (!multigrid->add_levels()) return nullptr;
  multigrid->factorise_coarsest();
  return multigrid;
}

Multigrid::Multigrid(const UnitMatrix& matrix, Vector column_weights)
    : matrix_(matrix), vectors_(null_vectors(matrix, std::move(column_weights))) {}

bool Multigrid::add_levels() {
  const UnitMatrix* finer = &matrix_;
  const NullVectors* vectors = &vectors_;
  // What one visit to a level may cost. It falls fast enough to bound the cost of a whole cycle.
  double allowance = sweep_cost(matrix_);
  do {
    Aggregation coarser = aggregate(*finer, *vectors);
    const double cost = sweep_cost(coarser.matrix);
    if (cost > 0.7 * sweep_cost(*finer)) return false;
    allowance *= 0.9;
    const bool cycles_twice = 2 * cost <= allowance;
    if (cycles_twice) allowance /= 2;
    levels_.push_back({std::move(coarser), cycles_twice, {}, {}});
    finer = &levels_.back().chain.matrix;
    vectors = &levels_.back().chain.vectors;
  } while (finer->size() > max_coarsest_states);
  return true;
}

// The matrix is an M-matrix, so no pivot need be sought.
void Multigrid::factorise_coarsest() {
  const UnitMatrix& matrix = levels_.back().chain.matrix;
  coarsest_.assign(matrix.size(), Vector(matrix.size()));
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    Vector& row = coarsest_[i];
    row[i] = 1;
    matrix.for_row(i, [&](State j, double value) { row[j] = -value; });
    for (std::size_t k = 0; k < i; ++k) {
      row[k] /= coarsest_[k][k];
      for (std::size_t j = k + 1; j < row.size(); ++j) row[j] -= row[k] * coarsest_[k][j];
    }
  }
}

void Multigrid::solve_coarsest(Vector& x) const {
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) x[i] -= coarsest_[i][j] * x[j];
  }
  for (std::size_t i = x.size(); i-- > 0;) {
    for (std::size_t j = i + 1; j < x.size(); ++j) x[i] -= coarsest_[i][j] * x[j];
    x[i] /= coarsest_[i][i];
  }
}

// A forward sweep, a correction from the level below, and a backward sweep.
void Multigrid::cycle(std::size_t depth, const Vector& b, Step& step) {
  throw_if_cancelled();
  const UnitMatrix& matrix = depth == 0 ? matrix_ : levels_[depth - 1].chain.matrix;
  const auto& [left, right] = depth == 0 ? vectors_ : levels_[depth - 1].chain.vectors;
  Level& below = levels_[depth];
  const std::vector<State>& groups = below.chain.groups;
  const std::size_t size = b.size();
  auto& [x, image] = step;
  x.resize(size);
  image.resize(size);
  for (std::size_t i = 0; i < size; ++i) x[i] = b[i] + matrix.lower.row_times(i, x);
  // As (I - L) x = b, the residual is U x.
  below.b.assign(below.chain.matrix.size(), 0);
  for (std::size_t i = 0; i < size; ++i)
    below.b[groups[i]] += left[i] * matrix.upper.row_times(i, x);
  for (std::size_t k = 0; k < below.b.size(); ++k) below.b[k] /= below.chain.vectors.left[k];
  solve_level(depth);
  const Vector& correction = below.steps[0].x;
  for (std::size_t i = 0; i < size; ++i) x[i] += right[i] * correction[groups[i]];
  // The sweep leaves (I - U) x in `image`, from which Ax takes only L.
  for (std::size_t i = size; i-- > 0;) {
    image[i] = b[i] + matrix.lower.row_times(i, x);
    x[i] = image[i] + matrix.upper.row_times(i, x);
  }
  for (std::size_t i = 0; i < size; ++i) image[i] -= matrix.lower.row_times(i, x);
  work_ += 3 * sweep_cost(matrix);
}

// Groups make a correction too small, by a factor that would compound from level to level. So the
// results of one or two cycles are combined, such that the residual is orthogonal to them.
void Multigrid::solve_level(std::size_t index) {
  Level& level = levels_[index];
  auto& [first, second] = level.steps;
  Vector& b = level.b;
  if (index + 1 == levels_.size()) {
    first.x = b;
    solve_coarsest(first.x);
    return;
  }
  const Vector& weights = level.chain.vectors.left;
  cycle(index + 1, b, first);
  double energy = 0;
  double projection = 0;
  for (std::size_t i = 0; i < b.size(); ++i) {
    energy += weights[i] * first.x[i] * first.image[i];
    projection += weights[i] * first.x[i] * b[i];
  }
  if (!(energy > 0)) return;
  const double factor = projection / energy;
  if (level.cycles_twice) {
    add_multiple(b, -factor, first.image);
    cycle(index + 1, b, second);
    double first_second = 0;
    double second_first = 0;
    double second_energy = 0;
    double second_projection = 0;
    for (std::size_t i = 0; i < b.size(); ++i) {
      const double weighted = weights[i] * second.x[i];
      first_second += weights[i] * first.x[i] * second.image[i];
      second_first += weighted * first.image[i];
      second_energy += weighted * second.image[i];
      second_projection += weighted * b[i];
    }
    second_energy -= first_second * second_first / energy;
    if (second_energy > 0) {
      const double of_second = second_projection / second_energy;
      const double of_first = factor - of_second * first_second / energy;
      for (std::size_t i = 0; i < b.size(); ++i) {
        first.x[i] = of_first * first.x[i] + of_second * second.x[i];
      }
      return;
    }
  }
  for (double& entry : first.x) entry *= factor;
}

// One round of the generalised conjugate residual method, which lets the preconditioner vary.
void Multigrid::improve(Vector& x, Vector& r, double target) {
  directions_.resize(cycles_a_round);
  // The images are made orthogonal. The directions follow only at the end, through `overlaps`.
  std::vector<Vector> overlaps;
  Vector squares;
  Vector factors;
  for (std::size_t k = 0; k < cycles_a_round && norm(r) > target; ++k) {
    cycle(0, r, directions_[k]);
    Vector& image = directions_[k].image;
    Vector& overlap = overlaps.emplace_back();
    for (std::size_t j = 0; j < k; ++j) {
      overlap.push_back(dot(image, directions_[j].image) / squares[j]);
      add_multiple(image, -overlap[j], directions_[j].image);
    }
    squares.push_back(dot(image, image));
    if (!std::isnormal(squares[k])) break;
    factors.push_back(dot(image, r) / squares[k]);
    add_multiple(r, -factors[k], image);
    work_ += static_cast<double>((2 * k + 5) * r.size());
  }
  for (std::size_t k = factors.size(); k-- > 0;) {
    add_multiple(x, factors[k], directions_[k].x);
    for (std::size_t j = 0; j < k; ++j) factors[j] -= factors[k] * overlaps[k][j];
  }
}

Multigrid::Result Multigrid::solve(const Vector& b, double target_share) {
  work_ = 0;
  const double start = norm(b);
  Vector x(b.size());
  Vector r = b;
  double left = start;
  for (int slow_rounds = 0; slow_rounds < max_slow_rounds;) {
    // Rounding x leaves a residual that no iteration can remove.
    const double target = std::max(start * target_share, norm(x) * 0x1p-51);
    if (!(left > 2 * target)) break;
    improve(x, r, target);
    for (std::size_t i = 0; i < r.size(); ++i) {
      r[i] = b[i] - x[i] + matrix_.lower.row_times(i, x) + matrix_.upper.row_times(i, x);
    }
    const double before = std::exchange(left, norm(r));
    slow_rounds = 2 * left < before ? 0 : slow_rounds + 1;
  }
  return {std::move(x), left / start, work_};
}

}  // namespace exacta::solve::linear
