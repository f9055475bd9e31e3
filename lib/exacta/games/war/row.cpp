#include "exacta/games/war/row.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"

namespace exacta::war {
namespace {

constexpr std::size_t cards_in_a_block = 256;

std::size_t block_count(std::size_t cards) { return (cards - 1) / cards_in_a_block + 1; }

/// Calls body(block, i) for each i below `cards`, one block on each core at a time.
template <class Body>
void for_each_in_blocks(std::size_t cards, const Body& body) {
  parallel_for(block_count(cards), [&](std::size_t block) {
    const std::size_t end = std::min(cards, (block + 1) * cards_in_a_block);
    for (std::size_t i = block * cards_in_a_block; i < end; ++i) {
      throw_if_cancelled();
      body(block, i);
    }
  });
}

}  // namespace

Row::Row(std::vector<Integer> shares) : numerators_(std::move(shares)) {
  Integer content = 0;
  for (const Integer& share : numerators_) {
    throw_if_cancelled();
    denominator_ += share;
    if (mpz_divisible_p(share.get_mpz_t(), content.get_mpz_t()) == 0) content = gcd(content, share);
  }
  if (denominator_ < 0) content = -content;
  if (content == 1) return;
  denominator_ /= content;
  for (Integer& x : numerators_) {
    throw_if_cancelled();
    mpz_divexact(x.get_mpz_t(), x.get_mpz_t(), content.get_mpz_t());
  }
}

Rational Row::sum(const Hand& hand) const {
  Integer total = 0;
  for (const int card : hand) total += numerators_[card - 1];
  return ratio(total, denominator_);
}

/// Whatever cancels from any one value divides this, which is nearly always short.
Integer Row::cancelling_factors() const {
  std::vector<Integer> products(block_count(numerators_.size()), 1);
  for_each_in_blocks(numerators_.size(), [&](std::size_t block, std::size_t i) {
    if (numerators_[i] != 0) products[block] = products[block] * numerators_[i] % denominator_;
  });
  Integer product = 1;
  for (const Integer& part : products) product = product * part % denominator_;
  return gcd(product, denominator_);
}

std::vector<Rational> Row::values() const {
  const Integer factors = cancelling_factors();
  std::vector<Rational> result(numerators_.size());
  for_each_in_blocks(result.size(), [&](std::size_t, std::size_t i) {
    if (numerators_[i] == 0) return;
    const Integer common = gcd(numerators_[i], factors);
    mpz_divexact(result[i].get_num_mpz_t(), numerators_[i].get_mpz_t(), common.get_mpz_t());
    mpz_divexact(result[i].get_den_mpz_t(), denominator_.get_mpz_t(), common.get_mpz_t());
  });
  return result;
}

}  // namespace exacta::war
