#include "exacta/solve/chain/linear/floating/expansion.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace exacta::solve::linear {
namespace {

constexpr int digit_bits = 53;

/// The size of the largest entry, or 0 if any is not finite.
double largest_entry(const FloatSystem::Correction& correction) {
  if (!std::isfinite(norm(correction.y) + correction.c)) return 0;
  double largest = std::abs(correction.c);
  for (const double entry : correction.y) largest = std::max(largest, std::abs(entry));
  return largest;
}

}  // namespace

Expansion::Expansion(const Block& block, const std::vector<Integer>& right,
                     const std::vector<Integer>& v)
    : block_(block),
      v_(v),
      residual_(right),
      scaled_(block, right),
      log_start_(scaled_.log_norm()),
      log_residual_(log_start_) {}

bool Expansion::improve(FloatSystem& system, std::size_t patience) {
  if (norm(scaled_.values) == 0) {
    log_residual_ -= std::abs(log_residual_) + 64;
    return true;
  }
  const FloatSystem::Correction correction = system.solve(scaled_.values, patience);
  const double largest = largest_entry(correction);
  if (!(largest > 0x1p-500)) return false;
  const int shift = digit_bits - 1 - std::ilogb(largest);
  const double unit = std::ldexp(1, shift);
  Pass pass{{}, std::llrint(correction.c * unit), scaled_.exponent - scale_ - shift};
  pass.digits.reserve(block_.size());
  for (const double entry : correction.y) pass.digits.push_back(std::llrint(entry * unit));

  apply(pass, 1);
  ScaledVector next(block_, residual_);
  const double log_next = next.log_norm() - static_cast<double>(scale_);
  if (log_next > log_residual_ - 2) {
    apply(pass, -1);
    scaled_ = ScaledVector(block_, residual_);
    return false;
  }
  const auto log_step = static_cast<double>(pass.exponent + digit_bits);
  log_size_ = std::max(log_size_, log_step);
  log_growth_ = std::max(log_growth_, log_step - log_residual_);
  log_residual_ = std::isfinite(log_next) ? log_next : log_residual_ - 64;
  scaled_ = std::move(next);
  passes_.push_back(std::move(pass));
  return true;
}

void Expansion::apply(const Pass& pass, int sign) {
  const auto finer = static_cast<mp_bitcnt_t>(std::max(0L, -pass.exponent - scale_));
  scale_ += static_cast<long>(finer);
  const auto shift = static_cast<mp_bitcnt_t>(pass.exponent + scale_);
  const Integer border = static_cast<long>(pass.border);
  border_ = (border_ << finer) + sign * (border << shift);
  Integer product;
  for (std::size_t i = 0; i < block_.size(); ++i) {
    poll_cancellation(i);
    row_product(block_, i, pass.digits, product);
    if (pass.border != 0) mpz_addmul(product.get_mpz_t(), border.get_mpz_t(), v_[i].get_mpz_t());
    if (shift != 0) product <<= shift;
    residual_[i] <<= finer;
    sign > 0 ? residual_[i] -= product : residual_[i] += product;
  }
}

// Digits are added in place, 32 bits to a column, and then the carries are settled.
void Expansion::entry(std::size_t i, Integer& x) const {
  const auto words = static_cast<std::size_t>(scale_ + static_cast<long>(log_size_)) / 64 + 2;
  // Most answers of large blocks are short, and for them no memory is allocated.
  std::array<Wide, 16> few{};
  std::vector<Wide> many(2 * words > few.size() ? 2 * words : 0);
  Wide* columns = many.empty() ? few.data() : many.data();
  for (const Pass& pass : passes_) {
    const auto place = static_cast<std::size_t>(pass.exponent + scale_);
    columns[place / 32] += Wide{pass.digits[i]} * (std::int64_t{1} << (place % 32));
  }
  mp_limb_t* limbs = mpz_limbs_write(x.get_mpz_t(), static_cast<mp_size_t>(words));
  Wide carry = 0;
  for (std::size_t k = 0; k < words; ++k) {
    carry += columns[2 * k] + columns[2 * k + 1] * (Wide{1} << 32U);
    limbs[k] = static_cast<mp_limb_t>(carry);
    carry >>= 64U;
  }
  const auto size = static_cast<mp_size_t>(words);
  if (carry < 0) mpn_neg(limbs, limbs, size);
  mpz_limbs_finish(x.get_mpz_t(), carry < 0 ? -size : size);
}

}  // namespace exacta::solve::linear
