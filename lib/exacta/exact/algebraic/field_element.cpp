#include "exacta/exact/algebraic/field_element.hpp"

#include <flint/fmpz_vec.h>

#include <cstdlib>
#include <utility>

#include "exacta/exact/algebraic/enclosure.hpp"

namespace exacta {
namespace {

/// Of all the coefficients of an element together.
constexpr long max_element_bits = 1L << 22;

}  // namespace

FieldElement::FieldElement(Root root) : root_(std::move(root)) {
  fmpq_poly_set_coeff_si(polynomial_, 1, 1);
}

FieldElement::FieldElement(Root root, const Rational& x) : root_(std::move(root)) {
  fmpq_poly_set_fmpq(polynomial_, to_fmpq(x));
}

Rational FieldElement::rational() const {
  Fmpq constant;
  fmpq_poly_get_coeff_fmpq(constant, polynomial_, 0);
  return from_fmpq(constant);
}

long FieldElement::numerator_bits() const {
  return std::labs(_fmpz_vec_max_bits(polynomial_->coeffs, polynomial_->length));
}

long FieldElement::bits() const {
  return numerator_bits() + static_cast<long>(fmpz_bits(polynomial_->den));
}

bool FieldElement::is_small() const {
  return bits() * std::max(qqbar_degree(*root_), 64L) <= max_element_bits;
}

FieldElement::Coefficients FieldElement::modulus() const {
  Coefficients result;
  fmpq_poly_set_fmpz_poly(result, &(*root_)->poly);
  return result;
}

Ball FieldElement::enclose(long bits) const {
  if (is_rational()) return {rational(), bits};
  return enclose_nonzero(bits, [this](long precision) {
    const Ball t = enclose_root(*root_, precision);
    Ball total;
    for (long k = degree(); k >= 0; --k) {
      arb_mul(total, total, t, precision);
      arb_add_fmpz(total, total, polynomial_->coeffs + k, precision);
    }
    arb_div_fmpz(total, total, polynomial_->den, precision);
    return total;
  });
}

std::optional<Qqbar> FieldElement::to_qqbar() const {
  // Past a line in t, FLINT finds the minimal polynomial of a matrix of the field's size.
  const auto size = static_cast<double>(qqbar_degree(*root_));
  const auto length = static_cast<double>(bits() + degree() * qqbar_height_bits(*root_));
  if (degree() > 1 && size * size * size * length > 3e8) return std::nullopt;
  Qqbar result;
  qqbar_evaluate_fmpq_poly(result, polynomial_, *root_);
  return result;
}

bool same_root(const FieldElement::Root& x, const FieldElement::Root& y) {
  return x == y || same_root(*x, *y);
}

bool operator==(const FieldElement& x, const FieldElement& y) {
  return fmpq_poly_equal(x.polynomial_, y.polynomial_) != 0 && same_root(x.root_, y.root_);
}

std::optional<FieldElement> sum(const FieldElement& x, const FieldElement& y) {
  if (!x.is_small() || !y.is_small()) return std::nullopt;
  FieldElement result(x.root_, 0);
  fmpq_poly_add(result.polynomial_, x.polynomial_, y.polynomial_);
  return result;
}

std::optional<FieldElement> product(const FieldElement& x, const FieldElement& y) {
  if (!x.is_small() || !y.is_small()) return std::nullopt;
  throw_if_cancelled();
  FieldElement result(x.root_, 0);
  fmpq_poly_mul(result.polynomial_, x.polynomial_, y.polynomial_);
  if (result.degree() >= qqbar_degree(*x.root_))
    fmpq_poly_rem(result.polynomial_, result.polynomial_, x.modulus());
  return result;
}

std::optional<FieldElement> inverse(const FieldElement& x) {
  // The coefficients of the inverse are as long as a resultant.
  const long size = qqbar_degree(*x.root_);
  const long length = size * x.bits() + x.degree() * qqbar_height_bits(*x.root_);
  if (size * length > max_element_bits) return std::nullopt;
  FieldElement result(x.root_, 0);
  FieldElement::Coefficients one;
  FieldElement::Coefficients cofactor;
  fmpq_poly_xgcd(one, cofactor, result.polynomial_, x.modulus(), x.polynomial_);
  return result;
}

std::optional<FieldElement> power(const FieldElement& x, const Integer& exponent) {
  if (bit_length(exponent) > 16) return std::nullopt;
  std::optional<FieldElement> result = FieldElement(x.root_, 1);
  for (std::size_t bit = bit_length(exponent); bit > 0 && result; --bit) {
    result = product(*result, *result);
    if (result && mpz_tstbit(exponent.get_mpz_t(), bit - 1) != 0) result = product(*result, x);
  }
  return result;
}

}  // namespace exacta
