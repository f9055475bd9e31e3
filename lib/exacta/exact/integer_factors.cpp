#include "exacta/exact/integer_factors.hpp"

#include <fmt/format.h>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/flint.hpp"

#include <flint/fmpz_factor.h>

namespace exacta {
namespace {

using IntegerFactors = Owned<fmpz_factor_struct, fmpz_factor_init, fmpz_factor_clear>;

constexpr std::size_t max_factored_bits = 332'193;
constexpr std::size_t max_prime_bits = 1661;
constexpr unsigned long trial_bound = 100'000;

/// The bits of the largest factor that is looked for in a number of this length.
long search_depth(std::size_t bits) { return bits <= 200 ? 72 : bits <= 500 ? 48 : 32; }

[[noreturn]] void fail_unsplit(const Integer& n) {
  throw LimitError(fmt::format(
      "a factor of {} digits is past the limit, as it has no small divisor", to_string(n).size()));
}

/// Adds the factors of n^exponent. FLINT's full method is left out, as it has no bound on its time
/// and writes files.
void add_prime_factors(const Integer& n, long exponent, std::map<Integer, long>& primes) {
  throw_if_cancelled();
  if (n == 1) return;
  // Powers come first, also because FLINT 2.9's search for small factors leaks memory on them.
  Fmpz root;
  if (const int k = fmpz_is_perfect_power(root, to_fmpz(n)); k >= 2) {
    return add_prime_factors(from_fmpz(root), exponent * k, primes);
  }
  if (bit_length(n) > max_prime_bits) fail_unsplit(n);
  if (fmpz_is_prime(to_fmpz(n)) == 1) {
    primes[n] += exponent;
    return;
  }
  for (long bits = 24; bits <= search_depth(bit_length(n)); bits += 8) {
    throw_if_cancelled();
    IntegerFactors found;
    if (n.fits_ulong_p()) {
      fmpz_factor(found, to_fmpz(n));
    } else {
      fmpz_factor_smooth(found, to_fmpz(n), bits, 0);
    }
    for (long i = 0; i < found->num; ++i) {
      const Integer divisor = from_fmpz(found->p + i);
      if (divisor <= 1 || divisor >= n || n % divisor != 0) continue;
      Integer rest;
      const auto k = mpz_remove(rest.get_mpz_t(), n.get_mpz_t(), divisor.get_mpz_t());
      add_prime_factors(divisor, exponent * static_cast<long>(k), primes);
      return add_prime_factors(rest, exponent, primes);
    }
  }
  fail_unsplit(n);
}

}  // namespace

std::map<Integer, long> prime_factors(const Integer& n) {
  if (n < 1) throw InputError("only a positive integer has prime factors");
  if (bit_length(n) > max_factored_bits) {
    throw LimitError("a number to factor is limited to 100,000 digits");
  }
  std::map<Integer, long> primes;
  Integer rest = n;
  for (unsigned long d = 2; d < trial_bound && !rest.fits_ulong_p(); d += d == 2 ? 1 : 2) {
    if (mpz_divisible_ui_p(rest.get_mpz_t(), d) == 0) continue;
    const Integer prime = d;
    primes[prime] =
        static_cast<long>(mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), prime.get_mpz_t()));
  }
  add_prime_factors(rest, 1, primes);
  return primes;
}

}  // namespace exacta
