// FLINT's algebraic numbers, each a minimal polynomial with a ball round one of its roots.
#pragma once

#include <optional>
#include <vector>

#include "exacta/exact/ball.hpp"
#include "exacta/exact/calcium.hpp"
#include "exacta/exact/polynomial.hpp"

namespace exacta {

using Qqbar = Owned<qqbar_struct, qqbar_init, qqbar_clear>;

/// With coprime integer coefficients, the leading one positive.
Polynomial minimal_polynomial(const Qqbar& x);

/// The real roots of an irreducible polynomial of degree 2 or more, in no order. Its coefficients
/// must be coprime integers, the leading one positive. Roots below `low` or above `high` may be
/// left out.
std::vector<Qqbar> real_roots_of_irreducible(const Polynomial& polynomial,
                                             const std::optional<Ball>& low = {},
                                             const std::optional<Ball>& high = {});

// These two take only roots that the function above gave. On the ball of each, the polynomial has a
// slope of one sign.
Ball enclose_root(const Qqbar& root, long bits);
bool same_root(const Qqbar& x, const Qqbar& y);

}  // namespace exacta
