// Products of factorials and powers of linear forms, and the ways to write them with binomials.
#pragma once

#include <map>
#include <vector>

#include "exacta/guess/points/linear.hpp"

namespace exacta::guess {

struct ProductForm {
  RationalFunction rational{Rational(1)};
  /// The exponent of the factorial of each form. No two forms differ only by a constant.
  std::map<Linear, long> factorials{};
  /// The exponent, a polynomial, of each base that is a form or a number.
  std::map<Linear, RationalFunction> powers{};
  std::map<Rational, RationalFunction> exponentials{};
};

/// Each factor as it stands.
symbolic::Product plainly_written(const ProductForm& form, const Table& table);
/// The best few ways, the best first. Each has the product's values at the points of the table.
std::vector<symbolic::Product> ways_to_write(const ProductForm& form, const Table& table);

}  // namespace exacta::guess
