// Arithmetic modulo a prime just below 2^60, by Montgomery's method with R = 2^64.
// The four spare bits let a sum of many products be reduced once, at its end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "exacta/solve/chain/linear/block.hpp"

namespace exacta::solve::linear {

using Residue = std::uint64_t;
inline constexpr unsigned prime_bits = 60;

class Modulus {
 public:
  /// This many products of residues may be added to a folded sum.
  static constexpr std::size_t products_a_fold = 224;

  explicit Modulus(std::uint64_t prime) : prime_(prime), inverse_(prime) {
    // Newton's iteration doubles the correct bits, of which there are three at the start.
    for (int i = 0; i < 5; ++i) inverse_ *= 2 - prime * inverse_;
    const UnsignedWide r = (UnsignedWide{1} << 64U) % prime;
    r_squared_ = static_cast<Residue>(r * r % prime);
  }

  std::uint64_t prime() const { return prime_; }

  /// The residue of a word.
  Residue of(std::uint64_t x) const { return trim(x - (x >> prime_bits) * prime_); }
  Residue add(Residue x, Residue y) const { return trim(x + y); }
  Residue subtract(Residue x, Residue y) const { return trim(x + prime_ - y); }

  /// The same sum modulo the prime, below R times the prime.
  UnsignedWide fold(UnsignedWide sum) const {
    return UnsignedWide{of(high(sum))} << 64U | static_cast<std::uint64_t>(sum);
  }
  /// sum / R.
  Residue reduce(UnsignedWide sum) const {
    const std::uint64_t multiple = static_cast<std::uint64_t>(sum) * inverse_;
    return subtract(of(high(sum)), high(UnsignedWide{multiple} * prime_));
  }
  /// x y / R.
  Residue times(Residue x, Residue y) const { return reduce(UnsignedWide{x} * y); }
  /// x R^2, as a sum that `reduce` turns into x R.
  UnsignedWide as_sum(Residue x) const { return UnsignedWide{x} * r_squared_; }

  /// x / prime, for a multiple of the prime that is known only modulo R.
  std::int64_t exact_quotient(std::uint64_t x) const {
    return static_cast<std::int64_t>(x * inverse_);
  }

 private:
  static std::uint64_t high(UnsignedWide x) { return static_cast<std::uint64_t>(x >> 64U); }
  Residue trim(std::uint64_t x) const { return std::min(x, x - prime_); }

  std::uint64_t prime_;
  /// Modulo R.
  std::uint64_t inverse_;
  Residue r_squared_;
};

}  // namespace exacta::solve::linear
