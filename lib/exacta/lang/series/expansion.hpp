// Expands a function at 0 by calling it on a series, with more terms until enough are known.
#pragma once

#include <functional>

#include "exacta/lang/series/series.hpp"

namespace exacta::lang {

inline constexpr long max_series_terms = 100'000;

/// The Laurent series of a function in x, as far as it was asked for.
class Expansion {
 public:
  /// Finds every coefficient below x^end. Throws InputError if the function has a fractional power
  /// of x below that, and UndecidedError if it divides by what cannot be told from 0.
  Expansion(const std::function<Value(const Value&)>& function, long end);

  long end() const { return end_; }
  /// The coefficient of x^k, for k below the end.
  Value operator[](long k) const { return series_[k * root_]; }
  /// Throws InputError if a negative power of x has a coefficient.
  void refuse_pole() const;

 private:
  void refuse_fractional_powers() const;

  long end_;
  /// The series is in t, where x = t^root.
  long root_ = 1;
  Series series_;
};

}  // namespace exacta::lang
