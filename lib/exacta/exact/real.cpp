// Reals and the operations that build them. Questions about them are in real_questions.cpp.
#include "exacta/exact/real.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "exacta/base/errors.hpp"
#include "exacta/base/stack.hpp"
#include "exacta/exact/algebraic/exact_form.hpp"
#include "exacta/exact/ball.hpp"

#if __FLINT_RELEASE >= 30000
#include <flint/arb_hypgeom.h>
#else
#include <arb_hypgeom.h>
#endif

namespace exacta {

struct Real::Node {
  /// One of these two is set.
  Recipe recipe;
  std::unique_ptr<const ExactForm> form;
  long input_bits = 0;
  long depth = 0;
  double operations = 1;
  std::mutex mutex;
  long last_bits = 0;
  Ball last;
};

namespace {

constexpr long max_real_depth = 50'000;
/// Domains are checked at this precision when a real is made, so that the error has a place.
constexpr long first_look = 64;

/// A ball that is not finite may stand for an undefined value, so nothing is concluded from it:
/// Arb alone would take 0 times it to be 0.
template <class Operation>
Real combine(const Real& x, const Real& y, Operation operation) {
  const auto recipe = [x, y, operation](long bits) {
    const Ball a = x.enclose(bits);
    const Ball b = y.enclose(bits);
    Ball result;
    if (arb_is_finite(a) != 0 && arb_is_finite(b) != 0) {
      operation(result, a, b, bits);
    } else {
      arb_indeterminate(result);
    }
    return result;
  };
  return {recipe, x, y};
}

template <class Operation>
Real transform(const Real& x, Operation operation) {
  return combine(
      x, x, [operation](Ball& z, const Ball& a, const Ball&, long bits) { operation(z, a, bits); });
}

/// A bounded function of a hopelessly wide ball stays finite, and so would be refined without end.
template <class Operation>
Real transform_bounded(const Real& x, Operation operation) {
  return transform(x, [operation](Ball& z, const Ball& a, long bits) {
    operation(z, a, bits);
    if (mag_cmp_2exp_si(arb_radref(static_cast<arb_struct*>(z)), -2) > 0) arb_indeterminate(z);
  });
}

Real checked(Real x) {
  x.enclose(first_look);
  return x;
}

/// The result of one of the `forms`, if the operands have forms and it has one too.
std::optional<Real> exactly(const Real& x, forms::Result (*operation)(const ExactForm&)) {
  forms::Result result = x.form() == nullptr ? std::nullopt : operation(*x.form());
  return result ? std::optional(Real(*std::move(result))) : std::nullopt;
}

std::optional<Real> exactly(const Real& x, const Real& y,
                            forms::Result (*operation)(const ExactForm&, const ExactForm&)) {
  if (x.form() == nullptr || y.form() == nullptr) return std::nullopt;
  forms::Result result = operation(*x.form(), *y.form());
  return result ? std::optional(Real(*std::move(result))) : std::nullopt;
}

std::optional<Real> exact_power(const Real& base, const Rational& exponent) {
  forms::Result result =
      base.form() == nullptr ? std::nullopt : forms::raise(*base.form(), exponent);
  return result ? std::optional(Real(*std::move(result))) : std::nullopt;
}

}  // namespace

Real::Real(Recipe recipe) : node_(std::make_shared<Node>()) { node_->recipe = std::move(recipe); }

Real::Real(const Rational& x) : Real(forms::of(x)) {}

Real::Real(ExactForm x) : node_(std::make_shared<Node>()) {
  node_->input_bits = x.input_bits();
  node_->operations = x.operations();
  if (const auto* number = x.as<Algebraic>()) node_->depth = number->depth();
  node_->form = std::make_unique<ExactForm>(std::move(x));
}

const ExactForm* Real::form() const { return node_->form.get(); }

std::optional<Rational> Real::rational() const {
  return form() == nullptr ? std::nullopt : form()->rational();
}

Real::Real(Recipe recipe, const Real& x, const Real& y) : Real(std::move(recipe)) {
  node_->input_bits = std::max(x.node_->input_bits, y.node_->input_bits);
  node_->depth = 1 + std::max(x.node_->depth, y.node_->depth);
  node_->operations = 1 + x.node_->operations + (x.same_recipe(y) ? 0 : y.node_->operations);
  if (node_->depth > max_real_depth) {
    throw LimitError(fmt::format("a real may rest on a chain of {} operations", max_real_depth));
  }
}

Ball Real::enclose(long bits) const {
  require_stack();
  // An algebraic number remembers its own ball.
  if (form() != nullptr && form()->as<Algebraic>() != nullptr) return form()->enclose(bits);
  {
    const std::lock_guard lock(node_->mutex);
    if (node_->last_bits == bits) return node_->last;
  }
  Ball ball = form() == nullptr ? node_->recipe(bits) : form()->enclose(bits);
  const std::lock_guard lock(node_->mutex);
  node_->last = ball;
  node_->last_bits = bits;
  return ball;
}

long Real::patience() const {
  return 2 * node_->input_bits + std::max(1024L, std::lround(65536 / std::sqrt(node_->operations)));
}

Real operator-(const Real& x) {
  if (auto exact = exactly(x, forms::negate)) return *std::move(exact);

  return transform(x, [](Ball& z, const Ball& a, long) { arb_neg(z, a); });
}

Real abs(const Real& x) {
  if (auto exact = exactly(x, forms::absolute)) return *std::move(exact);

  return transform(x, [](Ball& z, const Ball& a, long) { arb_abs(z, a); });
}

Real operator+(const Real& x, const Real& y) {
  if (auto exact = exactly(x, y, forms::add)) return *std::move(exact);
  return combine(x, y, arb_add);
}
Real operator-(const Real& x, const Real& y) {
  if (auto exact = exactly(x, y, forms::subtract)) return *std::move(exact);
  return combine(x, y, arb_sub);
}
Real operator*(const Real& x, const Real& y) {
  if (auto exact = exactly(x, y, forms::multiply)) return *std::move(exact);
  return combine(x, y, arb_mul);
}

Real operator/(const Real& x, const Real& y) {
  if (auto exact = exactly(x, y, forms::divide)) return *std::move(exact);

  return checked(combine(x, y, [](Ball& z, const Ball& a, const Ball& b, long bits) {
    if (arb_is_zero(b) != 0) throw InputError("division by zero");
    arb_div(z, a, b, bits);
  }));
}

Real power(const Real& base, const Integer& exponent) {
  if (bit_length(exponent) > 4096) throw LimitError("a real's exponent may have 4,096 bits");
  if (auto exact = exact_power(base, exponent)) return *std::move(exact);
  if (exponent < 0) return Real(Rational(1)) / power(base, Integer(-exponent));
  return transform(base, [exponent](Ball& z, const Ball& a, long bits) {
    arb_pow_fmpz(z, a, to_fmpz(exponent), bits);
  });
}

Real power(const Real& base, const Real& exponent) {
  if (const std::optional<Rational> fraction = exponent.rational()) {
    if (auto exact = exact_power(base, *fraction)) return *std::move(exact);
  }
  if (const auto* of_e =
          base.form() == nullptr ? nullptr : base.form()->as<ExactForm::Exponential>())
    return exp(Real(of_e->exponent) * exponent);
  if (auto exact = exactly(base, exponent, forms::raise_to_logarithm)) return *std::move(exact);
  return checked(combine(base, exponent, [](Ball& z, const Ball& a, const Ball& b, long bits) {
    if (arb_is_negative(a) != 0) throw InputError("a negative number needs a whole exponent");
    if (arb_is_zero(a) != 0 && arb_is_negative(b) != 0) {
      throw InputError("division by zero: 0 to a negative power");
    }
    arb_pow(z, a, b, bits);
  }));
}

Real sqrt(const Real& x) {
  if (auto exact = exact_power(x, Rational(1, 2))) return *std::move(exact);

  return checked(transform(x, [](Ball& z, const Ball& a, long bits) {
    if (arb_is_negative(a) != 0) throw InputError("a negative number has no real square root");
    arb_sqrt(z, a, bits);
  }));
}

Real exp(const Real& x) {
  if (auto exact = exactly(x, forms::exponential)) return *std::move(exact);
  return transform(x, arb_exp);
}

Real log(const Real& x) {
  if (auto exact = exactly(x, forms::logarithm)) return *std::move(exact);

  return checked(transform(x, [](Ball& z, const Ball& a, long bits) {
    if (arb_is_nonpositive(a) != 0) throw InputError("only a positive number has a logarithm");
    arb_log(z, a, bits);
  }));
}

Real log(const Real& x, const Real& base) {
  const Real divisor = log(base);
  if (divisor.rational() == 0) throw InputError("the base of a logarithm cannot be 1");
  return log(x) / divisor;
}

Real tan(const Real& x) {
  const std::optional<Real> cosine = exactly(x, forms::cosine);
  if (!cosine) return transform(x, arb_tan);
  if (cosine->rational() == 0)
    throw InputError("the tangent of an odd multiple of pi/2 is infinite");
  return sin(x) / *cosine;
}

Real asin(const Real& x) {
  if (const auto angle = exactly(x, forms::arccosine)) return pi() / Real(Rational(2)) - *angle;
  return checked(transform(x, [](Ball& z, const Ball& a, long bits) {
    arb_abs(z, a);
    arb_sub_ui(z, z, 1, bits);
    if (arb_is_positive(z) != 0) throw InputError("only a number from -1 to 1 is a sine");
    arb_asin(z, a, bits);
  }));
}

Real sin(const Real& x) {
  if (auto exact = exactly(x, forms::sine)) return *std::move(exact);
  return transform_bounded(x, arb_sin);
}
Real cos(const Real& x) {
  if (auto exact = exactly(x, forms::cosine)) return *std::move(exact);
  return transform_bounded(x, arb_cos);
}
Real atan(const Real& x) {
  if (auto exact = exactly(x, forms::arctangent)) return *std::move(exact);
  return transform_bounded(x, arb_atan);
}

Real acos(const Real& x) {
  if (auto exact = exactly(x, forms::arccosine)) return *std::move(exact);

  return checked(transform(x, [](Ball& z, const Ball& a, long bits) {
    arb_abs(z, a);
    arb_sub_ui(z, z, 1, bits);
    if (arb_is_positive(z) != 0) throw InputError("only a number from -1 to 1 is a cosine");
    arb_acos(z, a, bits);
  }));
}

Real besseli(const Real& order, const Real& x) {
  return checked(combine(order, x, [](Ball& z, const Ball& nu, const Ball& a, long bits) {
    if (arb_contains_int(nu) == 0) {
      if (arb_is_negative(a) != 0) throw InputError("a negative x needs a whole order");
      if (arb_is_zero(a) != 0 && arb_is_negative(nu) != 0) {
        throw InputError("it is infinite at 0 for a negative order that is not whole");
      }
    }
    arb_hypgeom_bessel_i(z, nu, a, bits);
  }));
}

Real gamma_function(const Real& x) {
  if (const std::optional<Rational> point = x.rational();
      point && is_integer(*point) && *point <= 0)
    throw InputError("the gamma function has a pole at 0 and at each negative integer");
  return transform(x, arb_gamma);
}

Real pi() { return Real(ExactForm{ExactForm::Angle{1}}); }

Real euler_gamma() {
  return Real([](long bits) {
    Ball result;
    arb_const_euler(result, bits);
    return result;
  });
}

}  // namespace exacta
