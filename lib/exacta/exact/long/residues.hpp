// Internal. Arithmetic modulo four primes p just below 2^50, one in each lane of a vector of
// doubles. Every double holds an integer exactly: a fused multiply-add recovers the low half of a
// product. Only code that has checked `usable_simd` may call what is marked EXACTA_AVX2_FMA.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#if defined(__x86_64__)
#include <immintrin.h>
#define EXACTA_AVX2_FMA __attribute__((target("avx2,fma")))
#else
#define EXACTA_AVX2_FMA
#endif

namespace exacta::detail {

inline constexpr std::size_t prime_count = 4;
/// The longest transform has 2^max_point_bits points.
inline constexpr unsigned max_point_bits = 22;

using Residues [[gnu::vector_size(32)]] = double;

/// One value of a transform. The alignment is spelt out, as code without AVX assumes less.
struct alignas(32) Point {
  Residues residues;
};

/// The primes, and what the transforms and the Chinese remainder theorem need of them.
struct TransformPrimes {
  Point prime{};
  Point reciprocal{};
  /// The inverse of 2.
  Point half{};
  /// roots[i] has order 2^i.
  std::array<Point, max_point_bits + 1> roots{};
  /// scales[i] is the inverse of 2^i times the product of the other primes.
  std::array<Point, max_point_bits + 1> scales{};
  /// The product of the other primes for each lane, and then minus that of all, modulo 2^256.
  std::array<std::array<std::uint64_t, 4>, prime_count + 1> cofactors{};
};

const TransformPrimes& transform_primes();

/// a b + c with one rounding.
EXACTA_AVX2_FMA inline Residues fused(Residues a, Residues b, Residues c) {
#if defined(__x86_64__)
  return _mm256_fmadd_pd(a, b, c);
#else
  for (std::size_t i = 0; i < prime_count; ++i) c[i] = __builtin_fma(a[i], b[i], c[i]);
  return c;
#endif
}

/// A copy of the primes for one loop, which the compiler can keep in registers.
struct Moduli {
  Residues prime;
  Residues reciprocal;

  EXACTA_AVX2_FMA explicit Moduli(const TransformPrimes& primes)
      : prime(primes.prime.residues), reciprocal(primes.reciprocal.residues) {}

  /// Within about p/2 of zero, which is called reduced.
  EXACTA_AVX2_FMA Residues reduce(Residues x) const {
    const Residues rounder = 0x1.8p52 - Residues{};
    return fused(fused(x, reciprocal, rounder) - rounder, -prime, x);
  }

  /// Within 7p/8 of zero, for x within 3.9p and a reduced y. Of that, p/2 comes from rounding the
  /// quotient, under p/4 from the error of the reciprocal, and p/8 from the product's low half.
  EXACTA_AVX2_FMA Residues times(Residues x, Residues y) const {
    const Residues high = x * y;
    return reduce(high) + fused(x, y, -high);
  }
};

}  // namespace exacta::detail
