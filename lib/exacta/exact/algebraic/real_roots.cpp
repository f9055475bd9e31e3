#include "exacta/exact/algebraic/real_roots.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/algebraic/exact_form.hpp"
#include "exacta/exact/algebraic/field_element.hpp"

namespace exacta {
namespace {

int sign_at(const Real& x) { return compare(x, Real(Rational(0))); }

Polynomial slope_of(const Polynomial& polynomial) {
  std::vector<Rational> coefficients;
  for (long k = 1; k <= polynomial.degree(); ++k) coefficients.emplace_back(k * polynomial[k]);
  return Polynomial(coefficients);
}

Real value_at(const Polynomial& polynomial, const Real& x) {
  if (const std::optional<Rational> point = x.rational()) {
    Rational total;
    for (long k = polynomial.degree(); k >= 0; --k) total = total * *point + polynomial[k];
    return Real(total);
  }
  Real total(polynomial.leading());
  for (long k = polynomial.degree() - 1; k >= 0; --k) total = total * x + Real(polynomial[k]);
  return total;
}

std::optional<Ball> ball_of(const std::optional<Real>& end) {
  return end ? std::optional(end->enclose(64)) : std::nullopt;
}

/// Those in the interval, and maybe others.
std::vector<Real> roots_of_factor(const Polynomial& factor, const RealInterval& interval) {
  std::vector<Real> roots;
  if (factor.degree() == 1) {
    roots.emplace_back(Rational(-factor[0] / factor[1]));
  } else if (factor.degree() == 2) {
    const Rational middle = -factor[1] / (2 * factor[2]);
    const Rational square = middle * middle - factor[0] / factor[2];
    if (square < 0) return roots;
    const Real half_width = sqrt(Real(square));
    roots = {Real(middle) - half_width, Real(middle) + half_width};
  } else {
    for (Qqbar& root :
         real_roots_of_irreducible(factor, ball_of(interval.low), ball_of(interval.high)))
      roots.emplace_back(
          ExactForm{Algebraic(FieldElement(std::make_shared<Qqbar>(std::move(root))))});
  }
  return roots;
}

const char* extreme_word(int sign) { return sign > 0 ? "maximum" : "minimum"; }

[[noreturn]] void fail_unbounded(int sign, const std::string& where) {
  throw NoAnswerError(fmt::format("there is no {}: the function tends to {} {}", extreme_word(sign),
                                  sign > 0 ? "oo" : "-oo", where));
}

std::string short_text(const Real& x) {
  const std::optional<Rational> exact = x.rational();
  const bool is_short = exact && bit_length(exact->get_num()) + bit_length(exact->get_den()) < 100;
  return is_short ? to_string(*exact) : fmt::format("{:.10g}...", approximate(x));
}

/// Beside a pole of order m, the function has the sign of top / bottom^(m), times (-1)^m on the
/// left.
void require_bounded_at_poles(const Polynomial& top, const Polynomial& bottom,
                              const RealInterval& interval, int sign) {
  for (const Real& pole : real_roots(bottom, interval)) {
    int right = 0;
    int parity = 1;
    for (Polynomial slope = bottom; right == 0; parity = -parity) {
      slope = slope_of(slope);
      right = sign_at(value_at(slope, pole));
    }
    right *= sign_at(value_at(top, pole));
    const bool has_left = !interval.low || compare(*interval.low, pole) < 0;
    const bool has_right = !interval.high || compare(pole, *interval.high) < 0;
    if ((has_right && right == sign) || (has_left && right * parity == sign))
      fail_unbounded(sign, "at the pole " + short_text(pole));
  }
}

/// The finite limit at an infinite end of the interval, if there is one.
std::optional<Rational> limit_at_infinity(const Polynomial& top, const Polynomial& bottom,
                                          const RealInterval& interval, int sign) {
  if (interval.low && interval.high) return std::nullopt;
  const long excess = top.degree() - bottom.degree();
  const Rational leading = top.leading() / bottom.leading();
  if (excess <= 0) return excess == 0 ? leading : Rational(0);
  if (!interval.high && sgn(leading) == sign) fail_unbounded(sign, "towards oo");
  if (!interval.low && sgn(leading) * (excess % 2 == 0 ? 1 : -1) == sign)
    fail_unbounded(sign, "towards -oo");
  return std::nullopt;
}

/// The c with f(c - x) = f(x), if there is one. It saves proving that mirrored points tie.
std::optional<Rational> mirror_of(const Polynomial& top, const Polynomial& bottom,
                                  const Polynomial& critical) {
  const long degree = critical.degree();
  if (degree < 1) return std::nullopt;
  const Rational c = -2 * critical[degree - 1] / (degree * critical.leading());
  if (bit_length(c.get_num()) + bit_length(c.get_den()) > 64) return std::nullopt;
  const auto mirrored = [&](const Polynomial& polynomial) {
    Polynomial result;
    for (long k = polynomial.degree(); k >= 0; --k)
      result = result * Polynomial::line(-1, c) + Polynomial::monomial(polynomial[k]);
    return result;
  };
  return mirrored(top) == top && mirrored(bottom) == bottom ? std::optional(c) : std::nullopt;
}

}  // namespace

std::vector<Real> real_roots(const Polynomial& polynomial, const RealInterval& interval) {
  if (polynomial.degree() > max_root_degree)
    throw LimitError(fmt::format("the polynomial to solve has degree {}, and the limit is {}",
                                 polynomial.degree(), max_root_degree));
  std::vector<Real> roots;
  for (const auto& [factor, multiplicity] : polynomial.factors()) {
    throw_if_cancelled();
    for (Real& root : roots_of_factor(factor, interval)) {
      if ((!interval.low || compare(*interval.low, root) <= 0) &&
          (!interval.high || compare(root, *interval.high) <= 0))
        roots.push_back(std::move(root));
    }
  }
  std::sort(roots.begin(), roots.end(),
            [](const Real& a, const Real& b) { return compare(a, b) < 0; });
  return roots;
}

Extremum extremum(const Polynomial& top, const Polynomial& bottom, const RealInterval& interval,
                  int sign) {
  const Polynomial critical = slope_of(top) * bottom - top * slope_of(bottom);
  if (critical.is_zero())
    return {interval.low.value_or(interval.high.value_or(Real(Rational(0)))),
            Real(Rational(top[0] / bottom[0]))};
  require_bounded_at_poles(top, bottom, interval, sign);
  const std::optional<Rational> limit = limit_at_infinity(top, bottom, interval, sign);
  std::vector<Real> points = real_roots(critical, interval);
  const std::optional<Rational> mirror = mirror_of(top, bottom, critical);
  if (interval.low) points.insert(points.begin(), *interval.low);
  if (interval.high) points.push_back(*interval.high);
  std::optional<Extremum> best;
  for (const Real& point : points) {
    if (mirror) {
      const Real image = Real(*mirror) - point;
      if (compare(image, point) < 0 && (!interval.low || compare(*interval.low, image) <= 0))
        continue;
    }
    if (best && compare(best->where, point) == 0) continue;
    const Real divisor = value_at(bottom, point);
    if (sign_at(divisor) == 0) continue;
    const Real value = value_at(top, point) / divisor;
    if (!best || compare(value, best->value) == sign) best = {point, value};
  }
  if (limit && (!best || compare(Real(*limit), best->value) == sign)) {
    throw NoAnswerError(
        fmt::format("there is no {}: the function tends to {} at infinity, but never reaches it",
                    extreme_word(sign), short_text(Real(*limit))));
  }
  if (!best) throw InputError("the function has a pole at the only point of the interval");
  return *best;
}

}  // namespace exacta
