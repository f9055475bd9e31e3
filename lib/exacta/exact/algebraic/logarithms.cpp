// Logarithms of algebraic numbers, and powers of e. A ratio of two such logarithms is rational or
// transcendental, so balls decide all that is not found here.
#include <cmath>
#include <utility>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/exact/algebraic/enclosure.hpp"
#include "exacta/exact/algebraic/exact_form.hpp"
#include "exacta/exact/algebraic/node.hpp"
#include "exacta/exact/continued_fraction.hpp"

namespace exacta::forms {
namespace {

/// log a / log b for integers above 1, by Euclid's algorithm on their exponents.
std::optional<Rational> ratio_of_whole_logarithms(Integer a, Integer b) {
  std::vector<Rational> quotients;
  for (; b != 1; a.swap(b)) {
    if (a >= b && mpz_divisible_p(a.get_mpz_t(), b.get_mpz_t()) == 0) return std::nullopt;
    quotients.emplace_back(mpz_remove(a.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t()));
    if (a >= b) return std::nullopt;
  }
  return from_continued_fraction(quotients);
}

std::optional<Rational> ratio_of_rational_logarithms(Rational x, Rational y) {
  const int sign = (x < 1) == (y < 1) ? 1 : -1;
  if (x < 1) x = 1 / x;
  if (y < 1) y = 1 / y;
  if (is_integer(x) != is_integer(y)) return std::nullopt;
  const std::optional<Rational> ratio = ratio_of_whole_logarithms(x.get_num(), y.get_num());
  if (!ratio || (!is_integer(x) && ratio != ratio_of_whole_logarithms(x.get_den(), y.get_den())))
    return std::nullopt;
  return Rational(sign * *ratio);
}

/// Whether x^exponent is short enough to be worked out in passing.
bool is_short_power(const Algebraic& x, const Rational& exponent, long most_bits) {
  return x.depth() == 0 && abs(exponent) * x.node().input_bits <= most_bits;
}

Result multiple_of_logarithm(const Rational& coefficient, const Algebraic& argument) {
  if (coefficient == 0 || (argument.is_rational() && argument.rational() == 1))
    return of(Rational(0));
  return ExactForm{ExactForm::Logarithm{coefficient, argument}};
}

/// x times log(above) / log(below), if that ratio is rational.
std::optional<ExactForm::Logarithm> rescaled(const ExactForm::Logarithm& x, const Algebraic& above,
                                             const Algebraic& below) {
  const std::optional<Rational> times = ratio_of_logarithms(above, below);
  if (!times || *times == 0) return std::nullopt;
  return ExactForm::Logarithm{x.coefficient * *times, x.argument};
}

}  // namespace

std::optional<Rational> ratio_of_logarithms(const Algebraic& x, const Algebraic& y) {
  if (x.is_rational() && y.is_rational())
    return ratio_of_rational_logarithms(x.rational(), y.rational());
  // Balls propose p/q, and x^q = y^p proves it.
  constexpr long bits = 128;
  constexpr long denominator_bits = 12;
  Ball ratio;
  Ball divisor;
  arb_log(ratio, x.enclose(bits), bits);
  arb_log(divisor, y.enclose(bits), bits);
  arb_div(ratio, ratio, divisor, bits);
  if (radius_bits(ratio) > simple_fraction_radius(denominator_bits)) return std::nullopt;
  std::optional<Rational> candidate = simple_fraction_in(ratio, denominator_bits);
  if (!candidate) return std::nullopt;
  const MaybeAlgebraic left = raised(x, candidate->get_den());
  const MaybeAlgebraic right = raised(y, candidate->get_num());
  if (!left || !right || compare(*left, *right) != 0) return std::nullopt;
  return candidate;
}

Result add(const ExactForm::Logarithm& x, const ExactForm::Logarithm& y) {
  constexpr long most_bits = 2048;
  const Rational unit = ratio(gcd(x.coefficient.get_num(), y.coefficient.get_num()),
                              lcm(x.coefficient.get_den(), y.coefficient.get_den()));
  const Rational a = x.coefficient / unit;
  const Rational b = y.coefficient / unit;
  if (is_short_power(x.argument, a, most_bits) && is_short_power(y.argument, b, most_bits)) {
    if (const MaybeAlgebraic both = product(raised(x.argument, a), raised(y.argument, b)))
      return multiple_of_logarithm(unit, *both);
  }
  if (!x.argument.is_rational() || !y.argument.is_rational()) return std::nullopt;
  const std::optional<Rational> times = ratio_of_logarithms(x.argument, y.argument);
  if (!times) return std::nullopt;
  return multiple_of_logarithm(x.coefficient * *times + y.coefficient, y.argument);
}

Result divide(const ExactForm::Logarithm& x, const ExactForm::Logarithm& y) {
  const Rational scale = x.coefficient / y.coefficient;
  if (const std::optional<Rational> times = ratio_of_logarithms(x.argument, y.argument))
    return of(Rational(*times * scale));
  if (!y.argument.is_rational() && !y.argument.is_irrational()) return std::nullopt;
  return ExactForm{ExactForm::BasedLogarithm{{scale, x.argument}, y.argument}};
}

Result add(const ExactForm::BasedLogarithm& x, const ExactForm& y) {
  // y is written to the base of x.
  std::optional<ExactForm::Logarithm> other;
  if (const std::optional<Rational> number = y.rational()) {
    if (*number == 0) return ExactForm{x};
    other = ExactForm::Logarithm{*number, x.base};
  } else if (const auto* based = y.as<ExactForm::BasedLogarithm>()) {
    other = rescaled(based->top, x.base, based->base);
  }
  Result total = other ? add(x.top, *other) : std::nullopt;
  const auto* top = total ? total->as<ExactForm::Logarithm>() : nullptr;
  return top == nullptr ? total : divide(*top, ExactForm::Logarithm{1, x.base});
}

Result multiply(const ExactForm::BasedLogarithm& x, const ExactForm& y) {
  const auto* based = y.as<ExactForm::BasedLogarithm>();
  const auto* top = based != nullptr ? &based->top : y.as<ExactForm::Logarithm>();
  if (top == nullptr) return std::nullopt;
  // A logarithm above the line must cancel one below it.
  if (std::optional<ExactForm::Logarithm> left = rescaled(x.top, top->argument, x.base)) {
    left->coefficient *= top->coefficient;
    if (based == nullptr) return ExactForm{*std::move(left)};
    return divide(*left, ExactForm::Logarithm{1, based->base});
  }
  if (based == nullptr) return std::nullopt;
  std::optional<ExactForm::Logarithm> left = rescaled(*top, x.top.argument, based->base);
  if (!left) return std::nullopt;
  left->coefficient *= x.top.coefficient;
  return divide(*left, ExactForm::Logarithm{1, x.base});
}

Result exponential(const ExactForm& x) {
  if (const std::optional<Rational> exponent = x.rational())
    return *exponent == 0 ? of(Rational(1)) : ExactForm{ExactForm::Exponential{*exponent}};
  const auto* log = x.as<ExactForm::Logarithm>();
  if (log == nullptr ||
      (log->coefficient != 1 && !is_short_power(log->argument, log->coefficient, 1L << 14)))
    return std::nullopt;
  return of(raised(log->argument, log->coefficient));
}

Result raise_to_logarithm(const ExactForm& base, const ExactForm& exponent) {
  const auto* number = base.as<Algebraic>();
  const auto* based = exponent.as<ExactForm::BasedLogarithm>();
  if (number == nullptr || based == nullptr || sign_of(*number) != 1) return std::nullopt;
  if (number->is_rational() && number->rational() == 1) return base;
  const std::optional<ExactForm::Logarithm> log = rescaled(based->top, *number, based->base);
  return log ? exponential(ExactForm{*log}) : std::nullopt;
}

Result logarithm(const ExactForm& x) {
  if (const auto* power = x.as<ExactForm::Exponential>()) return of(power->exponent);
  const auto* number = x.as<Algebraic>();
  const std::optional<int> sign = number == nullptr ? std::nullopt : sign_of(*number);
  if (!sign) return std::nullopt;
  if (*sign <= 0) throw InputError("only a positive number has a logarithm");
  return multiple_of_logarithm(1, *number);
}

}  // namespace exacta::forms
