// What balls can say about an exact number.
#pragma once

#include <algorithm>
#include <optional>

#include "exacta/base/context.hpp"
#include "exacta/exact/ball.hpp"

namespace exacta {

/// An e such that the radius is below 2^e, held within +-2^40. A ball that is not finite has 2^40.
long radius_bits(const Ball& ball);

/// The radius, as a power of 2, below which `simple_fraction_in` can be asked.
inline long simple_fraction_radius(long denominator_bits) { return -2 * denominator_bits - 30; }

/// The only fraction with a denominator of at most 2^denominator_bits that may lie in the ball, or
/// nothing if surely none does. The ball must be narrow, and its midpoint of moderate size.
std::optional<Rational> simple_fraction_in(const Ball& ball, long denominator_bits);

/// A ball with about this many correct bits, of a number that is not zero. `enclose` is asked for
/// more while its terms cancel.
template <class Enclose>
Ball enclose_nonzero(long bits, const Enclose& enclose) {
  for (long extra = 0;; extra = 4 * extra + 128) {
    Ball ball = enclose(bits + extra);
    if (arb_rel_accuracy_bits(ball) >= std::max(bits - 24, 8L)) return ball;
    throw_if_cancelled();
  }
}

}  // namespace exacta
