// Bounds on an algebraic number x = U / (d L), where d is a positive integer and U and L are
// algebraic integers of a field of degree at most D. If every conjugate of U is at most u in size,
// and every conjugate of L at most l, then:
//  - x is 0 or at least 1 / (u^(D-1) d l) in size, as the norm of U is a whole number;
//  - if x is rational, the denominator of d x divides L, and so is at most l.
#pragma once

#include <variant>
#include <vector>

#include "exacta/exact/algebraic/algebraic.hpp"
#include "exacta/exact/algebraic/field_element.hpp"

namespace exacta {

/// A field that holds a number, as the cosines and roots that generate it.
class Generators {
 public:
  /// What has a root taken, or else a root of a polynomial.
  using Source = std::variant<Integer, Algebraic, FieldElement::Root>;

  /// The root of this order; for a root of a polynomial, the order is its degree.
  void add_root(const Source& source, long order);
  /// cos(2 pi / conductor).
  void add_cosine(long conductor);
  void add(const Generators& other);
  /// A bound on the degree.
  double degree() const;

 private:
  std::vector<std::pair<Source, long>> roots_;
  long conductor_ = 1;
  long cosine_degree_ = 1;
};

struct Height {
  /// log2 u and log2 l.
  double top = 0;
  double bottom = 0;
  /// d. One that grows long becomes a factor of L.
  Integer denominator = 1;
  Generators field{};

  /// The b for which a number that is not zero is at least 2^-b in size.
  double separation_bits() const;
  bool is_within_limits() const;
};

Height height_of(const Surd& x);
Height height_of(const FieldElement& x);
/// Of cos(2 pi k / conductor).
Height height_of_cosine(long conductor);
Height height_of_sum(const Height& x, const Height& y);
Height height_of_product(const Height& x, const Height& y);
Height height_of_multiple(Height x, const Rational& factor);
Height height_of_inverse(Height x);
Height height_of_power(Height x, const Integer& exponent);
Height height_of_root(Height x, const Algebraic& base, long order);

}  // namespace exacta
