// Real roots are isolated by Descartes' rule of signs and bisection, and then narrowed by secant
// steps, each proved by a change of sign. FLINT would find all the complex roots too, which takes
// minutes at degree 300 and cannot be cancelled.
#include "exacta/exact/algebraic/qqbar.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "exacta/base/context.hpp"

namespace exacta {
namespace {

using IntegerPolynomial = Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear>;

/// From start * 2^exponent to (start + 1) * 2^exponent.
struct DyadicInterval {
  Integer start;
  long exponent;
};

Ball dyadic_point(const Integer& mantissa, long exponent) {
  Ball x;
  arb_set_fmpz(x, to_fmpz(mantissa));
  arb_mul_2exp_si(x, x, exponent);
  return x;
}

/// f(2^shift x), times a power of 2 that keeps it whole.
void stretch(IntegerPolynomial& f, long shift) {
  for (long k = 0; k < f->length; ++k)
    fmpz_mul_2exp(f->coeffs + k, f->coeffs + k,
                  shift >= 0 ? shift * k : -shift * (f->length - 1 - k));
}

IntegerPolynomial moved_by_one(const IntegerPolynomial& f) {
  IntegerPolynomial moved;
  fmpz_poly_taylor_shift(moved, f, to_fmpz(1));
  return moved;
}

/// At least the number of roots between 0 and 1, and exactly that if it is below 2.
int descartes_bound(const IntegerPolynomial& f) {
  IntegerPolynomial reversed;
  fmpz_poly_reverse(reversed, f, f->length);
  const IntegerPolynomial moved = moved_by_one(reversed);
  int changes = 0;
  int last = 0;
  for (long k = 0; k < moved->length; ++k) {
    const int sign = fmpz_sgn(moved->coeffs + k);
    changes += sign * last < 0 ? 1 : 0;
    if (sign != 0) last = sign;
  }
  return changes;
}

/// One interval for each real root. No root is rational, so none lies at an end.
std::vector<DyadicInterval> isolate_roots(const IntegerPolynomial& f,
                                          const std::optional<Ball>& low,
                                          const std::optional<Ball>& high) {
  Fmpz bound;
  fmpz_poly_bound_roots(bound, f);
  const auto size = static_cast<long>(fmpz_bits(bound));
  // Each polynomial has its interval mapped to that from 0 to 1.
  std::vector<std::pair<DyadicInterval, IntegerPolynomial>> waiting;
  for (const int start : {-1, 0}) {
    IntegerPolynomial mapped;
    fmpz_poly_set(mapped, f);
    stretch(mapped, size);
    fmpz_poly_taylor_shift(mapped, mapped, to_fmpz(start));
    waiting.emplace_back(DyadicInterval{start, size}, std::move(mapped));
  }
  std::vector<DyadicInterval> found;
  while (!waiting.empty()) {
    throw_if_cancelled();
    auto [interval, mapped] = std::move(waiting.back());
    waiting.pop_back();
    if ((low && arb_le(dyadic_point(interval.start + 1, interval.exponent), *low) != 0) ||
        (high && arb_ge(dyadic_point(interval.start, interval.exponent), *high) != 0))
      continue;
    const int count = descartes_bound(mapped);
    if (count == 1) found.push_back(interval);
    if (count < 2) continue;
    stretch(mapped, -1);
    fmpz_poly_primitive_part(mapped, mapped);
    waiting.emplace_back(DyadicInterval{2 * interval.start + 1, interval.exponent - 1},
                         moved_by_one(mapped));
    waiting.emplace_back(DyadicInterval{2 * interval.start, interval.exponent - 1},
                         std::move(mapped));
  }
  return found;
}

Ball polynomial_at(const fmpz_poly_struct* f, const Ball& x, long bits) {
  Ball total;
  for (long k = f->length - 1; k >= 0; --k) {
    arb_mul(total, total, x, bits);
    arb_add_fmpz(total, total, f->coeffs + k, bits);
  }
  return total;
}

/// Abbott's quadratic interval refinement: a secant picks one of 2^gain parts, and the gain doubles
/// while that part holds the root.
class RootInterval {
 public:
  RootInterval(const IntegerPolynomial& f, DyadicInterval interval)
      : f_(f), interval_(std::move(interval)) {}

  /// A ball round the root whose radius is about 2^-bits of its size.
  Ball narrowed(long bits) {
    while (static_cast<long>(bit_length(interval_.start)) < bits) {
      throw_if_cancelled();
      gain_ = take_secant_step(std::min(gain_, bits)) ? 2 * std::min(gain_, bits)
                                                      : std::max(gain_ / 2, 1L);
    }
    Ball ball = dyadic_point(2 * interval_.start + 1, interval_.exponent - 1);
    arb_add_error_2exp_si(ball, interval_.exponent - 1);
    return ball;
  }

 private:
  /// With this many correct bits. It is never zero.
  Ball value_at(const Integer& mantissa, long exponent, long accuracy) {
    const Ball x = dyadic_point(mantissa, exponent);
    for (;; precision_ *= 2) {
      Ball value = polynomial_at(f_, x, precision_);
      if (arb_rel_accuracy_bits(value) >= accuracy) return value;
      throw_if_cancelled();
    }
  }

  bool is_positive_at(const Integer& mantissa, long exponent) {
    return arb_is_positive(value_at(mantissa, exponent, 4)) != 0;
  }

  bool take_secant_step(long gain) {
    const auto& [start, exponent] = interval_;
    const Ball left = value_at(start, exponent, gain + 4);
    const bool starts_positive = arb_is_positive(left) != 0;
    Integer part;
    if (gain == 1) {
      part = is_positive_at(2 * start + 1, exponent - 1) == starts_positive ? 1 : 0;
    } else {
      Ball share;
      arb_sub(share, left, value_at(start + 1, exponent, gain + 4), gain + 8);
      arb_div(share, left, share, gain + 8);
      arb_mul_2exp_si(share, share, gain);
      Fmpz whole;
      arf_get_fmpz(whole, arb_midref(static_cast<arb_struct*>(share)), ARF_RND_FLOOR);
      part = std::clamp<Integer>(from_fmpz(whole), 0, (Integer(1) << gain) - 1);
    }
    DyadicInterval next{(start << gain) + part, exponent - gain};
    if (gain > 1 &&
        is_positive_at(next.start, next.exponent) == is_positive_at(next.start + 1, next.exponent))
      return false;
    interval_ = std::move(next);
    return true;
  }

  const IntegerPolynomial& f_;
  DyadicInterval interval_;
  long gain_ = 1;
  long precision_ = 64;
};

}  // namespace

Polynomial minimal_polynomial(const Qqbar& x) {
  std::vector<Rational> coefficients;
  for (long k = 0; k <= qqbar_degree(x); ++k)
    coefficients.emplace_back(from_fmpz(x->poly.coeffs + k));
  return Polynomial(coefficients);
}

std::vector<Qqbar> real_roots_of_irreducible(const Polynomial& polynomial,
                                             const std::optional<Ball>& low,
                                             const std::optional<Ball>& high) {
  IntegerPolynomial f;
  for (long k = polynomial.degree(); k >= 0; --k)
    fmpz_poly_set_coeff_fmpz(f, k, to_fmpz(polynomial[k].get_num()));
  IntegerPolynomial slope;
  fmpz_poly_derivative(slope, f);
  std::vector<Qqbar> roots;
  for (DyadicInterval& interval : isolate_roots(f, low, high)) {
    // Newton's method goes on from this ball, and needs the slope to be well known on it.
    RootInterval narrowing(f, std::move(interval));
    Ball ball;
    for (long bits = 128;; bits *= 2) {
      ball = narrowing.narrowed(bits);
      if (arb_rel_accuracy_bits(polynomial_at(slope, ball, bits)) >= 3 * bits / 4) break;
    }
    Qqbar& root = roots.emplace_back();
    fmpz_poly_set(&root->poly, f);
    acb_set_arb(&root->enclosure, ball);
  }
  return roots;
}

Ball enclose_root(const Qqbar& root, long bits) {
  Ball ball;
  arb_set(ball, acb_realref(&root->enclosure));
  IntegerPolynomial slope;
  if (arb_rel_accuracy_bits(ball) < bits) fmpz_poly_derivative(slope, &root->poly);
  // Cancellation costs less than the accuracy that the first ball has.
  for (long spare = arb_rel_accuracy_bits(ball); arb_rel_accuracy_bits(ball) < bits;) {
    throw_if_cancelled();
    const long accuracy = arb_rel_accuracy_bits(ball);
    const long precision = std::min(2 * accuracy, bits) + spare;
    Ball next;
    arb_get_mid_arb(next, ball);
    Ball step = polynomial_at(&root->poly, next, precision);
    arb_div(step, step, polynomial_at(slope, ball, precision), precision);
    arb_sub(next, next, step, precision);
    if (arb_rel_accuracy_bits(next) > accuracy) {
      ball = std::move(next);
    } else {
      spare *= 2;
    }
  }
  arb_set_round(ball, ball, bits);
  return ball;
}

bool same_root(const Qqbar& x, const Qqbar& y) {
  return fmpz_poly_equal(&x->poly, &y->poly) != 0 &&
         acb_overlaps(&x->enclosure, &y->enclosure) != 0;
}

}  // namespace exacta
