#include "exacta/exact/algebraic/exact_form.hpp"

#include <algorithm>

#include "exacta/exact/algebraic/node.hpp"

namespace exacta {
namespace {

long length_of(const Rational& x) {
  return static_cast<long>(bit_length(x.get_num()) + bit_length(x.get_den()));
}

/// Null if it rests on no algebraic number.
const Algebraic* algebraic_in(const ExactForm& x) {
  if (const auto* logarithm = x.as<ExactForm::Logarithm>()) return &logarithm->argument;
  if (const auto* angle = x.as<ExactForm::Angle>())
    return angle->argument ? &*angle->argument : nullptr;
  return x.as<Algebraic>();
}

Ball enclose_angle(const ExactForm::Angle& angle, long bits) {
  Ball result;
  if (angle.half_turns != 0) {
    arb_const_pi(result, bits);
    arb_mul(result, result, Ball(angle.half_turns, bits), bits);
  }
  if (!angle.argument) return result;
  Ball rest = angle.argument->enclose(bits);
  (angle.is_arctangent ? arb_atan : arb_acos)(rest, rest, bits);
  arb_addmul(result, rest, Ball(angle.multiple, bits), bits);
  return result;
}

Ball enclose_logarithm(const ExactForm::Logarithm& x, long bits) {
  Ball result;
  arb_log(result, x.argument.enclose(bits), bits);
  if (x.coefficient != 1) arb_mul(result, result, Ball(x.coefficient, bits), bits);
  return result;
}

forms::Result scaled(const ExactForm& x, const Rational& factor) {
  // A long factor is left to balls, which do not grow with it.
  constexpr long longest_factor = 1L << 14;
  if (factor == 0) return forms::of(factor);
  if (factor == 1) return x;
  if (length_of(factor) > longest_factor) return std::nullopt;
  if (const auto* angle = x.as<ExactForm::Angle>()) {
    if (length_of(angle->half_turns) + length_of(angle->multiple) > longest_factor)
      return std::nullopt;
    return ExactForm{ExactForm::Angle{angle->half_turns * factor, angle->multiple * factor,
                                      angle->argument, angle->is_arctangent}};
  }
  const auto* based = x.as<ExactForm::BasedLogarithm>();
  const auto* logarithm = based != nullptr ? &based->top : x.as<ExactForm::Logarithm>();
  if (logarithm == nullptr || length_of(logarithm->coefficient) > longest_factor)
    return std::nullopt;
  ExactForm::Logarithm multiple{logarithm->coefficient * factor, logarithm->argument};
  if (based == nullptr) return ExactForm{std::move(multiple)};
  return ExactForm{ExactForm::BasedLogarithm{std::move(multiple), based->base}};
}

forms::Result power_of_e(const Rational& exponent) {
  return forms::exponential(forms::of(exponent));
}

}  // namespace

std::optional<Rational> ExactForm::rational() const {
  const auto* x = as<Algebraic>();
  return x != nullptr && x->is_rational() ? std::optional(x->rational()) : std::nullopt;
}

Ball ExactForm::enclose(long bits) const {
  if (const auto* x = as<Algebraic>()) return x->enclose(bits);
  if (const auto* angle = as<Angle>()) return enclose_angle(*angle, bits);
  if (const auto* logarithm = as<Logarithm>()) return enclose_logarithm(*logarithm, bits);
  Ball result;
  if (const auto* based = as<BasedLogarithm>()) {
    arb_log(result, based->base.enclose(bits), bits);
    arb_div(result, enclose_logarithm(based->top, bits), result, bits);
  } else {
    arb_exp(result, Ball(std::get<Exponential>(value).exponent, bits), bits);
  }
  return result;
}

long ExactForm::input_bits() const {
  if (const auto* based = as<BasedLogarithm>()) {
    return std::max({length_of(based->top.coefficient), based->top.argument.node().input_bits,
                     based->base.node().input_bits});
  }
  const Algebraic* inner = algebraic_in(*this);
  const long bits = inner == nullptr ? 0 : inner->node().input_bits;
  if (const auto* angle = as<Angle>())
    return std::max({bits, length_of(angle->half_turns), length_of(angle->multiple)});
  if (const auto* logarithm = as<Logarithm>())
    return std::max(bits, length_of(logarithm->coefficient));
  return as<Exponential>() == nullptr ? bits : length_of(as<Exponential>()->exponent);
}

double ExactForm::operations() const {
  if (const auto* based = as<BasedLogarithm>())
    return 1 + based->top.argument.node().operations + based->base.node().operations;
  const Algebraic* inner = algebraic_in(*this);
  return inner == nullptr ? 1 : inner->node().operations;
}

namespace forms {

Result negate(const ExactForm& x) {
  const auto* number = x.as<Algebraic>();
  return number != nullptr ? of(negative(*number)) : scaled(x, -1);
}

Result absolute(const ExactForm& x) {
  if (const auto* number = x.as<Algebraic>()) {
    const std::optional<int> sign = sign_of(*number);
    return !sign ? std::nullopt : *sign == 0 ? of(Rational(0)) : *sign > 0 ? Result(x) : negate(x);
  }
  const Ball ball = x.enclose(64);
  return arb_is_positive(ball) != 0 ? x : arb_is_negative(ball) != 0 ? negate(x) : std::nullopt;
}

Result add(const ExactForm& x, const ExactForm& y) {
  if (const auto* based = x.as<ExactForm::BasedLogarithm>()) return add(*based, y);
  if (const auto* based = y.as<ExactForm::BasedLogarithm>()) return add(*based, x);
  if (x.value.index() != y.value.index())
    return x.rational() == 0 ? Result(y) : y.rational() == 0 ? Result(x) : std::nullopt;
  if (const auto* number = x.as<Algebraic>()) return of(sum(*number, *y.as<Algebraic>()));
  if (const auto* angle = x.as<ExactForm::Angle>()) return add(*angle, *y.as<ExactForm::Angle>());
  if (const auto* log = x.as<ExactForm::Logarithm>())
    return add(*log, *y.as<ExactForm::Logarithm>());
  return std::nullopt;
}

Result subtract(const ExactForm& x, const ExactForm& y) {
  const bool has_base =
      x.as<ExactForm::BasedLogarithm>() != nullptr || y.as<ExactForm::BasedLogarithm>() != nullptr;
  if (x.value.index() != y.value.index() && !has_base && x.rational() != 0 && y.rational() != 0)
    return std::nullopt;
  const auto* a = x.as<ExactForm::Exponential>();
  const auto* b = y.as<ExactForm::Exponential>();
  if (a != nullptr && b != nullptr && a->exponent == b->exponent) return of(Rational(0));
  const Result negated = negate(y);
  return negated ? add(x, *negated) : std::nullopt;
}

Result multiply(const ExactForm& x, const ExactForm& y) {
  if (x.as<Algebraic>() != nullptr && y.as<Algebraic>() != nullptr)
    return of(product(*x.as<Algebraic>(), *y.as<Algebraic>()));
  if (const auto factor = x.rational()) return scaled(y, *factor);
  if (const auto factor = y.rational()) return scaled(x, *factor);
  if (const auto* based = x.as<ExactForm::BasedLogarithm>()) return multiply(*based, y);
  if (const auto* based = y.as<ExactForm::BasedLogarithm>()) return multiply(*based, x);
  const auto* a = x.as<ExactForm::Exponential>();
  const auto* b = y.as<ExactForm::Exponential>();
  if (a == nullptr || b == nullptr || x.input_bits() + y.input_bits() > 4096) return std::nullopt;
  return power_of_e(a->exponent + b->exponent);
}

Result divide(const ExactForm& x, const ExactForm& y) {
  const auto* top = x.as<ExactForm::Logarithm>();
  const auto* bottom = y.as<ExactForm::Logarithm>();
  if (top != nullptr && bottom != nullptr) return divide(*top, *bottom);
  const auto* a = x.as<ExactForm::Angle>();
  const auto* b = y.as<ExactForm::Angle>();
  if (a != nullptr && b != nullptr && !a->argument && !b->argument)
    return of(Rational(a->half_turns / b->half_turns));
  // No multiple of pi is zero, nor is the logarithm of a number that is surely not 1.
  if (x.rational() == 0 &&
      ((b != nullptr && !b->argument) || (bottom != nullptr && bottom->argument.depth() == 0)))
    return x;
  if (const auto* divisor = y.as<Algebraic>();
      divisor != nullptr && divisor->is_irrational() && x.as<Algebraic>() == nullptr)
    return std::nullopt;
  const Result reciprocal = raise(y, -1);
  return reciprocal ? multiply(x, *reciprocal) : std::nullopt;
}

Result raise(const ExactForm& base, const Rational& exponent) {
  if (const auto* number = base.as<Algebraic>()) return of(raised(*number, exponent));
  if (exponent == 0) return of(Rational(1));
  if (exponent == 1) return base;
  if (const auto* based = base.as<ExactForm::BasedLogarithm>(); based != nullptr && exponent == -1)
    return divide(ExactForm::Logarithm{1, based->base}, based->top);
  const auto* power = base.as<ExactForm::Exponential>();
  if (power == nullptr || base.input_bits() > 4096) return std::nullopt;
  return power_of_e(power->exponent * exponent);
}

}  // namespace forms
}  // namespace exacta
