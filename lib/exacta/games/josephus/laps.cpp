// With m = q - 1, a lap takes H m + L to H q + (the lap of L). So k laps take H m^k + L to
// H q^k + (k laps of L), and only the short number L need be followed lap by lap.
#include "exacta/games/josephus/laps.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "exacta/base/context.hpp"

namespace exacta::josephus::detail {
namespace {

/// Numbers of up to this many digits in base m are followed digit by digit.
constexpr std::size_t few_digits = 6;

/// A lap adds to each digit in base m the digit above it, and 1 to round up. The caller leaves
/// room for the result.
template <std::size_t count>
void follow_digits(Integer& d, std::uint64_t m, std::uint64_t laps) {
  std::array<std::uint64_t, count + 1> digits{};
  for (std::uint64_t& digit : digits) digit = mpz_tdiv_q_ui(d.get_mpz_t(), d.get_mpz_t(), m);
  for (; laps > 0; --laps) {
    std::uint64_t carry = digits[0] != 0 ? 1 : 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t sum = digits[i] + digits[i + 1] + carry;
      carry = sum >= m ? 1 : 0;
      digits[i] = std::min(sum, sum - m);
    }
  }
  for (std::size_t i = count; i-- > 0;) d = d * m + digits[i];
}

class Laps {
 public:
  explicit Laps(std::uint64_t step) : m_(step - 1) {
    // L is below m^k, so that k laps leave it at most q^k.
    for (; word_q_ <= std::numeric_limits<std::uint64_t>::max() / 2 / step; ++word_laps_) {
      word_q_ *= step;
      word_m_ *= m_;
    }
    blocks_.push_back({word_laps_ * words_in_a_block, 0, 0});
    mpz_ui_pow_ui(blocks_[0].m_power.get_mpz_t(), m_, blocks_[0].laps);
    mpz_ui_pow_ui(blocks_[0].q_power.get_mpz_t(), step, blocks_[0].laps);
  }

  /// At most m laps. They multiply d + m by less than 3.
  void advance(Integer& d, std::uint64_t laps) {
    const Integer most = 3 * (d + m_);
    if (most < power(m_, 3)) return follow_digits<3>(d, m_, laps);
    if (most < power(m_, 4)) return follow_digits<4>(d, m_, laps);
    if (most < power(m_, few_digits)) return follow_digits<few_digits>(d, m_, laps);
    advance_far(d, laps);
  }

  /// Any number of laps.
  void advance_far(Integer& d, std::uint64_t laps) {
    while (blocks_.back().laps * block_growth <= laps &&
           bit_length(blocks_.back().q_power) * block_growth * 2 <= bit_length(d)) {
      const Block& last = blocks_.back();
      blocks_.push_back({last.laps * block_growth, power(last.m_power, block_growth).get_num(),
                         power(last.q_power, block_growth).get_num()});
    }
    by_blocks(d, laps, blocks_.size());
  }

 private:
  static constexpr std::uint64_t words_in_a_block = 4;
  static constexpr std::uint64_t block_growth = 4;

  struct Block {
    std::uint64_t laps;
    Integer m_power;
    Integer q_power;
    Integer high{};
    Integer low{};
  };

  /// Uses the first `levels` sizes of block.
  void by_blocks(Integer& d, std::uint64_t laps, std::size_t levels) {
    while (levels-- > 0) {
      Block& block = blocks_[levels];
      for (; laps >= block.laps && d > block.m_power; laps -= block.laps) {
        throw_if_cancelled();
        mpz_tdiv_qr(block.high.get_mpz_t(), block.low.get_mpz_t(), d.get_mpz_t(),
                    block.m_power.get_mpz_t());
        by_blocks(block.low, block.laps, levels);
        mpz_mul(d.get_mpz_t(), block.high.get_mpz_t(), block.q_power.get_mpz_t());
        d += block.low;
      }
    }
    for (; laps >= word_laps_; laps -= word_laps_) by_word(d, word_laps_, word_m_, word_q_);
    for (; laps > 0; --laps) by_word(d, 1, m_, m_ + 1);
  }

  void by_word(Integer& d, std::uint64_t laps, std::uint64_t m_power, std::uint64_t q_power) const {
    std::uint64_t low = mpz_tdiv_q_ui(d.get_mpz_t(), d.get_mpz_t(), m_power);
    for (; laps > 0; --laps) low += (low + m_ - 1) / m_;
    d *= q_power;
    d += low;
  }

  std::uint64_t m_;
  /// As many laps as a word can hold, with the powers of m and q for them.
  std::uint64_t word_laps_ = 0;
  std::uint64_t word_m_ = 1;
  std::uint64_t word_q_ = 1;
  std::vector<Block> blocks_;
};

}  // namespace

// A lap multiplies D + m by at most q/m, so k laps multiply it by at most e^(k/m). That is below 2
// for k <= 2m/3, and below m/(m - k) for k < m. So each round knows how many laps it may take
// without passing the bound before the last of them.
Integer first_lap_past(Integer start, const Integer& bound, std::uint64_t step,
                       Progress& progress) {
  constexpr std::uint64_t most_laps_a_round = 1U << 24U;
  constexpr std::uint64_t longest_plain_step = 4096;
  const std::uint64_t m = step - 1;
  // A few short laps take less time than the rounds below take to plan.
  if (step <= longest_plain_step && bit_length(bound) < 63) {
    const std::uint64_t last = bound.get_ui();
    std::uint64_t d = start.get_ui();
    while (d <= last) d += (d + m - 1) / m;
    return d;
  }
  Laps sequence(step);
  Integer d = std::move(start);
  while (d <= bound) {
    const Integer padded = d + m;
    const std::size_t spare_bits =
        bit_length(bound) - std::min(bit_length(bound), bit_length(padded) + 1);
    // Rounds at most double the length of D, so that the blocks keep up with it.
    Integer safe = Integer(m) * 2 * std::min(spare_bits, bit_length(d)) / 3;
    if (spare_bits == 0 && padded < bound) safe = (bound - padded) * m / bound;
    std::uint64_t laps = std::min(safe, Integer(most_laps_a_round)).get_ui() + 1;
    if (bit_length(d) < few_digits * bit_length(m)) {
      laps = std::min(laps, m);
      sequence.advance(d, laps);
    } else {
      sequence.advance_far(d, laps);
    }
    progress.advance(laps);
  }
  return d;
}

}  // namespace exacta::josephus::detail
