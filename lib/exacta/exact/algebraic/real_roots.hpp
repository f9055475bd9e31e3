// Where a quotient of polynomials is zero, greatest or least on an interval.
#pragma once

#include <optional>
#include <vector>

#include "exacta/exact/polynomial.hpp"
#include "exacta/exact/real.hpp"

namespace exacta {

/// The highest degree of a polynomial whose roots are sought.
inline constexpr long max_root_degree = 1000;

/// It holds its ends. One that is not set is infinite.
struct RealInterval {
  std::optional<Real> low{};
  std::optional<Real> high{};
};

/// The distinct roots in the interval, rising. The polynomial must not be zero.
std::vector<Real> real_roots(const Polynomial& polynomial, const RealInterval& interval = {});

struct Extremum {
  Real where;
  Real value;
};

/// The greatest value of top / bottom, which must be in lowest terms, at the least point that has
/// it. Sign -1 gives the least value. Throws NoAnswerError if no point has it.
Extremum extremum(const Polynomial& top, const Polynomial& bottom, const RealInterval& interval,
                  int sign);

}  // namespace exacta
