// The period that a run of values ends in, modulo a prime. It only guides a search.
#pragma once

#include <optional>
#include <span>

#include "exacta/exact/polynomial.hpp"
#include "exacta/guess/modular.hpp"

namespace exacta::guess {

/// The last values, which (1 - x^period)^u (1 - x)^v annihilates. With u = 1 they are periodic if
/// v = 0, and gain the same amount in each period if v = 1.
struct PeriodicTail {
  long period;
  long u;
  long v;
  /// How many values come before the tail.
  long start = 0;

  long order() const { return period * u + v; }
  Polynomial annihilator() const;
};

/// The tail of the least order in which at least `least_predicted` values, and at least as many as
/// its order, follow from those before them.
std::optional<PeriodicTail> periodic_tail(std::span<const Word> values, nmod_t mod,
                                          long least_predicted);

/// What the tail's annihilator leaves of all the values: 0 for each that follows from the `order`
/// values before it.
Words leftovers(std::span<const Word> values, const PeriodicTail& tail, nmod_t mod);

}  // namespace exacta::guess
