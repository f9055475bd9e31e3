// The first coefficients of a power series over the rationals, with FLINT's fast arithmetic.
// Each operation gives the terms below `length`, and throws LimitError if they would be too large.
#pragma once

#include "exacta/exact/flint.hpp"

// clang-format off
#include <flint/fmpq_poly.h>
// clang-format on

#include <cstddef>
#include <utility>
#include <vector>

namespace exacta {

/// Throws LimitError for a series of more than 256 MB.
void require_series_bits(double bits);

class RationalSeries {
 public:
  RationalSeries() = default;
  explicit RationalSeries(const std::vector<Rational>& coefficients);

  /// The coefficients from this one on are zero.
  long size() const { return value_->length; }
  bool is_zero_at(long k) const { return k >= size() || value_->coeffs[k] == 0; }
  Rational operator[](long k) const;
  std::size_t bytes() const;

  /// Times x^k, without any terms of negative degree.
  RationalSeries shifted(long k, long length) const;
  RationalSeries plus(const RationalSeries& other, long length) const;
  RationalSeries times(const Rational& factor) const;
  RationalSeries times(const RationalSeries& other, long length) const;
  RationalSeries derivative() const;
  RationalSeries integral() const;

  /// The constant term must not be 0.
  RationalSeries inverse(long length) const;
  /// The constant term must be 1.
  RationalSeries square_root(long length) const;
  // For these, the constant term must be 0.
  RationalSeries exp(long length) const;
  std::pair<RationalSeries, RationalSeries> sin_cos(long length) const;

 private:
  using Operation = void (*)(fmpq_poly_struct*, const fmpq_poly_struct*, slong);

  /// Those of the longest numerator and of the common denominator.
  double coefficient_bits() const;
  RationalSeries apply(Operation operation, long length) const;
  void require_room(Operation operation, long length) const;

  Owned<fmpq_poly_struct, fmpq_poly_init, fmpq_poly_clear> value_;
};

}  // namespace exacta
