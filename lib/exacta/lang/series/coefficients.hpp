// The first coefficients of a power series. Rational ones go to FLINT. Others, such as p or
// sqrt(2), go through the plain recurrences, which take a step for each pair of coefficients.
// Each operation gives the terms below `length`, and takes those that an operand lacks for zeros.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include "exacta/lang/value.hpp"

namespace exacta {
class RationalSeries;
}  // namespace exacta

namespace exacta::lang {

class Coefficients {
 public:
  Coefficients() : Coefficients(List()) {}
  explicit Coefficients(List values);

  bool is_rational() const { return rational_ != nullptr; }
  /// The coefficients from this one on are zero.
  long size() const;
  Value operator[](long k) const;
  /// The place of the first that is not the rational 0.
  std::optional<long> first_term() const;
  std::size_t bytes() const;

  /// Times x^k, without any terms of negative degree.
  Coefficients shifted(long k, long length) const;
  Coefficients plus(const Coefficients& other, long length) const;
  Coefficients times(const Value& factor) const;
  Coefficients times(const Coefficients& other, long length) const;
  Coefficients derivative() const;
  Coefficients integral() const;

  /// The divisor's constant term must not be 0.
  Coefficients over(const Coefficients& divisor, long length) const;
  /// The constant term must be 1.
  Coefficients to_the(const Value& exponent, long length) const;
  // For these, the constant term must be 0.
  Coefficients exp(long length) const;
  std::pair<Coefficients, Coefficients> sin_cos(long length) const;

 private:
  /// The coefficients that are not zero, each with its place.
  using Terms = std::vector<std::pair<long, Value>>;

  explicit Coefficients(RationalSeries series);
  Terms terms(long length) const;
  long term_count() const;
  Coefficients power_by_recurrence(const Value& exponent, long length) const;

  /// Null unless all are rational. Otherwise they are `values_`.
  std::shared_ptr<const RationalSeries> rational_;
  Value values_;
};

}  // namespace exacta::lang
