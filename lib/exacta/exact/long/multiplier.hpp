// Internal. Products of long integers by transforms, where a factor that is used several times is
// transformed once. An integer is cut into digits of 88 bits, which are convolved modulo four
// primes. Each result is checked modulo a fifth.
#pragma once

#include <cstddef>
#include <cstdint>

#include "exacta/exact/long/ntt.hpp"
#include "exacta/exact/numbers.hpp"

namespace exacta::detail {

/// A factor, ready for the Multiplier that made it.
struct Transformed {
  Points points;
  /// The factor modulo the fifth prime.
  std::uint64_t check = 0;
};

class Multiplier {
 public:
  /// False where GMP must do it: for short, lopsided or enormous factors, or without AVX2.
  static bool suits(std::size_t left_bits, std::size_t right_bits);

  /// For factors of at most these lengths, which suit it.
  Multiplier(std::size_t left_bits, std::size_t right_bits);

  /// Whether a transform takes longer than starting a thread does.
  bool is_worth_threads() const;

  /// Of |x|.
  Transformed transform(const Integer& x) const;

  /// It works in the memory of `a`.
  Integer product(Transformed a, const Transformed& b) const;
  /// a b + c d.
  Integer dot(const Transformed& a, const Transformed& b, const Transformed& c,
              const Transformed& d) const;

 private:
  Integer recover(Transformed result) const;

  std::size_t digits_;
  Ntt ntt_;
};

/// a b, by transforms where they suit it.
Integer long_product(const Integer& a, const Integer& b);

}  // namespace exacta::detail
