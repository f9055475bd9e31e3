// The named sequences that closed forms are written in.
#include <cmath>
#include <cstddef>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/flint.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/lists/fold.hpp"

// clang-format off
#include <flint/arith.h>
#include <flint/ulong_extras.h>
// clang-format on

namespace exacta::lang {
namespace {

Value harmonic_number(const Call& call) {
  const int n = call.size("n", 0, 10'000'000);
  const Value order = is_given(call[1]) ? call[1] : Value(1);
  if (order == 1) {
    Fmpq sum;
    fmpq_harmonic_ui(sum, n);
    return from_fmpq(sum);
  }
  const Rational exponent = is_given(call[1]) ? call.rational("order") : Rational(1);
  // The denominator is about lcm(1..n)^order, and lcm(1..n) about e^n.
  if (n > 1 && exponent > 0 && is_integer(exponent))
    require_bits(bit_length(exponent.get_num()) > 40 ? HUGE_VAL : 1.45 * n * exponent.get_d(),
                 "the harmonic number");
  const Value negated = negate(order);
  Fold sum = Fold::sum();
  for (int k = n; k >= 1; --k) {
    throw_if_cancelled();
    sum.take(raise(k, negated));
  }
  return sum.result();
}

Value lucas_number(const Call& call) {
  const Integer n = call.integer("n");
  const Integer size = abs(n);
  require_bits(bit_length(size) > 40 ? HUGE_VAL : size.get_d() * 0.6943, "the Lucas number");
  Integer result;
  mpz_lucnum_ui(result.get_mpz_t(), size.get_ui());
  return n < 0 && n % 2 != 0 ? Integer(-result) : result;
}

Value catalan_number(const Call& call) {
  const auto n = static_cast<unsigned long>(call.size("n", 0, 100'000'000));
  Integer result;
  mpz_bin_uiui(result.get_mpz_t(), 2 * n, n);
  mpz_divexact_ui(result.get_mpz_t(), result.get_mpz_t(), n + 1);
  return result;
}

template <bool first_kind>
Value stirling_number(const Call& call) {
  const int n = call.size("n", 0, 10'000);
  const Integer k = call.integer("k");
  if (k < 0 || k > n) return 0;
  Fmpz result;
  if constexpr (first_kind) {
    arith_stirling_number_1(result, n, k.get_ui());
  } else {
    arith_stirling_number_2(result, n, k.get_ui());
  }
  return from_fmpz(result);
}

Value bernoulli_number(const Call& call) {
  Fmpq result;
  arith_bernoulli_number(result, call.size("n", 0, 100'000));
  return from_fmpq(result);
}

/// The primes in blocks. Only the place of each block is kept, and the block that was used last.
class PrimeBlocks {
 public:
  ulong nth(std::size_t n) {
    const std::size_t wanted = (n - 1) / block_size;
    if (block_.empty() || wanted != current_) {
      Owned<n_primes_struct, init, n_primes_clear> sieve;
      const std::size_t first = std::min(wanted, before_.size() - 1);
      if (first > 0) n_primes_jump_after(sieve, before_[first]);
      for (std::size_t index = first; index <= wanted; ++index) sieve_block(sieve, index);
    }
    return block_[(n - 1) % block_size];
  }

 private:
  static constexpr std::size_t block_size = 2048;
  static void init(n_primes_struct* sieve) { n_primes_init(sieve); }

  void sieve_block(n_primes_struct* sieve, std::size_t index) {
    throw_if_cancelled();
    block_.resize(block_size);
    for (ulong& prime : block_) prime = n_primes_next(sieve);
    current_ = index;
    if (index + 1 == before_.size()) before_.push_back(block_.back());
  }

  /// The prime before each block.
  std::vector<ulong> before_{0};
  std::vector<ulong> block_;
  std::size_t current_ = 0;
};

Value nth_prime(const Call& call) {
  constexpr int most_in_flints_table = 1 << 20;
  const int n = call.size("n", 1, 100'000'000);
  return n <= most_in_flints_table ? n_nth_prime(n) : call.state<PrimeBlocks>().nth(n);
}

}  // namespace

void add_sequence_builtins(Registry& registry) {
  add_general(registry,
              {{"harmonic(n, order=1)", "The sum of 1/k^order for k from 1 to n.", "harmonic(6)",
                "harmonic(10^8)", harmonic_number, "n up to 10^7"},
               {"lucas(n)", "The Lucas number, with lucas(0) = 2 and lucas(1) = 1.", "lucas(10)",
                "lucas(10^12)", lucas_number},
               {"catalan(n)", "The Catalan number binomial(2n, n)/(n + 1).", "catalan(5)",
                "catalan(10^9)", catalan_number, "n up to 10^8"},
               {"stirling1(n, k)",
                "The Stirling number of the first kind, with its sign: the coefficient of x^k in "
                "x(x - 1)...(x - n + 1).",
                "stirling1(5, 2)", "stirling1(10001, 2)", stirling_number<true>, "n up to 10,000"},
               {"stirling2(n, k)",
                "The Stirling number of the second kind: the ways to split n things into k sets.",
                "stirling2(5, 2)", "stirling2(10001, 2)", stirling_number<false>, "n up to 10,000"},
               {"bernoulli(n)", "The Bernoulli number, with bernoulli(1) = -1/2.", "bernoulli(12)",
                "bernoulli(100001)", bernoulli_number, "n up to 100,000"},
               {"prime(n)", "The n-th prime, with prime(1) = 2.", "prime(100)", "prime(10^9)",
                nth_prime, "n up to 10^8"}});
}

}  // namespace exacta::lang
