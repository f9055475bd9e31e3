// Arithmetic on rational functions that counts its cost, so that limits never go by time.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "exacta/exact/symbolic/rational_function.hpp"

namespace exacta::solve {

/// In steps of about a nanosecond.
inline constexpr double max_symbolic_work = 1e11;

/// Several threads may share one. An operation that passes the limit throws LimitError.
class SymbolicWork {
 public:
  RationalFunction add(const RationalFunction& a, const RationalFunction& b);
  RationalFunction multiply(const RationalFunction& a, const RationalFunction& b);
  RationalFunction divide(const RationalFunction& a, const RationalFunction& b);
  /// In halves, which keeps the denominators short.
  RationalFunction sum(std::span<const RationalFunction> terms);

  double done() const { return static_cast<double>(done_.load()); }
  /// Throws LimitError if this much more would pass the limit.
  void require(double more) const;

 private:
  RationalFunction counted(const RationalFunction& a, const RationalFunction& b,
                           RationalFunction result, std::size_t passes);

  std::atomic<std::uint64_t> done_ = 0;
};

/// The least common multiple of the denominators, a polynomial with integer coefficients.
RationalFunction common_denominator(std::span<const RationalFunction> values);

}  // namespace exacta::solve
