// Polynomials and recurrences under the names that they had in guess/, before they moved to exact/.
#pragma once

#include "exacta/guess/formula/formula.hpp"

namespace exacta::guess {

using exacta::Polynomial;
using exacta::Recurrence;

inline Recurrence with_denominator(const Polynomial& denominator) {
  return Recurrence::with_denominator(denominator);
}

inline Polynomial denominator_of(const Recurrence& constant) { return constant.denominator(); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature was released.
inline std::optional<Recurrence> normalised(Recurrence recurrence) {
  return recurrence.normalised();
}

inline Rational rest_of(const Recurrence& recurrence, long n, long skipped,
                        const std::function<const Rational&(long n)>& a) {
  return recurrence.rest(n, skipped, a);
}

}  // namespace exacta::guess
