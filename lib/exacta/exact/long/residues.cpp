#include "exacta/exact/long/residues.hpp"

#include "exacta/exact/flint.hpp"

// clang-format off
#include <flint/ulong_extras.h>
// clang-format on

namespace exacta::detail {
namespace {

void fill_lane(TransformPrimes& primes, std::size_t lane, ulong p, const Integer& cofactor) {
  const auto balanced = [p](ulong x) {
    return static_cast<double>(x) - (x > p / 2 ? static_cast<double>(p) : 0);
  };
  primes.prime.residues[lane] = static_cast<double>(p);
  primes.reciprocal.residues[lane] = 1 / static_cast<double>(p);
  primes.half.residues[lane] = balanced(p / 2 + 1);
  ulong non_square = 2;
  while (n_powmod2(non_square, static_cast<slong>(p / 2), p) == 1) ++non_square;
  for (unsigned bits = 0; bits <= max_point_bits; ++bits) {
    primes.roots[bits].residues[lane] =
        balanced(n_powmod2(non_square, static_cast<slong>((p - 1) >> bits), p));
    primes.scales[bits].residues[lane] =
        balanced(n_invmod(mpz_fdiv_ui(Integer(cofactor << bits).get_mpz_t(), p), p));
  }
}

TransformPrimes find_primes() {
  constexpr ulong order = ulong{1} << max_point_bits;
  std::array<ulong, prime_count> found{};
  Integer product = 1;
  ulong candidate = (ulong{1} << 50U) + 1;
  for (ulong& p : found) {
    do candidate -= order;
    while (n_is_prime(candidate) == 0);
    p = candidate;
    product *= p;
  }
  TransformPrimes primes;
  for (std::size_t i = 0; i <= prime_count; ++i) {
    const Integer cofactor =
        i < prime_count ? Integer(product / found[i]) : (Integer(1) << 256) - product;
    mpz_export(primes.cofactors[i].data(), nullptr, -1, 8, 0, 0, cofactor.get_mpz_t());
    if (i < prime_count) fill_lane(primes, i, found[i], cofactor);
  }
  return primes;
}

}  // namespace

const TransformPrimes& transform_primes() {
  static const TransformPrimes primes = find_primes();
  return primes;
}

}  // namespace exacta::detail
