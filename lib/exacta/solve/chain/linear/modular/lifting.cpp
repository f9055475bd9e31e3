#include "exacta/solve/chain/linear/modular/lifting.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/exact/flint.hpp"
#include "exacta/solve/chain/linear/modular/digits.hpp"
#include "exacta/solve/chain/linear/modular/factors.hpp"
#include "exacta/solve/chain/linear/shared_denominator.hpp"

namespace exacta::solve::linear {
namespace {

/// A random residue passes for a fraction with a chance of about 2^-this.
constexpr long lifting_margin = 12;
/// The same for a numerator over a known denominator, of which there may be millions.
constexpr std::size_t first_numerator_margin = 36;

/// Whether the entries of every row add up to less than 2^62 in size.
bool has_short_rows(const Block& block) {
  return std::ranges::all_of(block.rows.edges, [](Edge e) { return e.weight < long_weight; }) &&
         std::ranges::all_of(block.diagonal, [](const Integer& x) { return bit_length(x) < 60; }) &&
         block.size() < std::size_t{1} << 30U;
}

/// Keeps  A (the digits so far) + p^(their number) * residual = right,  for one prime p.
class Lifting {
 public:
  Lifting(const Block& block, Factors factors, const std::vector<Integer>& right, bool short_rows)
      : block_(block), factors_(std::move(factors)), short_rows_(short_rows) {
    if (short_rows) words_.resize(block.size());
    for (State i = 0; i < block.size(); ++i) {
      if (short_rows && bit_length(right[i]) < prime_bits) {
        words_[i] = right[i].get_si();
      } else {
        long_parts_.emplace_back(i, right[i]);
      }
    }
  }

  std::uint64_t prime() const { return factors_.modulus().prime(); }
  std::vector<std::int64_t> next_digits() { return short_rows_ ? in_words() : in_integers(); }

 private:
  // The residual is a word, plus what is left of a long right side, which hands over a digit at a
  // time. As the next residual is known to fit, arithmetic modulo 2^64 finds it.
  std::vector<std::int64_t> in_words() {
    const Modulus modulus = factors_.modulus();
    for (auto& [i, rest] : long_parts_) {
      const long sign = sgn(rest);
      words_[i] +=
          sign * static_cast<long>(mpz_tdiv_q_ui(rest.get_mpz_t(), rest.get_mpz_t(), prime()));
    }
    std::erase_if(long_parts_, [](const auto& part) { return sgn(part.second) == 0; });
    std::vector<Residue> x(block_.size());
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = modulus.of(words_[i] + 8 * modulus.prime());
    factors_.solve(x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      std::uint64_t rest = words_[i] - block_.diagonal[i].get_ui() * x[i];
      for (const Edge edge : block_.rows[i]) rest += edge.weight * x[edge.to];
      words_[i] = modulus.exact_quotient(rest);
    }
    return {x.begin(), x.end()};
  }

  std::vector<std::int64_t> in_integers() {
    std::vector<Residue> x(block_.size());
    for (const auto& [i, rest] : long_parts_) x[i] = mpz_fdiv_ui(rest.get_mpz_t(), prime());
    factors_.solve(x);
    std::vector<std::int64_t> digits(x.begin(), x.end());
    Integer product;
    for (auto& [i, rest] : long_parts_) {
      poll_cancellation(i);
      row_product(block_, i, digits, product);
      rest -= product;
      mpz_divexact_ui(rest.get_mpz_t(), rest.get_mpz_t(), prime());
    }
    return digits;
  }

  const Block& block_;
  Factors factors_;
  bool short_rows_;
  std::vector<std::int64_t> words_;
  std::vector<std::pair<State, Integer>> long_parts_;
};

/// Replaces a remainder by the one nearest to 0, and tells whether that has at most `bits` bits.
bool balance(Integer& x, const Integer& modulus, std::size_t bits) {
  if (bit_length(x) > bits) x -= modulus;
  return bit_length(x) <= bits;
}

/// The liftings for all primes, and the fractions that their digits spell.
class JointLifting {
 public:
  JointLifting(const Block& block, const FillPattern& pattern, const std::vector<Integer>& right,
               std::size_t primes)
      : block_(block),
        pattern_(pattern),
        right_(right),
        short_rows_(has_short_rows(block)),
        liftings_(primes),
        digits_{std::vector<std::uint64_t>(primes), {}},
        reconstruction_(block, right) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      excess_ = std::max(excess_, static_cast<long>(bit_length(right[i])) -
                                      static_cast<long>(bit_length(block.diagonal[i])));
    }
  }

  /// How many digits the next attempt should have. It is even, so that two cores share the work.
  std::size_t digits_due() const {
    std::size_t count = digits_.rows.size() + 2;
    while (spare_bits(count) < 2 || !reconstruction_.is_due(spare_bits(count))) count += 2;
    return count;
  }

  void extend_to(std::size_t count) {
    const std::size_t known = digits_.rows.size();
    digits_.rows.resize(count);
    const std::size_t primes = liftings_.size();
    parallel_for_if(primes > 1, primes, [&](std::size_t k) {
      for (std::size_t t = known; t < count; ++t) {
        if (t % primes != k) continue;
        digits_.rows[t] = lifting(k).next_digits();
        progress_.advance(prime_bits);
      }
    });
  }

  std::optional<Solution> attempt() {
    const DigitReader reader(digits_, digits_.rows.size(), 1, 0);
    return reconstruction_.attempt(
        spare_bits(digits_.rows.size()),
        [&](std::size_t i, const Integer& scale, Rational& to) {
          return guess(reader, i, scale, to);
        },
        [&](const Integer& scale, std::size_t bits) { return numerator_guess(scale, bits); });
  }

 private:
  Lifting& lifting(std::size_t k) {
    std::unique_ptr<Lifting>& slot = liftings_[k];
    // Every pivot is a ratio of positive minors, so only finitely many primes can fail.
    for (std::size_t index = k; !slot; index += liftings_.size()) {
      digits_.primes[k] = lifting_prime(index);
      if (std::optional<Factors> factors = Factors::of(block_, pattern_, digits_.primes[k])) {
        slot = std::make_unique<Lifting>(block_, std::move(*factors), right_, short_rows_);
      }
    }
    return *slot;
  }

  /// The bits that a numerator and a denominator may share, beyond the size of the right side.
  double spare_bits(std::size_t count) const {
    return static_cast<double>(static_cast<long>(count * prime_bits) - excess_ - lifting_margin);
  }

  bool guess(const DigitReader& reader, std::size_t i, const Integer& scale,
             Rational& fraction) const {
    const auto denominator_bits = static_cast<std::size_t>(spare_bits(digits_.rows.size()) / 2);
    const std::size_t numerator_bits = denominator_bits + excess_;
    if (bit_length(scale) > denominator_bits) return false;
    Integer value;
    reader.read(i, value);
    value = value * scale % reader.modulus();
    fraction = value;
    if (balance(fraction.get_num(), reader.modulus(), numerator_bits)) return true;
    Fmpq found;
    const Integer one = 1;
    if (fmpq_reconstruct_fmpz_2(found, to_fmpz(value), to_fmpz(reader.modulus()),
                                to_fmpz(one << numerator_bits),
                                to_fmpz((one << denominator_bits) / scale)) == 0) {
      return false;
    }
    fraction = from_fmpq(found);
    return true;
  }

  // Over a known denominator an entry is an integer, for which half of the digits are enough.
  NumeratorGuess numerator_guess(const Integer& scale, std::size_t bits) {
    // If this is called again, a wrong numerator may have passed. So the margin grows.
    const std::size_t margin = numerator_margin_;
    numerator_margin_ += 8;
    bits = std::max(bits, bit_length(scale) + excess_);
    const std::size_t count = std::min(digits_.rows.size(), (bits + margin + 8) / prime_bits + 1);
    const std::size_t most_bits = std::max(bits + margin, count * prime_bits) - margin;
    return [reader = DigitReader(digits_, count, scale, block_.size()), most_bits](
               std::size_t i, Integer& numerator) {
      reader.read(i, numerator);
      return balance(numerator, reader.modulus(), most_bits);
    };
  }

  const Block& block_;
  const FillPattern& pattern_;
  const std::vector<Integer>& right_;
  bool short_rows_;
  std::vector<std::unique_ptr<Lifting>> liftings_;
  Digits digits_;
  Reconstruction reconstruction_;
  Progress progress_{"finding bits of the values", 0};
  /// By about how many bits a numerator is longer than its denominator, at the least.
  long excess_ = 0;
  std::size_t numerator_margin_ = first_numerator_margin;
};

}  // namespace

std::size_t primes_worth_using(const FillPattern& pattern) {
  constexpr std::size_t entries_worth_a_thread = 30'000;
  /// The factors for further primes may take 400 MB.
  constexpr std::size_t spare_entries = 50'000'000;
  const std::size_t entries = pattern.entries() + 8 * pattern.order.size();
  if (entries < entries_worth_a_thread) return 1;
  return std::min({static_cast<std::size_t>(jobs()), std::size_t{4}, 1 + spare_entries / entries});
}

Solution solve_by_lifting(const Block& block, const FillPattern& pattern,
                          const std::vector<Integer>& right, std::size_t primes) {
  JointLifting lifting(block, pattern, right, primes);
  const auto work_a_digit = static_cast<double>(pattern.entries() + 50 * block.size());
  while (true) {
    const std::size_t digits = lifting.digits_due();
    // The last round overshoots by up to a twelfth, which must not count against the limits.
    const std::size_t needed = digits - digits / 12;
    require_room(needed * block.size());
    if (work_a_digit * static_cast<double>(needed) > max_block_work) refuse_work(block);
    lifting.extend_to(digits);
    if (std::optional<Solution> x = lifting.attempt()) return std::move(*x);
  }
}

}  // namespace exacta::solve::linear
