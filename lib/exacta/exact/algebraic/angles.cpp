// Angles whose cosines and sines are algebraic: rational multiples of pi, plus whole multiples of
// one arccosine or arctangent. The complex roots of a recurrence are written with both.
#include "exacta/exact/algebraic/enclosure.hpp"
#include "exacta/exact/algebraic/exact_form.hpp"
#include "exacta/exact/algebraic/node.hpp"

namespace exacta::forms {
namespace {

constexpr long max_angle_multiple = 10'000;

struct Complex {
  MaybeAlgebraic real;
  MaybeAlgebraic imaginary;
};

Complex operator*(const Complex& a, const Complex& b) {
  return {sum(product(a.real, b.real), negative(product(a.imaginary, b.imaginary))),
          sum(product(a.real, b.imaginary), product(a.imaginary, b.real))};
}

Complex to_the(const Complex& base, long exponent) {
  if (exponent == 1) return base;
  const Complex half = to_the(base, exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * base;
}

MaybeAlgebraic sin_pi(const Rational& x) { return cos_pi(x - Rational(1, 2)); }

/// cos(angle + pi shift).
MaybeAlgebraic shifted_cosine(const ExactForm::Angle& angle, const Rational& shift) {
  const Rational half_turns = angle.half_turns + shift;
  if (!angle.argument) return cos_pi(half_turns);
  if (!is_integer(angle.multiple) || abs(angle.multiple) > max_angle_multiple) return std::nullopt;
  const long count = std::labs(angle.multiple.get_num().get_si());
  // The direction is scaled to have no denominator, which each product would try to cancel.
  const auto* surd = held_as<Surd>(*angle.argument);
  const Algebraic scale(surd == nullptr ? Integer(1) : surd->denominator());
  const MaybeAlgebraic side = product(angle.argument, scale);
  const MaybeAlgebraic side_square = raised(side, 2);
  const MaybeAlgebraic scale_square = raised(scale, 2);
  Complex direction =
      angle.is_arctangent
          ? Complex{scale, side}
          : Complex{side, raised(sum(scale_square, negative(side_square)), Rational(1, 2))};
  if (angle.multiple < 0) direction.imaginary = negative(direction.imaginary);
  const Complex turned = Complex{cos_pi(half_turns), sin_pi(half_turns)} * to_the(direction, count);
  const MaybeAlgebraic length_square =
      angle.is_arctangent ? sum(scale_square, side_square) : scale_square;
  return product(turned.real, raised(length_square, ratio(-count, 2)));
}

/// The angle, as a multiple of pi if it is one: balls propose it, and its cosine or tangent proves
/// it.
ExactForm simplified(const Algebraic& x, bool is_arctangent) {
  constexpr long bits = 128;
  constexpr long denominator_bits = 12;
  ExactForm angle{ExactForm::Angle{0, 1, x, is_arctangent}};
  // By Niven's theorem, no other rational has such an angle.
  if (x.is_rational() && (x.rational().get_den() > 2 || abs(x.rational()) > 1)) return angle;
  Ball turns;
  arb_const_pi(turns, bits);
  arb_div(turns, angle.enclose(bits), turns, bits);
  if (radius_bits(turns) > simple_fraction_radius(denominator_bits)) return angle;
  const std::optional<Rational> half_turns = simple_fraction_in(turns, denominator_bits);
  if (!half_turns) return angle;
  const MaybeAlgebraic left = is_arctangent ? product(x, cos_pi(*half_turns)) : x;
  const MaybeAlgebraic right = is_arctangent ? sin_pi(*half_turns) : cos_pi(*half_turns);
  if (!left || !right || compare(*left, *right) != 0) return angle;
  return *half_turns == 0 ? of(*half_turns) : ExactForm{ExactForm::Angle{*half_turns}};
}

}  // namespace

Result cosine(const ExactForm& x) {
  if (const auto* angle = x.as<ExactForm::Angle>()) return of(shifted_cosine(*angle, 0));
  return x.rational() == 0 ? Result(of(Rational(1))) : std::nullopt;
}

Result sine(const ExactForm& x) {
  if (const auto* angle = x.as<ExactForm::Angle>())
    return of(shifted_cosine(*angle, Rational(-1, 2)));
  return x.rational() == 0 ? Result(x) : std::nullopt;
}

Result arccosine(const ExactForm& x) {
  const auto* number = x.as<Algebraic>();
  if (number == nullptr) return std::nullopt;
  const std::optional<int> above = compare(*number, Algebraic(1));
  const std::optional<int> below = compare(*number, Algebraic(-1));
  if (above == 0) return of(Rational(0));
  if (below == 0) return ExactForm{ExactForm::Angle{1}};
  return above == -1 && below == 1 ? Result(simplified(*number, false)) : std::nullopt;
}

Result arctangent(const ExactForm& x) {
  const auto* number = x.as<Algebraic>();
  return number == nullptr ? std::nullopt : Result(simplified(*number, true));
}

Result add(const ExactForm::Angle& x, const ExactForm::Angle& y) {
  constexpr std::size_t longest_denominator = 4096;
  if (x.argument && y.argument &&
      (x.is_arctangent != y.is_arctangent || !same_form(*x.argument, *y.argument)))
    return std::nullopt;
  ExactForm::Angle total = x.argument ? x : y;
  total.half_turns = x.half_turns + y.half_turns;
  total.multiple = x.multiple + y.multiple;
  if (bit_length(total.half_turns.get_den()) + bit_length(total.multiple.get_den()) >
      longest_denominator)
    return std::nullopt;
  if (total.multiple != 0) return ExactForm{std::move(total)};
  return total.half_turns == 0 ? of(total.half_turns)
                               : ExactForm{ExactForm::Angle{total.half_turns}};
}

}  // namespace exacta::forms
