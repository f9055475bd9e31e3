// Built-ins that give certified reals.
#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/builtins/general.hpp"

namespace exacta::lang {
namespace {

constexpr std::string_view real_limit = "10 million digits";

/// A function whose value is a real, except at one argument, where it is this integer.
template <Real (*Function)(const Real&), int Argument, int Result>
Value real_except_at(const Call& call) {
  return call[0] == Argument ? Value(Result) : Value(Function(call[0].real()));
}

Value logarithm(const Call& call) {
  return is_given(call[1]) ? Value(log(call[0].real(), call[1].real()))
                           : real_except_at<log, 1, 0>(call);
}

Value gamma_at(const Call& call) {
  if (call[0].is_integer() && order(call[0], 0) > 0) return factorial(subtract(call[0], 1));
  return gamma_function(call[0].real());
}

Value bessel_i(const Call& call) {
  const Real nu = call[0].real();
  const Real x = call[1].real();
  if (!(approximate(abs(nu)) <= 1e5 && approximate(abs(x)) <= 1e5)) {
    throw LimitError("nu and x are limited to 100,000 in size");
  }
  return besseli(nu, x);
}

}  // namespace

void add_real_builtins(Registry& registry) {
  add_general(
      registry,
      {{"sqrt(x)", "The square root: a rational where it is one, and otherwise a real.", "sqrt(2)",
        "sqrt(-1)", [](const Call& call) { return raise(call[0], Value::fraction(1, 2)); },
        real_limit},
       {"exp(x)", "e to the power x.", "exp(1)", "exp(oo)", real_except_at<exp, 0, 1>, real_limit},
       {"log(x, base=e)", "The logarithm. log_2(x) is log(x, 2), and so for any whole base.",
        "log(2)", "log(0)", logarithm, real_limit},
       {"sin(x)", "The sine of x radians.", "sin(1)", "sin(oo)", real_except_at<sin, 0, 0>,
        real_limit},
       {"cos(x)", "The cosine of x radians.", "cos(1)", "cos(oo)", real_except_at<cos, 0, 1>,
        real_limit},
       {"tan(x)", "The tangent of x radians.", "tan(1)", "tan(pi/2)", real_except_at<tan, 0, 0>,
        real_limit},
       {"asin(x)", "The angle from -pi/2 to pi/2 whose sine is x.", "asin(1/3)", "asin(2)",
        real_except_at<asin, 0, 0>, real_limit},
       {"acos(x)", "The angle from 0 to pi whose cosine is x.", "acos(1/3)", "acos(2)",
        real_except_at<acos, 1, 0>, real_limit},
       {"atan(x)", "The angle between -pi/2 and pi/2 whose tangent is x.", "atan(2)", "atan(oo)",
        real_except_at<atan, 0, 0>, real_limit},
       {"pi", "The circle's constant.", "pi", "", [](const Call&) -> Value { return pi(); },
        real_limit},
       {"e", "The base of the natural logarithm.", "e", "",
        [](const Call&) -> Value { return exp(Real(Rational(1))); }, real_limit},
       {"gamma", "Euler's constant, the limit of harmonic(n) - log(n).", "gamma", "",
        [](const Call&) -> Value { return euler_gamma(); }, real_limit},
       {"Gamma(x)", "The gamma function, which is (x - 1)! for a whole x.", "Gamma(1/2)",
        "Gamma(0)", gamma_at, real_limit},
       {"besseli(nu, x)", "The modified Bessel function I of order nu.", "besseli(0, 1)",
        "besseli(0, 100001)", bessel_i, "nu and x up to 100,000 in size"}});
}

}  // namespace exacta::lang
