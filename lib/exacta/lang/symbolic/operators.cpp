#include "exacta/lang/symbolic/operators.hpp"

#include <fmt/format.h>

#include "exacta/base/errors.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/series/series.hpp"

namespace exacta::lang {
namespace {

void require_rational_function(char sign, const Value& x) {
  if (x.is_symbolic() || x.is_rational()) return;
  if (!x.is_number()) throw InputError(fmt::format("{} needs numbers, not {}", sign, describe(x)));
  throw InputError(fmt::format(
      "symbols go only with rational numbers, not with {}{}", describe(x),
      x.is_real() ? "; write a symbol in its place, and give that its value with subs" : ""));
}

Value symbolic_power(const Value& base, const Value& exponent) {
  if (exponent.is_integer()) return power(base.rational_function(), exponent.integer());
  if (exponent.is_symbolic()) {
    throw InputError("an exponent must be a number, not " + describe(exponent));
  }
  throw InputError(fmt::format("a power of {} needs a whole exponent, not {}", describe(base),
                               describe(exponent)));
}

}  // namespace

Value formal_operation(char sign, const Value& x, const Value& y) {
  if (x.is_series() || y.is_series()) return series_operation(sign, x, y);
  if (sign == '^') return symbolic_power(x, y);
  require_rational_function(sign, x);
  require_rational_function(sign, y);
  const RationalFunction a = x.rational_function();
  const RationalFunction b = y.rational_function();
  return sign == '+' ? a + b : sign == '-' ? a - b : sign == '*' ? a * b : a / b;
}

bool formal_equal(const Value& x, const Value& y) {
  if (!x.is_series() && !y.is_series()) return x == y;
  if (x == y) return true;
  const Value& other = x.is_series() ? y : x;
  if (!is_formal(other) && !other.is_rational() && !other.is_real()) return false;
  const Value difference = series_operation('-', x, y);
  if (!difference.series().has_term()) {
    throw UndecidedError("no number of terms can prove two power series equal");
  }
  difference.series().leading();
  return false;
}

}  // namespace exacta::lang
