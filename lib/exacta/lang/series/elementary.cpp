// A function of c + g, where g is 0 at 0, comes from its addition law or from its derivative.
#include "exacta/lang/series/elementary.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/series/series.hpp"

namespace exacta::lang {
namespace {

/// A series as c + g.
struct AroundConstant {
  Value c;
  Coefficients g;
  /// How many terms of g are known.
  long length;
};

/// Nothing if the constant term is not known.
std::optional<AroundConstant> around_constant(const Series& f) {
  if (f.has_term() && f.valuation() < 0) {
    f.leading();
    throw InputError("the argument has a pole at 0, so there is no power series");
  }
  if (!f.is_known() || f.precision() < 1) return std::nullopt;
  const long length =
      std::min(f.precision(), f.variable()->length + std::min(f.valuation(), f.variable()->length));
  return AroundConstant{
      f[0], f.coefficients().shifted(f.valuation() - 1, length - 1).shifted(1, length), length};
}

/// exp, sin or cos of a series whose constant term is not known. Of O(1) it is O(1).
Series of_unknown_constant(const Series& f) {
  return f.valuation() == 0 ? f : Series::unknown(f.variable());
}

std::pair<Series, Series> sine_and_cosine(const Series& f) {
  const std::optional<AroundConstant> parts = around_constant(f);
  if (!parts) return {of_unknown_constant(f), of_unknown_constant(f)};
  const auto [sine, cosine] = parts->g.sin_cos(parts->length);
  const Series s(f.variable(), sine, 0, parts->length);
  const Series c(f.variable(), cosine, 0, parts->length);
  if (parts->c == 0) return {s, c};
  const Value s0 = sin_of(parts->c);
  const Value c0 = cos_of(parts->c);
  return {s * c0 + c * s0, c * c0 + s * negate(s0)};
}

/// F(x), where F' = 1/divisor(x).
template <class Divisor>
Value by_derivative(Value (*function)(const Value&), const Value& x, Divisor divisor) {
  const Series& f = x.series();
  const std::optional<AroundConstant> parts = around_constant(f);
  if (!parts) return Series::unknown(f.variable());
  const Value start = function(parts->c);
  return add(start, integral(derivative(f) / divisor().series()));
}

Value cosine_of_arc(const Value& sine) {
  return raise(subtract(1, multiply(sine, sine)), Value::fraction(1, 2));
}

}  // namespace

Value exp_of(const Value& x) {
  if (!x.is_series()) return x == 0 ? Value(1) : Value(exp(x.real()));
  const Series::Variable& t = x.series().variable();
  const std::optional<AroundConstant> parts = around_constant(x.series());
  if (!parts) return of_unknown_constant(x.series());
  return Series(t, parts->g.exp(parts->length), 0, parts->length) * exp_of(parts->c);
}

Value log_of(const Value& x) {
  if (!x.is_series()) return x == 1 ? Value(0) : Value(log(x.real()));
  if (x.series().is_known() && x.series().valuation() > 0) {
    throw InputError("the argument is 0 at 0, so its logarithm has no power series");
  }
  return by_derivative(log_of, x, [&] { return x; });
}

Value sin_of(const Value& x) {
  if (x.is_series()) return sine_and_cosine(x.series()).first;
  return x == 0 ? Value(0) : Value(sin(x.real()));
}

Value cos_of(const Value& x) {
  if (x.is_series()) return sine_and_cosine(x.series()).second;
  return x == 0 ? Value(1) : Value(cos(x.real()));
}

Value tan_of(const Value& x) {
  if (!x.is_series()) return x == 0 ? Value(0) : Value(tan(x.real()));
  const auto [sine, cosine] = sine_and_cosine(x.series());
  return sine / cosine;
}

Value asin_of(const Value& x) {
  if (x.is_series()) return by_derivative(asin_of, x, [&] { return cosine_of_arc(x); });
  return x == 0 ? Value(0) : Value(asin(x.real()));
}

Value acos_of(const Value& x) {
  if (x.is_series()) return by_derivative(acos_of, x, [&] { return negate(cosine_of_arc(x)); });
  return x == 1 ? Value(0) : Value(acos(x.real()));
}

Value atan_of(const Value& x) {
  if (x.is_series()) return by_derivative(atan_of, x, [&] { return add(1, multiply(x, x)); });
  return x == 0 ? Value(0) : Value(atan(x.real()));
}

/// I_m(f) is the sum of (f/2)^(2k + m)/(k! (k + m)!).
Value bessel_i_of(const Value& order, const Series& f) {
  if (!order.is_small() || order.small() < -100'000 || order.small() > 100'000) {
    throw InputError("for a power series, nu must be a whole number up to 100,000 in size");
  }
  const Series::Variable& t = f.variable();
  const std::optional<AroundConstant> parts = around_constant(f);
  if (!parts) return Series::unknown(t);
  if (parts->c != 0) throw InputError("for a power series, x must be 0 at 0");
  const long m = std::abs(order.small());
  const Series half = f * Value::fraction(1, 2);
  const Series square = half * half;
  // Horner's rule. The terms that it leaves out are past the length of a series.
  Series sum = Series::constant(t, 1);
  for (long k = t->length / square.valuation() + 1; k > 0; --k) {
    sum = Series::constant(t, 1) + square * sum * Value::fraction(1, k * (k + m));
  }
  return power(half, m) * sum * divide(1, factorial(m));
}

}  // namespace exacta::lang
