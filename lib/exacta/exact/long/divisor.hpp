// Internal. Many divisions by one long number, by Barrett's method: a product with its reciprocal
// estimates each quotient, and the remainder corrects the estimate.
#pragma once

#include <cstddef>
#include <optional>

#include "exacta/exact/long/multiplier.hpp"

namespace exacta::detail {

struct Division {
  Integer quotient;
  Integer remainder;
};

class Divisor {
 public:
  /// For a positive divisor, and quotients of at most this many bits.
  Divisor(Integer divisor, std::size_t quotient_bits);

  /// x must not be negative. Several threads may divide at once.
  Division divide(const Integer& x) const;

 private:
  /// A factor of many products, whose other factors have at most `other_bits`.
  struct FixedFactor {
    FixedFactor(const Integer& factor, std::size_t other_bits)
        : multiplier(bit_length(factor), other_bits), transformed(multiplier.transform(factor)) {}

    Integer times(const Integer& x) const {
      return multiplier.product(multiplier.transform(x), transformed);
    }

    Multiplier multiplier;
    Transformed transformed;
  };

  Integer divisor_;
  std::size_t quotient_bits_;
  /// Both are empty where GMP divides.
  std::optional<FixedFactor> by_reciprocal_;
  std::optional<FixedFactor> by_divisor_;
};

}  // namespace exacta::detail
