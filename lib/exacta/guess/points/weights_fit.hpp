// Values as (p_1 T_1 + p_2 T_2 + ...)/(q_1 B_1 + ...), for known functions T_i and B_j and unknown
// polynomials p_i and q_j in the variables. It is closed/combination.hpp for several variables.
#pragma once

#include <functional>
#include <vector>

#include "exacta/guess/judge/point_selection.hpp"

namespace exacta::guess {

struct PointBasis {
  std::vector<symbolic::Expression> tops{symbolic::number(1)};
  std::vector<symbolic::Expression> bottoms{symbolic::number(1)};
};

struct Weights {
  /// One polynomial for each of the basis, with no common factor.
  std::vector<RationalFunction> tops;
  std::vector<RationalFunction> bottoms;
  /// How many values it took to fix them.
  long fixed;

  /// How many of the coefficients are other than 0, up to a common factor.
  long parameters() const;
};

/// Passes the fits of least degree to `accept`, until that returns true, and returns whether it
/// did.
bool fit_weights(const Table& sample, const PointBasis& basis, nmod_t mod, long most_unknowns,
                 const std::function<bool(const Weights&)>& accept);

/// With its ways to be written, and with the test of whether fewer points fix it.
PointCandidate candidate_of(Kind kind, std::string summary, const Weights& weights,
                            const PointBasis& basis, const Table& sample, nmod_t mod);

}  // namespace exacta::guess
