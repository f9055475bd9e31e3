#include "exacta/exact/series/rational_series.hpp"

#include <flint/fmpz_vec.h>

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"

namespace exacta {

void require_series_bits(double bits) {
  constexpr double most_bits = 8.0 * 256 * 1024 * 1024;
  if (bits > most_bits) {
    throw LimitError("the series would take more than 256 MB, which is the limit");
  }
}

RationalSeries::RationalSeries(const std::vector<Rational>& coefficients) {
  const Integer denominator = common_denominator(coefficients);
  const long count = std::ssize(coefficients);
  require_series_bits(static_cast<double>(count) * static_cast<double>(bit_length(denominator)));
  for (long k = count - 1; k >= 0; --k) {
    const Rational& c = coefficients[k];
    if (c == 0) continue;
    fmpq_poly_set_coeff_fmpz(value_, k, to_fmpz(denominator / c.get_den() * c.get_num()));
  }
  fmpz_set(value_->den, to_fmpz(denominator));
}

Rational RationalSeries::operator[](long k) const {
  Fmpq result;
  fmpq_poly_get_coeff_fmpq(result, value_, k);
  return from_fmpq(result);
}

std::size_t RationalSeries::bytes() const {
  std::size_t words = size() + fmpz_size(value_->den);
  for (long k = 0; k < size(); ++k) words += fmpz_size(value_->coeffs + k);
  return words * sizeof(ulong);
}

double RationalSeries::coefficient_bits() const {
  const long above = std::abs(_fmpz_vec_max_bits(value_->coeffs, size()));
  return static_cast<double>(std::max(above, static_cast<long>(fmpz_bits(value_->den))));
}

RationalSeries RationalSeries::shifted(long k, long length) const {
  RationalSeries result;
  if (k >= length || -k >= size()) return result;
  fmpq_poly_set_trunc(result.value_, value_, length - k);
  if (k > 0) fmpq_poly_shift_left(result.value_, result.value_, k);
  if (k < 0) fmpq_poly_shift_right(result.value_, result.value_, -k);
  return result;
}

RationalSeries RationalSeries::plus(const RationalSeries& other, long length) const {
  RationalSeries result;
  fmpq_poly_add(result.value_, value_, other.value_);
  fmpq_poly_truncate(result.value_, length);
  require_series_bits(8 * static_cast<double>(result.bytes()));
  return result;
}

RationalSeries RationalSeries::times(const Rational& factor) const {
  require_series_bits(static_cast<double>(size()) *
                      (coefficient_bits() + static_cast<double>(bit_length(factor.get_num()))));
  RationalSeries result;
  fmpq_poly_scalar_mul_fmpq(result.value_, value_, to_fmpq(factor));
  return result;
}

RationalSeries RationalSeries::times(const RationalSeries& other, long length) const {
  throw_if_cancelled();
  // FLINT multiplies as if all the coefficients were the longest, which is about twice the need.
  require_series_bits(static_cast<double>(std::min(length, size() + other.size())) *
                      (coefficient_bits() + other.coefficient_bits()) / 2);
  RationalSeries result;
  fmpq_poly_mullow(result.value_, value_, other.value_, length);
  return result;
}

RationalSeries RationalSeries::derivative() const {
  RationalSeries result;
  fmpq_poly_derivative(result.value_, value_);
  return result;
}

RationalSeries RationalSeries::integral() const {
  // The common denominator gains the least common multiple of 1..n, which has about 1.44 n bits.
  const auto n = static_cast<double>(size());
  require_series_bits(n * 1.44 * n);
  RationalSeries result;
  fmpq_poly_integral(result.value_, value_);
  return result;
}

/// Coefficients lengthen about in proportion to their place, so the first eighth foretells the
/// rest.
void RationalSeries::require_room(Operation operation, long length) const {
  throw_if_cancelled();
  const auto n = static_cast<double>(length);
  if (n * n * (coefficient_bits() + 16) < 1e8) return;
  require_series_bits(n * coefficient_bits());
  if (length >= 16) require_series_bits(n * 8 * apply(operation, length / 8).coefficient_bits());
}

RationalSeries RationalSeries::apply(Operation operation, long length) const {
  RationalSeries result;
  if (length < 1) return result;
  const RationalSeries known = shifted(0, length);
  known.require_room(operation, length);
  operation(result.value_, known.value_, length);
  return result;
}

RationalSeries RationalSeries::inverse(long length) const {
  if (is_zero_at(0)) throw InputError("division by zero");
  return apply([](auto* result, const auto* f, slong n) { fmpq_poly_inv_series(result, f, n); },
               length);
}

RationalSeries RationalSeries::square_root(long length) const {
  if ((*this)[0] != 1) throw InputError("the series must start with 1");
  return apply(fmpq_poly_sqrt_series, length);
}

RationalSeries RationalSeries::exp(long length) const {
  if (!is_zero_at(0)) throw InputError("the series must start with 0");
  return apply(fmpq_poly_exp_series, length);
}

std::pair<RationalSeries, RationalSeries> RationalSeries::sin_cos(long length) const {
  if (!is_zero_at(0)) throw InputError("the series must start with 0");
  std::pair<RationalSeries, RationalSeries> result;
  if (length < 1) return result;
  const RationalSeries known = shifted(0, length);
  known.require_room(fmpq_poly_cos_series, length);
  fmpq_poly_sin_cos_series(result.first.value_, result.second.value_, known.value_, length);
  return result;
}

}  // namespace exacta
