// A Laurent series that knows how far it is right: t^v (c_0 + c_1 t + ...) + O(t^precision).
// Every operation gives only the terms that its operands settle. Where they settle none, as in a
// division by O(t^5), the result is `unknown`, and expansion.hpp tries again with more terms.
#pragma once

#include <atomic>
#include <memory>

#include "exacta/lang/series/coefficients.hpp"

namespace exacta::lang {

/// The variable t of one attempt at an expansion, and what its series report back.
struct SeriesVariable {
  /// The most terms that a series keeps.
  long length = 0;
  /// Above 1 once a root needed a fractional power of t: the denominator of that power.
  std::atomic<long> root = 1;
  /// Whether a coefficient was a symbol or a real, which makes more terms dear.
  std::atomic<bool> is_plain = false;
};

class Series {
 public:
  using Variable = std::shared_ptr<SeriesVariable>;

  /// t^shift times the coefficients, plus O(t^precision).
  Series(Variable variable, const Coefficients& coefficients, long shift, long precision);
  static Series constant(const Variable& variable, const Value& c);
  /// O(t^precision).
  static Series remainder(const Variable& variable, long precision);
  static Series unknown(const Variable& variable);

  const Variable& variable() const { return variable_; }
  bool is_known() const { return is_known_; }
  /// All lower powers have the coefficient 0. Without a term, it is the precision.
  long valuation() const { return valuation_; }
  long precision() const { return valuation_ + length_; }
  /// How many coefficients are known from the valuation on.
  long length() const { return length_; }
  bool has_term() const { return length_ > 0; }
  /// Those from the valuation on.
  const Coefficients& coefficients() const { return coefficients_; }
  /// The coefficient of t^k, for k below the precision.
  Value operator[](long k) const { return coefficients_[k - valuation_]; }
  /// The first coefficient. Throws UndecidedError for a real that cannot be told from 0.
  Value leading() const;

 private:
  Variable variable_;
  Coefficients coefficients_;
  long valuation_ = 0;
  long length_ = 0;
  bool is_known_ = true;
};

Series operator+(const Series& f, const Series& g);
Series operator*(const Series& f, const Series& g);
Series operator/(const Series& f, const Series& g);
Series operator*(const Series& f, const Value& factor);
/// The branch that is right for small positive t. The exponent is a number, or symbolic.
Series power(const Series& base, const Value& exponent);
Series derivative(const Series& f);
/// The integral from 0. Throws InputError for a pole.
Series integral(const Series& f);

/// x + y, x - y, x * y, x / y or x ^ y, by its sign. One of the two is a series.
Value series_operation(char sign, const Value& x, const Value& y);

}  // namespace exacta::lang
