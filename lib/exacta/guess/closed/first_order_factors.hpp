// Splits a recurrence into factors of order 1, by Petkovšek's algorithm and d'Alembert's reduction.
#pragma once

#include <optional>
#include <vector>

#include "exacta/exact/recurrence.hpp"

namespace exacta::guess {

/// t(n)/t(n-1) for a hypergeometric term t, in lowest terms.
struct TermRatio {
  Polynomial top;
  Polynomial bottom;
};

/// A hypergeometric solution with rational coefficients of p[0](n) t(n) + ... + p[r](n) t(n-r) = 0.
/// The search is bounded, so it may miss one.
std::optional<TermRatio> hypergeometric_solution(const std::vector<Polynomial>& p);

/// Terms t_1, ..., t_m such that each solution is t_1 (c_1 + Sum t_2 (c_2 + ... Sum c_m t_m)).
/// Nothing if the search finds none.
std::optional<std::vector<TermRatio>> first_order_factors(const Recurrence& recurrence);

}  // namespace exacta::guess
