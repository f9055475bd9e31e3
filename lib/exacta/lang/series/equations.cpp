#include "exacta/lang/series/equations.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"

namespace exacta::lang {
namespace {

using Step = std::function<Series(const Series&)>;

Series difference(const Series& f, const Series& g) { return f + g * Value(-1); }

/// The known terms of f, followed by zeros up to the precision.
Series padded(const Series& f, long precision) {
  return {f.variable(), f.coefficients(), f.valuation(), precision};
}

/// Up to twice the terms, by Newton's method. The step must have narrowed a series that holds
/// `known`. It is then a contraction there, so terms that it leaves unchanged are the solution's.
/// Nothing if the proposed terms fail that test, as they do where the step has A(-x) in it.
std::optional<Series> doubled(const Series& known, const Step& step) {
  const Series::Variable& t = known.variable();
  const long settled = known.precision();
  const long wanted = std::min(2 * settled, t->length);
  const Series start = padded(known, wanted);
  const Series nudge(t, Coefficients(List{1}), settled, 2 * wanted);
  const Series image = step(start);
  const Series slope = difference(step(start + nudge), image) / nudge;
  const Series change = difference(image, start) / difference(Series::constant(t, 1), slope);
  if (!change.is_known() || change.valuation() < settled || change.precision() <= settled)
    return std::nullopt;
  Series proposed = start + change;
  const Series error = difference(step(proposed), proposed);
  if (!error.is_known() || error.valuation() < proposed.precision()) return std::nullopt;
  return proposed;
}

}  // namespace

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

Series fixed_point(Series known, const std::function<Value(const Value&)>& step) {
  // A step may lose this many terms to the length of a series, which a further attempt makes good.
  constexpr long most_lost_terms = 64;
  constexpr long first_doubling = 8;
  const Series::Variable variable = known.variable();
  const Step series_step = [&](const Series& f) {
    return add(Series::constant(variable, 0), step(f)).series();
  };
  const long given = known.precision();
  bool doubles = true;
  while (known.precision() < variable->length) {
    throw_if_cancelled();
    const Series next = series_step(known);
    if (next.is_known() && difference(next, known).has_term()) {
      difference(next, known).leading();
      throw InputError(given > 0 ? "no power series with that constant term solves the equation"
                                 : "the equation has no power series as its solution");
    }
    if (!next.is_known() || next.precision() <= known.precision()) {
      if (known.precision() > std::max(given, variable->length - most_lost_terms)) break;
      throw UndecidedError(
          std::string("the equation does not give each coefficient from those before it") +
          (known.precision() > 0 ? ""
                                 : "; state the constant term, as in fixed_point(step, 0), or "
                                   "\"with A(0) = 0\" after a pasted equation"));
    }
    known = next;
    if (doubles && !variable->is_plain && known.precision() >= first_doubling &&
        known.precision() < variable->length) {
      std::optional<Series> more = doubled(known, series_step);
      doubles = more.has_value();
      if (more) known = *std::move(more);
    }
  }
  return known;
}

}  // namespace exacta::lang
