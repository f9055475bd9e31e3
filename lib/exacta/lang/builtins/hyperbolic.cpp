// The hyperbolic functions and the reciprocal circular ones, of numbers and of power series.
#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/series/elementary.hpp"

namespace exacta::lang {
namespace {

Value sinh_of(const Value& x) { return divide(subtract(exp_of(x), exp_of(negate(x))), 2); }
Value cosh_of(const Value& x) { return divide(add(exp_of(x), exp_of(negate(x))), 2); }

Value tanh_of(const Value& x) { return subtract(1, divide(2, add(exp_of(multiply(2, x)), 1))); }

/// log(x + sqrt(x^2 + c)).
Value log_with_root(const Value& x, int c) {
  return log_of(add(x, raise(add(multiply(x, x), c), Value::fraction(1, 2))));
}

Value asinh_of(const Value& x) { return log_with_root(x, 1); }

Value acosh_of(const Value& x) {
  if (x.is_number() && order(x, 1) < 0)
    throw InputError("x must be at least 1, not " + abbreviate(x));
  return log_with_root(x, -1);
}

Value atanh_of(const Value& x) {
  if (x.is_number() && (order(x, -1) <= 0 || order(x, 1) >= 0)) {
    throw InputError("x must be between -1 and 1, not " + abbreviate(x));
  }
  return divide(log_of(divide(add(1, x), subtract(1, x))), 2);
}

Value cot_of(const Value& x) { return divide(cos_of(x), sin_of(x)); }

template <Value (*Function)(const Value&)>
Value of_finite(const Call& call) {
  const Value& x = call[0];
  if (!x.is_rational() && !x.is_real() && !x.is_series()) {
    throw InputError("x must be a finite number, not " + describe(x));
  }
  return Function(x);
}

template <Value (*Function)(const Value&)>
Value reciprocal_of(const Call& call) {
  return divide(1, of_finite<Function>(call));
}

}  // namespace

void add_hyperbolic_builtins(Registry& registry) {
  constexpr std::string_view limit = "10 million digits";
  add_general(
      registry,
      {{"sec(x)", "1/cos(x).", "sec(1)", "sec(oo)", reciprocal_of<cos_of>, limit},
       {"csc(x)", "1/sin(x).", "csc(1)", "csc(0)", reciprocal_of<sin_of>, limit},
       {"cot(x)", "cos(x)/sin(x).", "cot(1)", "cot(0)", of_finite<cot_of>, limit},
       {"sinh(x)", "The hyperbolic sine.", "sinh(1)", "sinh(oo)", of_finite<sinh_of>, limit},
       {"cosh(x)", "The hyperbolic cosine.", "cosh(1)", "cosh(oo)", of_finite<cosh_of>, limit},
       {"tanh(x)", "sinh(x)/cosh(x).", "tanh(1)", "tanh(oo)", of_finite<tanh_of>, limit},
       {"sech(x)", "1/cosh(x).", "sech(1)", "sech(oo)", reciprocal_of<cosh_of>, limit},
       {"csch(x)", "1/sinh(x).", "csch(1)", "csch(0)", reciprocal_of<sinh_of>, limit},
       {"coth(x)", "1/tanh(x).", "coth(1)", "coth(0)", reciprocal_of<tanh_of>, limit},
       {"asinh(x)", "The inverse of sinh.", "asinh(1)", "asinh(oo)", of_finite<asinh_of>, limit},
       {"acosh(x)", "The inverse of cosh, from 0 on.", "acosh(2)", "acosh(0)", of_finite<acosh_of>,
        limit},
       {"atanh(x)", "The inverse of tanh.", "atanh(1/2)", "atanh(1)", of_finite<atanh_of>, limit}});
}

}  // namespace exacta::lang
