// Real algebraic numbers. Each is a sum of square roots (surd.hpp), a polynomial in one root
// (field_element.hpp), the cosine of a rational multiple of pi, or an operation on others.
// Operations are not worked out into minimal polynomials. They carry a bound (height.hpp) below
// which a ball proves them zero, so a number costs little more than its ball until it is tested
// against an equal one. Values are immutable, and safe from any thread.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "exacta/exact/numbers.hpp"

namespace exacta {

class Ball;
class FieldElement;
class Surd;

/// The highest degree of the field in which an operation is kept exact.
inline constexpr long max_algebraic_degree = 4096;

class Algebraic {
 public:
  /// In node.hpp.
  struct Node;

  explicit Algebraic(const Rational& x);
  explicit Algebraic(Surd x);
  explicit Algebraic(FieldElement x);
  explicit Algebraic(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

  /// Whether it is held as a rational. Each operation looks for one, with little effort.
  bool is_rational() const;
  /// It must be held as one.
  Rational rational() const;
  /// Whether it is proved irrational. A very long number may be neither this nor `is_rational`.
  bool is_irrational() const;
  /// The longest chain of operations that it rests on.
  long depth() const;
  Ball enclose(long bits) const;
  const Node& node() const { return *node_; }

 private:
  std::shared_ptr<const Node> node_;
};

// Each of these gives nothing where an operand is missing, or the result is past the limits of
// degree and depth.
using MaybeAlgebraic = std::optional<Algebraic>;
MaybeAlgebraic negative(const MaybeAlgebraic& x);
MaybeAlgebraic sum(const MaybeAlgebraic& x, const MaybeAlgebraic& y);
MaybeAlgebraic product(const MaybeAlgebraic& x, const MaybeAlgebraic& y);
/// Throws InputError for zero.
MaybeAlgebraic inverse(const MaybeAlgebraic& x);
/// Nothing, too, for a fraction as the exponent of a negative number. Throws InputError for 0^-k.
MaybeAlgebraic raised(const MaybeAlgebraic& base, const Rational& exponent);
/// cos(pi x).
MaybeAlgebraic cos_pi(const Rational& x);

/// -1, 0 or 1, or nothing where the proof would be past the limit.
std::optional<int> sign_of(const Algebraic& x);
std::optional<int> compare(const Algebraic& x, const Algebraic& y);
/// The rational that x is, sought with all the effort that the limit allows.
std::optional<Rational> proved_rational(const Algebraic& x);

/// Whether both are short and written alike, or are copies.
bool same_form(const Algebraic& x, const Algebraic& y);

}  // namespace exacta
