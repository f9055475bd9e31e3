// Terms modulo word-sized primes, and the way back to rationals.
#pragma once

#include "exacta/exact/flint.hpp"

// clang-format off
#include <flint/nmod.h>
#include <flint/nmod_vec.h>
// clang-format on

#include <functional>
#include <optional>
#include <vector>

#include "exacta/guess/guess.hpp"

namespace exacta::guess {

using Word = ulong;
using Words = std::vector<Word>;

/// Every prime that `residues_of` draws has more bits than this.
inline constexpr long prime_bits = 61;

/// The indices from..to, both included.
struct Span {
  long from = 0;
  long to = -1;

  long size() const { return to - from + 1; }
  bool contains(long n) const { return from <= n && n <= to; }
};

/// Consecutive terms modulo one prime.
struct Residues {
  nmod_t mod;
  long first;
  Words values;

  Word at(long n) const { return values[n - first]; }
  Word of(long x) const;
  /// 0 where the prime divides the denominator.
  Word of(const Rational& x) const;
};

/// Every term, modulo a prime that divides no numerator but 0 and no denominator. A prime is
/// unlucky if the terms satisfy more equations modulo it than they do in rationals, as 1 + p n^2
/// does modulo p. That can hide a formula, so the prime is drawn from a hash of the terms: it is
/// the same on every run, and terms that are built from one prime get another.
Residues residues_of(const Terms& terms);
/// The same, modulo the first such prime after this number.
Residues residues_after(const Terms& terms, Word after);

/// Replaces the values by values[i + lag] - values[i], of which there are `lag` fewer.
void take_differences(Words& values, long lag, nmod_t mod);

/// A vector of rationals as it is modulo any prime, from the terms modulo that prime. Empty if the
/// prime is unlucky.
using Image = std::function<Words(const Residues&)>;

/// Recovers the rationals that have these images, which read only the terms in `span`. It gives up
/// once they would be longer than those terms, as that is no formula; `degree` is the highest power
/// of n that they multiply. The result is a candidate, to be confirmed exactly.
std::optional<std::vector<Rational>> lift(const Terms& terms, const Residues& first, Span span,
                                          long degree, const Image& image);
/// The same, but it gives up only after so many primes.
std::optional<std::vector<Rational>> lift_within(const Terms& terms, const Residues& first,
                                                 Span span, long most_primes, const Image& image);

}  // namespace exacta::guess
