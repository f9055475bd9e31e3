#include "exacta/exact/polynomial.hpp"

#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"

namespace exacta {
namespace {

bool comes_before(const Polynomial& a, const Polynomial& b) {
  return a.degree() != b.degree() ? a.degree() < b.degree() : (b - a).leading() > 0;
}

void require_natural(long k, const char* what) {
  if (k < 0) throw InputError(std::string(what) + " must be at least 0");
}

}  // namespace

Polynomial::Polynomial() { fmpq_poly_init(&value_); }

Polynomial::Polynomial(const std::vector<Rational>& coefficients) : Polynomial() {
  const Integer denominator = common_denominator(coefficients);
  for (long k = std::ssize(coefficients) - 1; k >= 0; --k) {
    const Rational& c = coefficients[k];
    fmpq_poly_set_coeff_fmpz(&value_, k, to_fmpz(denominator / c.get_den() * c.get_num()));
  }
  fmpq_poly_scalar_div_fmpz(&value_, &value_, to_fmpz(denominator));
}

Polynomial::Polynomial(const Polynomial& other) : Polynomial() {
  fmpq_poly_set(&value_, &other.value_);
}

Polynomial::Polynomial(Polynomial&& other) noexcept : Polynomial() {
  fmpq_poly_swap(&value_, &other.value_);
}

Polynomial& Polynomial::operator=(Polynomial other) noexcept {
  fmpq_poly_swap(&value_, &other.value_);
  return *this;
}

Polynomial::~Polynomial() { fmpq_poly_clear(&value_); }

Polynomial Polynomial::monomial(const Rational& c, long k) {
  require_natural(k, "the degree of a monomial");
  Polynomial result;
  fmpq_poly_set_coeff_fmpq(&result.value_, k, to_fmpq(c));
  return result;
}

Polynomial Polynomial::line(const Rational& slope, const Rational& constant) {
  return monomial(slope, 1) + monomial(constant);
}

Polynomial Polynomial::one_minus_power(long k) { return monomial(1) - monomial(1, k); }

Polynomial Polynomial::through(std::vector<Rational> values, long first, long step) {
  if (step == 0) throw InputError("the points of an interpolation must differ");
  // Newton's divided differences, then Horner's rule.
  const long count = std::ssize(values);
  for (long level = 1; level < count; ++level) {
    throw_if_cancelled();
    for (long i = count - 1; i >= level; --i) {
      values[i] = (values[i] - values[i - 1]) / (level * step);
    }
  }
  Polynomial result;
  for (long i = count - 1; i >= 0; --i) {
    throw_if_cancelled();
    result = result * line(1, -(first + i * step)) + monomial(values[i]);
  }
  return result;
}

long Polynomial::degree() const { return fmpq_poly_degree(&value_); }

Rational Polynomial::operator[](long k) const {
  if (k < 0) return 0;
  Fmpq result;
  fmpq_poly_get_coeff_fmpq(result, &value_, k);
  return from_fmpq(result);
}

Rational Polynomial::at(long x) const {
  Fmpz point;
  fmpz_set_si(point, x);
  Fmpq result;
  fmpq_poly_evaluate_fmpz(result, &value_, point);
  return from_fmpq(result);
}

Polynomial Polynomial::shifted(long k) const {
  const Polynomial inner = line(1, k);
  Polynomial result;
  fmpq_poly_compose(&result.value_, &value_, &inner.value_);
  return result;
}

Polynomial Polynomial::to_the(long exponent) const {
  require_natural(exponent, "the exponent of a polynomial");
  Polynomial result;
  fmpq_poly_pow(&result.value_, &value_, exponent);
  return result;
}

Polynomial Polynomial::truncated(long length) const {
  require_natural(length, "the length of a polynomial");
  Polynomial result = *this;
  fmpq_poly_truncate(&result.value_, length);
  return result;
}

std::vector<Rational> Polynomial::series_over(const Polynomial& divisor, long length) const {
  require_natural(length, "the length of a series");
  if (divisor[0] == 0) throw InputError("division by zero: the series has a pole at 0");
  Polynomial series;
  if (length > 0) fmpq_poly_div_series(&series.value_, &value_, &divisor.value_, length);
  std::vector<Rational> result(length);
  for (long k = 0; k < length; ++k) result[k] = series[k];
  return result;
}

Rational Polynomial::content() const {
  Fmpq result;
  fmpq_poly_content(result, &value_);
  return from_fmpq(result);
}

std::vector<std::pair<Polynomial, long>> Polynomial::factors() const {
  Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear> numerator;
  fmpq_poly_get_numerator(numerator, &value_);
  Owned<fmpz_poly_factor_struct, fmpz_poly_factor_init, fmpz_poly_factor_clear> found;
  fmpz_poly_factor(found, numerator);
  std::vector<std::pair<Polynomial, long>> result;
  for (long i = 0; i < found->num; ++i) {
    Polynomial factor;
    fmpq_poly_set_fmpz_poly(&factor.value_, found->p + i);
    fmpq_poly_primitive_part(&factor.value_, &factor.value_);
    result.emplace_back(std::move(factor), found->exp[i]);
  }
  std::sort(result.begin(), result.end(),
            [](const auto& a, const auto& b) { return comes_before(a.first, b.first); });
  return result;
}

std::vector<Integer> Polynomial::integer_roots() const {
  std::vector<Integer> roots;
  for (const auto& [factor, multiplicity] : factors()) {
    if (factor.degree() == 1 && factor[1] == 1) roots.emplace_back(-factor[0].get_num());
  }
  std::sort(roots.begin(), roots.end());
  return roots;
}

long Polynomial::cyclotomic_index() const {
  if (leading() != 1 || content() != 1) return 0;
  Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear> numerator;
  fmpq_poly_get_numerator(numerator, &value_);
  return static_cast<long>(fmpz_poly_is_cyclotomic(numerator));
}

bool operator==(const Polynomial& a, const Polynomial& b) {
  return fmpq_poly_equal(&a.value_, &b.value_) != 0;
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  fmpq_poly_add(&result.value_, &a.value_, &b.value_);
  return result;
}

Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a + b * -1; }

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  fmpq_poly_mul(&result.value_, &a.value_, &b.value_);
  return result;
}

Polynomial operator*(const Polynomial& a, const Rational& c) {
  Polynomial result;
  fmpq_poly_scalar_mul_fmpq(&result.value_, &a.value_, to_fmpq(c));
  return result;
}

Polynomial operator/(const Polynomial& a, const Polynomial& b) {
  if (b.is_zero()) throw InputError("division by the zero polynomial");
  Polynomial result;
  fmpq_poly_div(&result.value_, &a.value_, &b.value_);
  return result;
}

Polynomial common_factor(const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  fmpq_poly_gcd(&result.value_, &a.value_, &b.value_);
  return result;
}

}  // namespace exacta
