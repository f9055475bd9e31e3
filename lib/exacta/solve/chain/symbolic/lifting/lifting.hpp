// Solves a block through power series modulo primes, a step at a time.
//
// The series are taken at a point with small whole coordinates where A is invertible. That proves
// that A is invertible as a matrix of functions, so the candidate that passes substitution is the
// one solution. Several variables are packed into one (Kronecker), once the degree in each is
// known.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "exacta/solve/chain/symbolic/lifting/image.hpp"

namespace exacta::solve::lifting {

/// The most residues to hold: 2 GB.
inline constexpr std::size_t max_residues = std::size_t{1} << 28U;

struct LiftedSolution {
  /// The numerators and then their denominator, as polynomials in x - origin.
  std::vector<IntegerPolynomial> values;
  std::vector<long> origin;

  /// One of the values as a polynomial in x.
  IntegerPolynomial unshifted(std::size_t place) const;
};

class Lifting {
 public:
  /// The right side must not be 0. It fails rather than take more steps than the budget.
  Lifting(PolynomialBlock block, double budget);

  /// Whether it has met a limit, or has found no point where A is invertible.
  bool has_failed() const { return has_failed_; }
  /// About how much work will have been done after the next step.
  double work_after_next_step() const;
  /// Finds the degree in one variable, or the images for some more primes.
  std::optional<LiftedSolution> step();

 private:
  std::size_t most_length() const;
  std::size_t next_primes() const;
  double work_for(std::size_t length) const;
  std::uint64_t take_prime();
  void move_origin();
  void find_degree();
  std::optional<LiftedSolution> prepare_origin();
  void add_images();

  double budget_;
  PolynomialBlock given_;
  /// The same around the origin.
  PolynomialBlock block_;
  std::vector<long> origin_;
  int origins_tried_ = 0;
  /// For all edges, and for those that are not 0 at the origin.
  std::optional<Pivots> all_pivots_;
  std::optional<Pivots> origin_pivots_;
  /// Those of the last variables so far. The last stride is 1.
  std::vector<std::size_t> strides_;
  /// The length of a packed polynomial: a bound, until there is an image.
  std::size_t length_ = 1;
  std::vector<Image> images_;
  std::size_t hardest_ = 0;
  std::uint64_t prime_;
  double steps_a_coefficient_;
  double work_ = 0;
  bool has_failed_ = false;
};

}  // namespace exacta::solve::lifting
