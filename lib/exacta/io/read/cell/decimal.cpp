// Whether a printed decimal stands for a number.
#include "exacta/io/read/cell/figure.hpp"
#include "exacta/io/read/cell/numeral.hpp"
#include "exacta/lang/arithmetic.hpp"

namespace exacta::io {
namespace {

/// At an exact half, documents round away from zero or to the even digit, and both are right.
bool is_rounding(const Rational& printed, const Rational& unit, const lang::Value& computed) {
  const int low = lang::order(computed, Rational(printed - unit / 2));
  if (low < 0) return false;
  const int high = lang::order(computed, Rational(printed + unit / 2));
  if (high > 0) return false;
  if (low != 0 && high != 0) return true;
  const bool away_from_zero = low == 0 ? printed > 0 : printed < 0;
  return away_from_zero || is_integer(printed / unit / 2);
}

bool is_truncation(const Figure& printed, const Rational& unit, const lang::Value& computed) {
  const bool negative = printed.value < 0 || parts_of(printed.text).sign < 0;
  const lang::Value size = negative ? lang::negate(computed) : computed;
  const Rational least = abs(printed.value);
  return lang::order(size, least) >= 0 && lang::order(size, Rational(least + unit)) < 0;
}

}  // namespace

bool is_decimal_for(const Figure& decimal, const lang::Value& number) {
  if (number.is_infinity()) return false;
  const Rational unit = power(10, -decimal.places);
  return decimal.truncated ? is_truncation(decimal, unit, number)
                           : is_rounding(decimal.value, unit, number);
}

}  // namespace exacta::io
