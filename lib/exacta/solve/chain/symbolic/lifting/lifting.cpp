#include "exacta/solve/chain/symbolic/lifting/lifting.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "exacta/base/parallel.hpp"
#include "exacta/solve/chain/symbolic/lifting/one_point.hpp"
#include "exacta/solve/chain/symbolic/lifting/remainders.hpp"

// clang-format off
#include <flint/ulong_extras.h>
// clang-format on

namespace exacta::solve::lifting {
namespace {

constexpr int most_origins = 16;
/// The search for a recurrence cannot be cancelled, and takes seconds at this length.
constexpr std::size_t longest_polynomial = 1'000'000;
/// What that search and the exact arithmetic spend on each coefficient, in steps.
constexpr double steps_for_a_recurrence = 6000;
constexpr double steps_for_a_residue = 40;
/// In a larger block, a factorisation of more steps for each edge is slower than refinement.
constexpr std::size_t most_always_factorised = 4200;
constexpr double modest_steps_an_edge = 1000;

/// An order for the edges that `keeps` accepts.
template <class Keeps>
std::optional<Pivots> pivots_for(const PolynomialBlock& block, const Keeps& keeps, double steps) {
  const linear::FactorBudget budget{std::min(steps, linear::max_factor_budget.steps),
                                    linear::max_factor_budget.entries};
  const Chain no_long_weights;
  linear::Block shape{no_long_weights, std::vector<Integer>(block.size()), {}};
  for (State row = 0; row < block.size(); ++row) {
    for (const Edge edge : block.rows[row]) {
      if (keeps(edge)) shape.rows.edges.push_back(edge);
    }
    shape.rows.end_row();
  }
  std::optional<linear::FillPattern> pattern;
  if (block.size() > 2000 && shape.rows.edges.size() == block.rows.edges.size() &&
      linear::is_spread_out(shape)) {
    pattern = linear::dissection_pattern(shape, budget);
  }
  if (!pattern) pattern = linear::markowitz_pattern(shape, budget);
  if (!pattern) return std::nullopt;
  return Pivots{std::move(shape.rows), std::move(*pattern)};
}

}  // namespace

IntegerPolynomial LiftedSolution::unshifted(std::size_t place) const {
  std::vector<long> back = origin;
  for (long& shift : back) shift = -shift;
  return values[place].shifted(back);
}

Lifting::Lifting(PolynomialBlock block, double budget)
    : budget_(budget),
      given_(std::move(block)),
      block_{given_.ring},
      origin_(given_.ring.variables()),
      prime_(std::uint64_t{1} << linear::prime_bits),
      steps_a_coefficient_(static_cast<double>(given_.rows.edges.size() + 16 * given_.size())) {
  // One variable needs no packing.
  if (origin_.size() == 1) strides_ = {1};
  move_origin();
}

std::uint64_t Lifting::take_prime() {
  do --prime_;
  while (n_is_prime(prime_) == 0);
  return prime_;
}

// At 0 the polynomials stay short, and many chances vanish, so the factors are small too.
void Lifting::move_origin() {
  origin_pivots_.reset();
  const auto is_pivot = [&](Weight place) { return block_.entries[place].has_constant_term(); };
  do {
    const int attempt = origins_tried_++;
    has_failed_ = attempt >= most_origins;
    if (has_failed_) return;
    std::minstd_rand random(attempt + 1);
    for (long& x : origin_) {
      const long width = 1 + attempt * attempt / 4;
      x = attempt < 2 ? attempt : static_cast<long>(random() % (2 * width + 1)) - width;
    }
    block_ = given_.shifted(origin_);
  } while (!std::ranges::all_of(block_.diagonal, is_pivot));
}

std::size_t Lifting::most_length() const {
  const double affordable = budget_ / work_for(1);
  return std::min({longest_polynomial, max_residues / (block_.size() + 1),
                   static_cast<std::size_t>(affordable)});
}

double Lifting::work_for(std::size_t length) const {
  return static_cast<double>(length) * (3 * steps_a_coefficient_ + steps_for_a_recurrence +
                                        steps_for_a_residue * static_cast<double>(block_.size()));
}

/// The number of cores plays no part, so that the limits are the same everywhere.
std::size_t Lifting::next_primes() const {
  if (images_.empty()) return 1;
  const std::size_t room = max_residues / images_[0].coefficients.size() - images_.size();
  return std::min(room, 2 + images_.size() / 16 * 2);
}

double Lifting::work_after_next_step() const {
  const std::size_t length = strides_.size() == origin_.size() ? length_ : 1;
  return work_ + static_cast<double>(next_primes()) * work_for(std::max<std::size_t>(16, length));
}

void Lifting::find_degree() {
  if (!all_pivots_)
    all_pivots_ = pivots_for(
        block_, [](Edge) { return true; }, budget_);
  const std::size_t later_variables = origin_.size() - 1 - strides_.size();
  std::vector<std::size_t> line(origin_.size());
  line[later_variables] = 1;
  has_failed_ = !all_pivots_;
  if (!all_pivots_) return;
  std::optional<SeriesSolver> solver = SeriesSolver::of(block_, *all_pivots_, line, take_prime());
  if (!solver) return move_origin();
  steps_a_coefficient_ = solver->steps_a_coefficient();
  const std::optional<std::size_t> length = solver->find_length(0, most_length() / length_);
  has_failed_ = !length;
  if (!length) return;
  work_ += all_pivots_->pattern.steps() + work_for(*length);
  strides_.insert(strides_.begin(), length_);
  length_ *= *length;
}

/// Orders the pivots at the origin. Where the factors would be large, the solver for numbers tries
/// first, and may solve the block.
std::optional<LiftedSolution> Lifting::prepare_origin() {
  std::vector<bool> stays;
  for (const IntegerPolynomial& entry : block_.entries) stays.push_back(entry.has_constant_term());
  const auto keeps = [&](Edge edge) { return stays[edge.weight]; };
  if (origin_.size() == 1 && block_.size() > most_always_factorised) {
    const auto edges = static_cast<double>(block_.rows.edges.size());
    origin_pivots_ = pivots_for(block_, keeps, modest_steps_an_edge * edges);
    if (origin_pivots_) return std::nullopt;
    if (auto values = solve_at_one_point(given_, budget_)) {
      return LiftedSolution{std::move(*values), {0}};
    }
  }
  origin_pivots_ = pivots_for(block_, keeps, budget_);
  return std::nullopt;
}

void Lifting::add_images() {
  has_failed_ = !origin_pivots_ || next_primes() == 0 || work_after_next_step() > budget_;
  if (has_failed_ || !origin_pivots_) return;
  const Pivots& pivots = *origin_pivots_;
  std::vector<Image> added(next_primes());
  for (Image& image : added) image.prime = take_prime();
  const std::size_t expected = images_.empty() ? 0 : length_;
  const double work_a_prime = pivots.pattern.steps() + work_for(length_);
  bool is_too_long = false;
  parallel_for_if(work_a_prime > 3e5, added.size(), [&](std::size_t i) {
    std::optional<SeriesSolver> solver = SeriesSolver::of(block_, pivots, strides_, added[i].prime);
    if (!solver) return;
    // The first prime is alone.
    if (expected == 0) steps_a_coefficient_ = solver->steps_a_coefficient();
    if (solver->find_length(expected, most_length())) {
      added[i] = solver->image();
    } else if (expected == 0) {
      is_too_long = true;
    }
  });
  has_failed_ = is_too_long;
  if (!has_failed_ && images_.empty() && added[0].length == 0) return move_origin();
  for (Image& image : added) {
    // A prime is unlucky if it divides a pivot, or if more cancels modulo it than modulo another.
    if (!images_.empty() && image.length > length_) images_.clear();
    if (image.length > 0 && (images_.empty() || image.length == length_)) {
      length_ = image.length;
      images_.push_back(std::move(image));
    }
    work_ += pivots.pattern.steps() + work_for(length_);
  }
}

std::optional<LiftedSolution> Lifting::step() {
  if (strides_.size() < origin_.size()) {
    find_degree();
    return std::nullopt;
  }
  if (!origin_pivots_) {
    if (auto solution = prepare_origin()) return solution;
  }
  add_images();
  if (has_failed_ || images_.empty()) return std::nullopt;
  auto values = rebuild(images_, block_.ring, strides_, hardest_);
  if (!values || !is_solution(block_, *values)) return std::nullopt;
  return LiftedSolution{std::move(*values), origin_};
}

}  // namespace exacta::solve::lifting
