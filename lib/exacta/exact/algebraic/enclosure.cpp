#include "exacta/exact/algebraic/enclosure.hpp"

namespace exacta {

long radius_bits(const Ball& ball) {
  constexpr long most = 1L << 40;
  const mag_struct* radius = arb_radref(static_cast<const arb_struct*>(ball));
  if (arb_is_finite(ball) == 0 || mag_cmp_2exp_si(radius, most) >= 0) return most;
  return mag_cmp_2exp_si(radius, -most) < 0 ? -most : fmpz_get_si(MAG_EXPREF(radius));
}

std::optional<Rational> simple_fraction_in(const Ball& ball, long denominator_bits) {
  if (denominator_bits == 0 && arb_contains_int(ball) == 0) return std::nullopt;
  // Two such fractions differ by 2^(-2 denominator_bits) or more, which is far over 5 units.
  const long shift = -simple_fraction_radius(denominator_bits);
  Ball scaled;
  arb_mul_2exp_si(scaled, ball, shift);
  Fmpz units;
  arf_get_fmpz(units, arb_midref(static_cast<arb_struct*>(scaled)), ARF_RND_FLOOR);
  const auto end_at = [&](long offset) {
    Fmpq end;
    fmpz_add_si(fmpq_numref(static_cast<fmpq*>(end)), units, offset);
    fmpq_div_2exp(end, end, shift);
    return end;
  };
  Fmpq simplest;
  fmpq_simplest_between(simplest, end_at(-2), end_at(3));
  Rational fraction = from_fmpq(simplest);
  if (fraction.get_den() > Integer(1) << denominator_bits) return std::nullopt;
  return fraction;
}

}  // namespace exacta
