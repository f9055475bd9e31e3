// A polynomial in one algebraic number t, of lower degree than t. It is zero, or rational, only if
// the polynomial is. So a function at one of its roots, or at its maximum, is exact at any degree.
#pragma once

#include <memory>
#include <optional>

#include "exacta/exact/algebraic/qqbar.hpp"

namespace exacta {

class FieldElement {
 public:
  /// The number t of a field, from `real_roots_of_irreducible`.
  using Root = std::shared_ptr<const Qqbar>;

  /// t itself, which must be real and irrational.
  explicit FieldElement(Root root);
  FieldElement(Root root, const Rational& x);

  const Root& root() const { return root_; }
  long degree() const { return fmpq_poly_degree(polynomial_); }
  bool is_rational() const { return degree() < 1; }
  /// It must be rational.
  Rational rational() const;
  /// The common denominator of the coefficients, and the length of the longest of their numerators.
  Integer denominator() const { return from_fmpz(polynomial_->den); }
  long numerator_bits() const;
  long bits() const;
  Ball enclose(long bits) const;
  /// Nothing where its minimal polynomial would be too long to find.
  std::optional<Qqbar> to_qqbar() const;

  friend bool operator==(const FieldElement& x, const FieldElement& y);

  // The operands must have one root. Each gives nothing where the result would be very long.
  friend std::optional<FieldElement> sum(const FieldElement& x, const FieldElement& y);
  friend std::optional<FieldElement> product(const FieldElement& x, const FieldElement& y);
  /// x must not be zero.
  friend std::optional<FieldElement> inverse(const FieldElement& x);
  /// The exponent must be positive.
  friend std::optional<FieldElement> power(const FieldElement& x, const Integer& exponent);

 private:
  using Coefficients = Owned<fmpq_poly_struct, fmpq_poly_init, fmpq_poly_clear>;
  Coefficients modulus() const;
  bool is_small() const;

  Root root_;
  Coefficients polynomial_;
};

bool same_root(const FieldElement::Root& x, const FieldElement::Root& y);

}  // namespace exacta
