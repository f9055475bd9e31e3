// Linear forms and polynomials in the variables of a table, and how they are written.
#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/guess/formula/evaluator.hpp"
#include "exacta/guess/function.hpp"

namespace exacta::guess {

/// The sum of weights[i] times the i-th variable, plus a constant.
struct Linear {
  std::vector<long> weights;
  long constant = 0;

  /// The i-th of so many variables.
  static Linear variable(std::size_t i, std::size_t count);

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the comparison for a pointer.
  auto operator<=>(const Linear&) const = default;
  Linear operator+(const Linear& other) const;
  Linear operator+(long k) const { return {weights, constant + k}; }
  Linear operator*(long k) const;
  Linear operator-(const Linear& other) const { return *this + other * -1; }

  Rational at(const Point& point) const;
  /// Its least value at the points of a table that has some.
  Rational least_in(const Table& table) const;
  /// The number of its summands, where a weight other than 1 or -1 counts as one more.
  long size() const;
  /// The greatest common divisor of the weights.
  long step() const;
  RationalFunction function() const;
};

/// Each variable, and then the differences and the sums of two.
std::vector<Linear> plain_forms(std::size_t variables);

/// In a RationalFunction, the i-th variable is this symbol. They sort as the variables stand.
std::string symbol_of(std::size_t i);
/// coefficient times the product of the variables to these powers.
RationalFunction monomial_function(const Rational& coefficient, const std::vector<long>& exponents);
/// The polynomial as a linear form in so many variables, if it is one with small whole weights.
std::optional<Linear> as_linear(const RationalFunction& polynomial, std::size_t variables);

struct Factored {
  Rational constant;
  std::vector<std::pair<RationalFunction, long>> powers;
};
/// The irreducible factors of a function other than 0. Each is positive at most points of the
/// table.
Factored factored_on(const RationalFunction& function, const Table& table);

/// A polynomial by falling degree, with a positive summand in front.
symbolic::Expression expanded(const RationalFunction& polynomial, const Table& table);
symbolic::Expression expanded(const Linear& form, const Table& table);
symbolic::Product factored(const RationalFunction& function, const Table& table);

/// The values of an expression in the variables.
class PointEvaluator {
 public:
  PointEvaluator(const symbolic::Expression& body, const std::vector<std::string>& variables);
  /// Nothing where it has none.
  std::optional<Rational> at(const Point& point);

 private:
  symbolic::Evaluator evaluator_;
  symbolic::Bindings bindings_;
};

/// The points that pass the test, which is given their positions.
Table part_of(const Table& table, const std::function<bool(long)>& test);
/// Whether the points are whole numbers, and small enough for powers and factorials.
bool has_small_whole_points(const Table& table);

}  // namespace exacta::guess
