#include "exacta/lang/series/series.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/series/elementary.hpp"

namespace exacta::lang {
namespace {

/// A higher power of t is kept only as O(t^max_valuation).
constexpr long max_valuation = 1'000'000'000'000;

[[noreturn]] void fail_deep_pole() { throw LimitError("the order of a pole is limited to 10^12"); }

const Series::Variable& shared_variable(const Series& f, const Series& g) {
  if (f.variable() != g.variable()) {
    throw InputError("a series has one variable; write the others as symbols");
  }
  return f.variable();
}

const Value& as_coefficient(char sign, const Value& x) {
  if (x.is_rational() || x.is_real() || x.is_symbolic()) return x;
  throw InputError(
      fmt::format("{} on a power series needs finite numbers, not {}", sign, describe(x)));
}

}  // namespace

Series::Series(Variable variable, const Coefficients& coefficients, long shift, long precision)
    : variable_(std::move(variable)) {
  const std::optional<long> first = coefficients.first_term();
  valuation_ = std::min({first ? shift + *first : precision, precision, max_valuation});
  if (valuation_ < -max_valuation) fail_deep_pole();
  if (valuation_ == precision || valuation_ == max_valuation) return;
  length_ = std::min(precision - valuation_, variable_->length);
  coefficients_ = coefficients.shifted(shift - valuation_, length_);
  if (!coefficients_.is_rational()) variable_->is_plain = true;
}

Series Series::constant(const Variable& variable, const Value& c) {
  return {variable, Coefficients(List{c}), 0, max_valuation};
}

Series Series::remainder(const Variable& variable, long precision) {
  return {variable, {}, 0, precision};
}

Series Series::unknown(const Variable& variable) {
  Series result = remainder(variable, 0);
  result.is_known_ = false;
  return result;
}

Value Series::leading() const {
  Value c = coefficients_[0];
  if (c.is_real() && order(c, 0) == 0) {
    throw UndecidedError("the first coefficient of a series is a real that may be 0");
  }
  return c;
}

Series operator+(const Series& f, const Series& g) {
  const Series::Variable& t = shared_variable(f, g);
  if (!f.is_known() || !g.is_known()) return Series::unknown(t);
  const long low = std::min(f.valuation(), g.valuation());
  const long length = std::min(f.precision(), g.precision()) - low;
  const auto aligned = [&](const Series& h) {
    return h.coefficients().shifted(h.valuation() - low, length);
  };
  return {t, aligned(f).plus(aligned(g), length), low, low + length};
}

Series operator*(const Series& f, const Series& g) {
  const Series::Variable& t = shared_variable(f, g);
  if (!f.is_known() || !g.is_known()) return Series::unknown(t);
  const long low = f.valuation() + g.valuation();
  const long length = std::min(f.length(), g.length());
  if (length == 0) return Series::remainder(t, low);
  return {t, f.coefficients().times(g.coefficients(), length), low, low + length};
}

Series operator/(const Series& f, const Series& g) {
  const Series::Variable& t = shared_variable(f, g);
  if (!f.is_known() || !g.has_term()) return Series::unknown(t);
  g.leading();
  const long low = f.valuation() - g.valuation();
  const long length = std::min(f.length(), g.length());
  if (length == 0) return Series::remainder(t, low);
  return {t, f.coefficients().over(g.coefficients(), length), low, low + length};
}

Series operator*(const Series& f, const Value& factor) {
  if (!f.is_known()) return f;
  if (factor == 0) return Series::constant(f.variable(), 0);
  return {f.variable(), f.coefficients().times(factor), f.valuation(), f.precision()};
}

Series power(const Series& base, const Value& exponent) {
  const Series::Variable& t = base.variable();
  if (!base.is_known()) return base;
  if (exponent == 0) return Series::constant(t, 1);
  const bool is_natural = exponent.is_integer() && order(exponent, 0) > 0;
  if (!base.has_term() && !is_natural) return Series::unknown(t);
  if (base.valuation() != 0 && !exponent.is_rational()) {
    throw InputError(fmt::format(
        "{} as an exponent needs a base that is neither 0 nor infinite at 0", describe(exponent)));
  }
  const Value low = base.valuation() == 0 ? Value(0) : multiply(base.valuation(), exponent);
  if (!low.is_integer()) {
    const Integer denominator = low.rational().get_den();
    t->root = denominator.fits_sint_p() ? denominator.get_si() : max_valuation;
    return Series::unknown(t);
  }
  if (order(low, -max_valuation) < 0) fail_deep_pole();
  if (order(low, max_valuation) >= 0) return Series::remainder(t, max_valuation);
  if (!base.has_term()) return Series::remainder(t, low.small());
  // Products keep a polynomial short, and need no division by its first coefficient.
  if (is_natural && order(exponent, 64) <= 0) {
    if (exponent == 1) return base;
    const Series half = power(base, exponent.small() / 2);
    return exponent.small() % 2 == 0 ? half * half : half * half * base;
  }
  const Value first = base.leading();
  const Value scale = first == 1 ? first : raise(first, exponent);
  // A real divided by itself need not be known for 1.
  const Coefficients unit = base.coefficients()
                                .shifted(-1, base.length())
                                .times(divide(1, first))
                                .shifted(1, base.length())
                                .plus(Coefficients(List{1}), base.length());
  return {t, unit.to_the(exponent, base.length()).times(scale), low.small(),
          low.small() + base.length()};
}

Series derivative(const Series& f) {
  if (!f.is_known()) return f;
  // (t^v u)' = t^(v-1) (v u + t u').
  const Coefficients& u = f.coefficients();
  return {f.variable(),
          u.times(f.valuation()).plus(u.derivative().shifted(1, f.length()), f.length()),
          f.valuation() - 1, f.precision() - 1};
}

Series integral(const Series& f) {
  if (!f.is_known() || (!f.has_term() && f.valuation() < 0)) return Series::unknown(f.variable());
  if (f.valuation() < 0) throw InputError("there is no power series at this point");
  const long length = std::min(f.precision(), 2 * f.variable()->length);
  return {f.variable(), f.coefficients().shifted(f.valuation(), length).integral(), 0, length + 1};
}

Value series_operation(char sign, const Value& x, const Value& y) {
  if (sign == '^') {
    if (!y.is_series()) return power(x.series(), as_coefficient(sign, y));
    return exp_of(multiply(y, log_of(x)));
  }
  const Series::Variable& t = (x.is_series() ? x : y).series().variable();
  const auto as_series = [&](const Value& z) {
    return z.is_series() ? z.series() : Series::constant(t, as_coefficient(sign, z));
  };
  if (sign == '/' && y == 0) throw InputError("division by zero");
  const Series f = as_series(x);
  const Series g = as_series(y);
  return sign == '+' ? f + g : sign == '-' ? f + g * Value(-1) : sign == '*' ? f * g : f / g;
}

}  // namespace exacta::lang
