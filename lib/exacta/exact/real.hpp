// Certified reals. A real is a recipe that encloses itself in a ball at any precision, so each
// question about it raises the precision until the answer is proved, or throws UndecidedError.
// A real that is algebraic knows so, within stated limits, and then equality is decided too.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta {

class Ball;
struct ExactForm;

class Real {
 public:
  /// Must return a ball that contains the number, and that shrinks to it as `bits` grows.
  using Recipe = std::function<Ball(long bits)>;

  explicit Real(Recipe recipe);
  explicit Real(const Rational& x);
  explicit Real(ExactForm x);

  /// The result of an operation, whose recipe encloses these operands.
  Real(Recipe recipe, const Real& x, const Real& y);

  /// The ball at this working precision. The last one is remembered. Safe from any thread.
  Ball enclose(long bits) const;

  /// The rational that it is known to be, as sqrt(2) sqrt(8), cos(pi/3) and log(8)/log(2) are.
  std::optional<Rational> rational() const;
  /// What is known of it beyond its balls, in algebraic/exact_form.hpp. Null if nothing is.
  const ExactForm* form() const;

  /// Whether both are copies of one recipe.
  bool same_recipe(const Real& other) const { return node_ == other.node_; }
  std::size_t hash() const { return std::hash<std::shared_ptr<Node>>{}(node_); }

  /// The bits after the point at which a question about this number is given up. It grows with the
  /// rationals that went in, and shrinks with the number of operations.
  long patience() const;

 private:
  struct Node;
  std::shared_ptr<Node> node_;
};

Real operator-(const Real& x);
Real operator+(const Real& x, const Real& y);
Real operator-(const Real& x, const Real& y);
Real operator*(const Real& x, const Real& y);
/// This and the functions below throw InputError outside their domains.
Real operator/(const Real& x, const Real& y);
Real power(const Real& base, const Integer& exponent);
Real power(const Real& base, const Real& exponent);
Real abs(const Real& x);
Real sqrt(const Real& x);
Real exp(const Real& x);
Real log(const Real& x);
Real log(const Real& x, const Real& base);
Real sin(const Real& x);
Real cos(const Real& x);
Real tan(const Real& x);
Real asin(const Real& x);
Real acos(const Real& x);
Real atan(const Real& x);
Real besseli(const Real& order, const Real& x);
Real gamma_function(const Real& x);
Real pi();
/// Euler's constant, 0.5772...
Real euler_gamma();

/// -1 or 1, or 0 where exact forms or single points show them equal. Reals that are otherwise equal
/// cannot be told from two that are close: the UndecidedError says how many digits agree.
int compare(const Real& x, const Real& y);

Integer floor_of(const Real& x);

/// The first terms of the continued fraction.
std::vector<Integer> continued_fraction(const Real& x, std::size_t terms);

/// Close to x, for drawing only.
double approximate(const Real& x);

/// The most places that `decimal` gives.
inline constexpr long max_decimal_places = 10'000'000;

/// x correctly rounded to this many places, halves away from zero. A number that is not zero but
/// rounds to it is written with an exponent instead: `5.08e-435`.
std::string decimal(const Rational& x, long places);
std::string decimal(const Real& x, long places);

}  // namespace exacta
