#include "exacta/compat/guess_notation.hpp"

#include <cstdlib>

#include "exacta/guess/write/forms.hpp"
#include "exacta/guess/write/notation.hpp"

namespace exacta::guess {
namespace {

/// Takes over the coefficient of `more`, and adds its factors.
Product& merge_into(Product& product, const symbolic::Product& more) {
  product.coefficient = more.coefficient;
  for (const symbolic::Expression& factor : more.above) product.above.push_back(spelt(factor));
  for (const symbolic::Expression& factor : more.below) product.below.push_back(spelt(factor));
  return product;
}

}  // namespace

Product& Product::times(const Expression& factor, long exponent) {
  if (exponent == 0) return *this;
  const long size = std::labs(exponent);
  (exponent > 0 ? above : below).push_back(size == 1 ? factor : raised(factor, number(size)));
  return *this;
}

Product& Product::times_ratio(const Polynomial& top, const Polynomial& bottom, char variable) {
  return merge_into(*this, symbolic::Product{coefficient}.times_ratio(top, bottom, variable));
}

Product& Product::times_exponential(const Rational& base) {
  if (base < 0) above.insert(above.begin(), raised(number(-1), typeset::letter('n')));
  return merge_into(*this, symbolic::Product{coefficient}.times_exponential(abs(base)));
}

Expression Product::expression() const { return typeset::fraction(coefficient, above, below); }

Expression expanded(const Polynomial& polynomial, char variable) {
  return spelt(symbolic::expanded(polynomial, variable));
}

Expression factored(const Polynomial& polynomial) { return spelt(symbolic::factored(polynomial)); }

Expression square_root(const Integer& x) {
  const std::string digits = to_string(x);
  return typeset::square_root({{digits, digits, digits}});
}

Expression recalled(char name, long back, long first) {
  return typeset::earlier_term(name, typeset::letter('n'), -back, first);
}

Expression polynomials_by_residue(const Formula& formula, QuasiPolynomial shape) {
  return spelt(symbolic::by_residue_classes(formula, shape));
}

std::optional<Exponentials> sum_of_exponentials(const Formula& formula) {
  const auto found = symbolic::sum_of_exponentials(formula);
  if (!found) return std::nullopt;
  return Exponentials{spelt(found->expression), found->has_square_roots};
}

std::optional<Expression> in_factorials(const Formula& formula) {
  const auto found = symbolic::shortest_to_read(symbolic::forms_in_factorials(formula));
  if (!found) return std::nullopt;
  return spelt(*found);
}

Expression generating_function(const Formula& formula) {
  return spelt(symbolic::generating_function(formula));
}

}  // namespace exacta::guess
