// About how long the evaluator would take at a point, so that no point out of reach is tried.
#pragma once

#include "exacta/prove/check/read/problem.hpp"
#include "exacta/prove/check/rules.hpp"

namespace exacta::prove {

/// In operations on small numbers. It may be infinite.
double evaluation_cost(const Problem& problem, const Point& point);

}  // namespace exacta::prove
