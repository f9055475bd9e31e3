#include "exacta/solve/chain/linear/modular/digits.hpp"

#include <algorithm>
#include <array>

namespace exacta::solve::linear {
namespace {

/// The table takes a time that is quadratic in the digits. Past this many it leaves the cache, and
/// GMP's products are quicker.
constexpr std::size_t max_table_digits = 512;
constexpr std::size_t uses_worth_a_table = 16;

}  // namespace

DigitReader::DigitReader(const Digits& digits, std::size_t count, const Integer& scale,
                         std::size_t uses)
    : digits_(digits), count_(count), bases_(std::min(count, digits.primes.size())) {
  std::vector<Integer> parts(bases_.size());
  for (std::size_t k = 0; k < bases_.size(); ++k) {
    const std::size_t places = (count - k - 1) / digits.primes.size() + 1;
    mpz_ui_pow_ui(parts[k].get_mpz_t(), digits.primes[k], places);
    modulus_ *= parts[k];
    std::vector<Integer>& squares = bases_[k].squares;
    squares.emplace_back(static_cast<unsigned long>(digits.primes[k]));
    while (places > std::size_t{1} << squares.size()) {
      squares.emplace_back(Integer(squares.back() * squares.back()));
    }
  }
  for (std::size_t k = 0; k < bases_.size(); ++k) {
    const Integer others = modulus_ / parts[k];
    Integer inverse;
    mpz_invert(inverse.get_mpz_t(), others.get_mpz_t(), parts[k].get_mpz_t());
    bases_[k].unit = inverse * scale % parts[k] * others;
  }
  if (count <= max_table_digits && uses >= uses_worth_a_table) fill_table();
}

void DigitReader::read(std::size_t entry, Integer& x) const {
  table_.empty() ? join_in_pairs(entry, x) : add_up_table(entry, x);
  x %= modulus_;
}

void DigitReader::fill_table() {
  const std::size_t words = mpz_size(modulus_.get_mpz_t());
  table_.resize(words * count_);
  for (std::size_t k = 0; k < bases_.size(); ++k) {
    Integer worth = bases_[k].unit;
    for (std::size_t t = k; t < count_; t += digits_.primes.size()) {
      for (std::size_t word = 0; word < words; ++word) {
        table_[word * count_ + t] = mpz_getlimbn(worth.get_mpz_t(), static_cast<mp_size_t>(word));
      }
      worth = worth * bases_[k].squares.front() % modulus_;
    }
  }
}

void DigitReader::add_up_table(std::size_t entry, Integer& x) const {
  // A product has 124 bits, so 16 of them fit in a sum.
  constexpr std::size_t run = 16;
  const std::size_t count = count_;
  std::array<std::uint64_t, max_table_digits> own;
  for (std::size_t t = 0; t < count; ++t) own[t] = digits_.rows[t][entry];
  const std::size_t words = mpz_size(modulus_.get_mpz_t());
  mp_limb_t* limbs = mpz_limbs_write(x.get_mpz_t(), static_cast<mp_size_t>(words + 2));
  UnsignedWide carry = 0;
  for (std::size_t word = 0; word < words; ++word) {
    const std::uint64_t* worth = table_.data() + word * count;
    UnsignedWide low = std::exchange(carry, 0);
    const auto add_run = [&](std::size_t start, std::size_t length) {
      UnsignedWide sum = 0;
#pragma GCC unroll 16
      for (std::size_t t = 0; t < length; ++t)
        sum += UnsignedWide{own[start + t]} * worth[start + t];
      low += static_cast<std::uint64_t>(sum);
      carry += sum >> 64U;
    };
    std::size_t start = 0;
    for (; start + run <= count; start += run) add_run(start, run);
    add_run(start, count - start);
    limbs[word] = static_cast<mp_limb_t>(low);
    carry += low >> 64U;
  }
  limbs[words] = static_cast<mp_limb_t>(carry);
  limbs[words + 1] = static_cast<mp_limb_t>(carry >> 64U);
  mpz_limbs_finish(x.get_mpz_t(), static_cast<mp_size_t>(words + 2));
}

void DigitReader::join_in_pairs(std::size_t entry, Integer& x) const {
  x = 0;
  const std::size_t turn = digits_.primes.size();
  std::vector<Integer> parts;
  for (std::size_t k = 0; k < bases_.size(); ++k) {
    // The first pairs fit in two words.
    parts.resize((count_ - k - 1) / (2 * turn) + 1);
    for (std::size_t i = 0, t = k; i < parts.size(); ++i, t += 2 * turn) {
      const std::int64_t high = t + turn < count_ ? digits_.rows[t + turn][entry] : 0;
      assign_wide(parts[i], Wide{high} * digits_.primes[k] + digits_.rows[t][entry]);
    }
    for (std::size_t level = 1, gap = 1; gap < parts.size(); ++level, gap *= 2) {
      for (std::size_t i = 0; i + gap < parts.size(); i += 2 * gap) {
        mpz_addmul(parts[i].get_mpz_t(), parts[i + gap].get_mpz_t(),
                   bases_[k].squares[level].get_mpz_t());
      }
    }
    mpz_addmul(x.get_mpz_t(), parts.front().get_mpz_t(), bases_[k].unit.get_mpz_t());
  }
}

}  // namespace exacta::solve::linear
