#include "exacta/guess/modular.hpp"

#include <flint/ulong_extras.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "exacta/base/context.hpp"

namespace exacta::guess {
namespace {

/// A reconstructed fraction must be this much shorter than the modulus, or it may be an accident.
constexpr std::size_t slack_bits = 24;
constexpr int most_unlucky_primes = 3;

Word remainder_of(const Integer& x, Word prime) { return mpz_fdiv_ui(x.get_mpz_t(), prime); }

/// A hash of every bit of the terms. Each step is the output function of SplitMix64.
Word hash_of(const Terms& terms) {
  Word hash = 0;
  const auto add = [&hash](Word word) {
    hash = (hash ^ word) + 0x9e3779b97f4a7c15U;
    hash = (hash ^ (hash >> 30U)) * 0xbf58476d1ce4e5b9U;
    hash = (hash ^ (hash >> 27U)) * 0x94d049bb133111ebU;
    hash ^= hash >> 31U;
  };
  for (const Rational& term : terms.values) {
    for (const mpz_srcptr part : {term.get_num_mpz_t(), term.get_den_mpz_t()}) {
      const std::span limbs(mpz_limbs_read(part), mpz_size(part));
      add(2 * limbs.size() + (mpz_sgn(part) < 0 ? 1 : 0));
      for (const mp_limb_t limb : limbs) add(limb);
    }
  }
  return hash;
}

/// Modulo the first prime after `after` that keeps these terms' non-zero values non-zero.
Residues reduced(const Terms& terms, Span span, Word after) {
  Residues result{.first = span.from};
  for (Word prime = after; std::ssize(result.values) < span.size();) {
    prime = n_nextprime(prime, 1);
    nmod_init(&result.mod, prime);
    result.values.clear();
    for (long n = span.from; n <= span.to; ++n) {
      throw_if_cancelled();
      const Word value = result.of(terms.at(n));
      if (value == 0 && terms.at(n) != 0) break;
      result.values.push_back(value);
    }
  }
  return result;
}

std::optional<std::vector<Rational>> reconstructed(const std::vector<Integer>& remainders,
                                                   const Integer& modulus) {
  const Fmpz m = to_fmpz(modulus);
  std::vector<Rational> result;
  Integer denominator = 1;
  for (const Integer& remainder : remainders) {
    throw_if_cancelled();
    Fmpq found;
    if (fmpq_reconstruct_fmpz(found, to_fmpz(remainder * denominator % modulus), m) == 0) {
      return std::nullopt;
    }
    const Rational x = from_fmpq(found);
    if (bit_length(x.get_num()) + bit_length(x.get_den()) + slack_bits > bit_length(modulus)) {
      return std::nullopt;
    }
    result.emplace_back(x / denominator);
    denominator *= x.get_den();
  }
  return result;
}

long primes_for_a_formula(const Terms& terms, Span span, long unknowns, long degree) {
  std::size_t bits = 0;
  for (long n = span.from; n <= span.to; ++n) {
    bits += bit_length(terms.at(n).get_num()) + bit_length(terms.at(n).get_den());
  }
  const long index_bits = static_cast<long>(bit_length(std::labs(span.from) + span.size()));
  const long each = 2 * static_cast<long>(bits) / unknowns + degree * index_bits;
  return 2 + 2 * each / prime_bits;
}

std::optional<std::vector<Rational>> lift_from(const Terms& terms, const Residues& first, Span span,
                                               const Words& start, long most, const Image& image) {
  std::vector<Integer> remainders(start.begin(), start.end());
  Integer modulus = first.mod.n;
  Word prime = first.mod.n;
  int unlucky = 0;
  for (long used = 1, next_try = 1; unlucky < most_unlucky_primes;) {
    if (used == next_try || used == most) {
      if (auto result = reconstructed(remainders, modulus)) return result;
      next_try += 1 + used / 4;
    }
    if (used == most) break;
    const Residues residues = reduced(terms, span, prime);
    prime = residues.mod.n;
    const Words more = image(residues);
    if (more.size() != start.size()) {
      ++unlucky;
      continue;
    }
    const Word inverse = nmod_inv(remainder_of(modulus, prime), residues.mod);
    for (std::size_t i = 0; i < more.size(); ++i) {
      const Word gap = nmod_sub(more[i], remainder_of(remainders[i], prime), residues.mod);
      remainders[i] += modulus * nmod_mul(gap, inverse, residues.mod);
    }
    modulus *= prime;
    ++used;
  }
  return std::nullopt;
}

}  // namespace

Word Residues::of(long x) const {
  const Word size = static_cast<Word>(std::labs(x)) % mod.n;
  return x < 0 ? nmod_neg(size, mod) : size;
}

Word Residues::of(const Rational& x) const {
  const Word top = remainder_of(x.get_num(), mod.n);
  if (is_integer(x)) return top;
  const Word bottom = remainder_of(x.get_den(), mod.n);
  return bottom == 0 ? 0 : nmod_div(top, bottom, mod);
}

Residues residues_of(const Terms& terms) {
  constexpr Word least = Word{1} << prime_bits;
  return residues_after(terms, least + hash_of(terms) % (least / 2));
}

Residues residues_after(const Terms& terms, Word after) {
  return reduced(terms, {terms.first, terms.last()}, after);
}

void take_differences(Words& values, long lag, nmod_t mod) {
  const long length = std::max(0L, std::ssize(values) - lag);
  for (long i = 0; i < length; ++i) values[i] = nmod_sub(values[i + lag], values[i], mod);
  values.resize(length);
}

std::optional<std::vector<Rational>> lift(const Terms& terms, const Residues& first, Span span,
                                          long degree, const Image& image) {
  const Words start = image(first);
  if (start.empty()) return std::nullopt;
  const long most = primes_for_a_formula(terms, span, std::ssize(start), degree);
  return lift_from(terms, first, span, start, most, image);
}

std::optional<std::vector<Rational>> lift_within(const Terms& terms, const Residues& first,
                                                 Span span, long most_primes, const Image& image) {
  const Words start = image(first);
  if (start.empty()) return std::nullopt;
  return lift_from(terms, first, span, start, most_primes, image);
}

}  // namespace exacta::guess
