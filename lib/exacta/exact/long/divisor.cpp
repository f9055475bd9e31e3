#include "exacta/exact/long/divisor.hpp"

#include <utility>

namespace exacta::detail {
namespace {

/// Bits kept beyond those needed, so that rounding errors stay within a few units.
constexpr std::size_t guard_bits = 16;

/// 2^(n + bits) / d to within a few units, where d has n bits. Newton's step takes x to
/// x + x (1 - d x), and doubles the bits that are right.
Integer reciprocal_of(const Integer& d, std::size_t bits) {
  const std::size_t kept = std::min(bit_length(d), bits + guard_bits);
  const Integer top = d >> (bit_length(d) - kept);
  const std::size_t half = bits / 2 + guard_bits;
  if (!Multiplier::suits(kept, half)) return (Integer(1) << (kept + bits)) / top;
  const Integer rough = reciprocal_of(top, half);
  const Integer error = (Integer(1) << (kept + half)) - long_product(top, rough);
  const std::size_t dropped = kept - std::min(kept, half);
  return (rough << (bits - half)) +
         (long_product(rough, error >> dropped) >> (kept + 2 * half - bits - dropped));
}

}  // namespace

Divisor::Divisor(Integer divisor, std::size_t quotient_bits)
    : divisor_(std::move(divisor)), quotient_bits_(quotient_bits) {
  const std::size_t room = quotient_bits + guard_bits;
  if (!Multiplier::suits(room, room) || !Multiplier::suits(bit_length(divisor_), room)) return;
  by_reciprocal_.emplace(reciprocal_of(divisor_, quotient_bits), room);
  by_divisor_.emplace(divisor_, room);
}

Division Divisor::divide(const Integer& x) const {
  Integer estimate;
  Integer rest;
  if (by_reciprocal_ && by_divisor_) {
    estimate = by_reciprocal_->times(x >> bit_length(divisor_)) >> quotient_bits_;
    rest = x - by_divisor_->times(estimate);
  }
  // This makes the result exact whatever the estimate. After a good one it takes linear time.
  Division result;
  mpz_fdiv_qr(result.quotient.get_mpz_t(), result.remainder.get_mpz_t(),
              (by_divisor_ ? rest : x).get_mpz_t(), divisor_.get_mpz_t());
  result.quotient += estimate;
  return result;
}

}  // namespace exacta::detail
