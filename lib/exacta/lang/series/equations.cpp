#include "exacta/lang/series/equations.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"

namespace exacta::lang {

Series compose(const Series& f, const Series& g) {
  const Series::Variable& t = f.variable();
  if (t != g.variable()) throw InputError("a series has one variable; write the others as symbols");
  if ((f.has_term() && f.valuation() < 0) || (g.has_term() && g.valuation() < 1)) {
    throw InputError("a series without a pole takes only a series that is 0 at 0");
  }
  if (!f.is_known() || !g.is_known() || f.valuation() < 0 || g.valuation() < 1) {
    return Series::unknown(t);
  }
  // The terms of f from `count` on are not known, or else lie past the length of a series.
  const long stride = g.valuation();
  const long count = std::min(f.precision(), t->length / stride + 1);
  if (g.coefficients().size() == 1 && stride <= t->length) {
    List spread(count * stride);
    Value scale = 1;
    for (long k = 0; k < count; ++k, scale = multiply(scale, g[stride])) {
      if (const Value c = f[k]; c != 0) spread[k * stride] = multiply(c, scale);
    }
    return {t, Coefficients(std::move(spread)), 0, std::min(count * stride, g.precision())};
  }
  Series sum = Series::remainder(t, 0);
  for (long k = count - 1; k >= 0; --k) sum = Series::constant(t, f[k]) + g * sum;
  return sum;
}

Series fixed_point(const Series::Variable& variable,
                   const std::function<Value(const Value&)>& step) {
  // A step may lose this many terms to the length of a series, which a further attempt makes good.
  constexpr long most_lost_terms = 64;
  Series known = Series::remainder(variable, 0);
  while (known.precision() < variable->length) {
    throw_if_cancelled();
    const Series next = add(Series::constant(variable, 0), step(known)).series();
    if (!next.is_known() || next.precision() <= known.precision()) {
      if (known.precision() > std::max(0L, variable->length - most_lost_terms)) break;
      throw UndecidedError("the equation does not give each coefficient from those before it");
    }
    if ((next + known * Value(-1)).has_term()) {
      throw InputError("the equation has no power series as its solution");
    }
    known = next;
  }
  return known;
}

}  // namespace exacta::lang
