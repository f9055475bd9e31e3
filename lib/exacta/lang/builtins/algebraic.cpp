// Built-ins that find algebraic numbers, and that say what one is.
#include <fmt/format.h>

#include <string>
#include <utility>

#include "exacta/base/errors.hpp"
#include "exacta/exact/algebraic/exact_form.hpp"
#include "exacta/exact/algebraic/minimal_polynomial.hpp"
#include "exacta/exact/algebraic/real_roots.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/symbolic/symbols.hpp"

namespace exacta::lang {
namespace {

Algebraic algebraic_argument(const Call& call) {
  const Real x = call[0].real();
  if (x.form() != nullptr && x.form()->as<Algebraic>() != nullptr)
    return *x.form()->as<Algebraic>();
  throw UndecidedError(
      fmt::format("{} is not known to be algebraic: it is not made of roots and cosines, or it is "
                  "past their limit of degree {}",
                  describe(call[0]), max_algebraic_degree));
}

/// The numerator and the denominator of f, in the symbol p.
std::pair<Polynomial, Polynomial> quotient_in(const Call& call) {
  const std::string name = symbol_name(call[1], "p");
  if (call[0].is_truth())
    throw InputError("f must be a formula, not a comparison: for a == b, write a - b");
  if (!call[0].is_symbolic() && !call[0].is_rational())
    throw InputError(fmt::format("f must be a formula in {} with rational numbers, not {}", name,
                                 describe(call[0])));
  const RationalFunction f = call[0].rational_function();
  for (const std::string& other : f.symbols()) {
    if (other != name)
      throw InputError(fmt::format("f also depends on {}; subs gives a symbol a value", other));
  }
  if (f.total_degree() > max_root_degree)
    throw LimitError(fmt::format("the degree of f is past the limit of {}", max_root_degree));
  return {f.numerator().to_polynomial(name), f.denominator().to_polynomial(name)};
}

RealInterval interval_in(const Call& call) {
  const Value low = is_given(call[2]) ? call[2] : Value::infinity(-1);
  const Value high = is_given(call[3]) ? call[3] : Value::infinity();
  for (const auto& [name, end] : {std::pair("lo", &low), std::pair("hi", &high)}) {
    if (!end->is_number())
      throw InputError(fmt::format("{} must be a number, not {}", name, describe(*end)));
  }
  if (low == Value::infinity() || high == Value::infinity(-1) || order(low, high) > 0)
    throw InputError(
        fmt::format("no number lies from {} to {}", abbreviate(low), abbreviate(high)));
  RealInterval interval;
  if (!low.is_infinity()) interval.low = low.real();
  if (!high.is_infinity()) interval.high = high.real();
  return interval;
}

Value roots_in_interval(const Call& call) {
  const Polynomial numerator = quotient_in(call).first;
  if (numerator.is_zero()) throw InputError("f is 0 everywhere, so every number is a root");
  return Value::list_of(real_roots(numerator, interval_in(call)));
}

template <int sign>
Value extremum_in_interval(const Call& call) {
  const auto [top, bottom] = quotient_in(call);
  const Extremum found = extremum(top, bottom, interval_in(call), sign);
  return List{found.where, found.value};
}

Value polynomial_of(const Call& call) {
  const std::string name = symbol_name(call[1], "p");
  return RationalFunction::from_polynomial(minimal_polynomial(algebraic_argument(call)), name);
}

}  // namespace

void add_algebraic_builtins(Registry& registry) {
  constexpr std::string_view degrees =
      "degree 1,000; for an extremum, in the numerator of the derivative too";
  add_general(
      registry,
      {{"roots(f, p, lo=-oo, hi=oo)",
        "The distinct real roots of f in the symbol p, from lo to hi, in order.",
        R"(let p = symbol("p") in roots(p^2 + p - 1, p, 0, 1))",
        R"(let p = symbol("p") in roots(p^1001 - 2, p))", roots_in_interval, degrees},
       {"maximum(f, p, lo=-oo, hi=oo)",
        "[where, value] of the greatest value of f for p from lo to hi; of ties, the first.",
        R"(let p = symbol("p") in maximum(p - p^3, p, 0, 1))",
        R"(let p = symbol("p") in maximum(1/p, p, 0, 1))", extremum_in_interval<1>, degrees},
       {"minimum(f, p, lo=-oo, hi=oo)",
        "[where, value] of the least value of f for p from lo to hi; of ties, the first.",
        R"(let p = symbol("p") in minimum(p + 2/p, p, 0, oo))",
        R"(let p = symbol("p") in minimum(p, p))", extremum_in_interval<-1>, degrees},
       {"minpoly(x, p)",
        "The minimal polynomial of an algebraic number, in the symbol p, with coprime integer "
        "coefficients.",
        R"(minpoly(cos(pi/7), symbol("p")))", R"(minpoly(pi, symbol("p")))", polynomial_of,
        "degree 256 at each step, which is the product of the degrees in a sum or product"},
       {"radical(x)",
        "An algebraic number as text with square roots, or as one root of a rational.",
        "radical(cos(pi/5))", "radical(cos(pi/7))",
        [](const Call& call) -> Value { return radical_text(algebraic_argument(call)); },
        "as for minpoly; degree 16 where roots are nested"}});
}

}  // namespace exacta::lang
