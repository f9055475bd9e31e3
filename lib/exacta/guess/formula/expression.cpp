#include "exacta/guess/formula/expression.hpp"

#include <cstdlib>
#include <utility>

#include "exacta/base/context.hpp"

namespace exacta::guess::symbolic {
namespace {

bool is_zero(const Expression& x) {
  const auto* value = std::get_if<Rational>(&x.node());
  return value != nullptr && *value == 0;
}

struct OperandList {
  using List = std::vector<Expression>;

  List operator()(const Sum& x) const { return x.summands; }
  List operator()(const Power& x) const { return {x.base, x.exponent}; }
  List operator()(const Applied& x) const { return {x.argument}; }
  List operator()(const Binomial& x) const { return {x.top, x.bottom}; }
  List operator()(const ByResidue& x) const { return x.cases; }
  List operator()(const ProductUpToN& x) const { return {x.factor}; }

  List operator()(const Product& x) const {
    List factors = x.above;
    factors.insert(factors.end(), x.below.begin(), x.below.end());
    return factors;
  }

  List operator()(const Rational&) const { return {}; }
  List operator()(const Variable&) const { return {}; }
  List operator()(const Pi&) const { return {}; }
  List operator()(const HalfOfN&) const { return {}; }
  List operator()(const Term&) const { return {}; }
};

}  // namespace

Expression Expression::of(Node node) {
  Expression result;
  result.node_ = std::make_shared<const Node>(std::move(node));
  return result;
}

Product& Product::times(const Expression& factor, long exponent) {
  if (exponent == 0) return *this;
  const long size = std::labs(exponent);
  (exponent > 0 ? above : below).push_back(size == 1 ? factor : raised(factor, number(size)));
  return *this;
}

Product& Product::times_ratio(const Polynomial& top, const Polynomial& bottom, char variable) {
  if (top.is_zero()) coefficient = 0;
  if (top.is_zero()) return *this;
  const Polynomial common = common_factor(top, bottom);
  for (const long side : {1, -1}) {
    const Polynomial whole = (side > 0 ? top : bottom) / common;
    Rational constant = whole.leading();
    for (const auto& [found, exponent] : whole.factors()) {
      const Polynomial factor = variable == 'x' && found[0] < 0 ? found * -1 : found;
      constant /= power(factor.leading(), exponent);
      times(expanded(factor, variable), side * exponent);
    }
    coefficient *= power(constant, side);
  }
  return *this;
}

Product& Product::times_exponential(const Rational& base) {
  if (base < 0) above.insert(above.begin(), raised(number(-1), variable('n')));
  for (const long side : {1, -1}) {
    const Integer factor = abs(side > 0 ? base.get_num() : base.get_den());
    if (factor == 1 || coefficient == 0) continue;
    Integer top = coefficient.get_num();
    Integer bottom = coefficient.get_den();
    long shift =
        static_cast<long>(mpz_remove(top.get_mpz_t(), top.get_mpz_t(), factor.get_mpz_t())) -
        static_cast<long>(mpz_remove(bottom.get_mpz_t(), bottom.get_mpz_t(), factor.get_mpz_t()));
    if (bottom == 1 && abs(top) != 1 && shift > 0 && shift < 3) {
      shift = 0;  // 6*2^n reads better than 3*2^(n + 1).
    } else {
      coefficient = ratio(top, bottom);
    }
    (side > 0 ? above : below)
        .push_back(raised(number(factor), expanded(Polynomial::line(1, side * shift))));
  }
  return *this;
}

Expression Product::expression() const {
  if (coefficient == 0 || (above.empty() && below.empty())) return number(coefficient);
  return Expression::of(*this);
}

Expression number(const Rational& x) { return Expression::of(x); }

Expression variable(char name) { return Expression::of(Variable{name}); }

Expression sum(std::vector<Expression> summands) {
  std::erase_if(summands, is_zero);
  if (summands.empty()) return number(0);
  return summands.size() == 1 ? summands[0] : Expression::of(Sum{std::move(summands)});
}

Expression raised(const Expression& base, const Expression& exponent) {
  return Expression::of(Power{base, exponent});
}

Expression applied(Function function, const Expression& argument) {
  return Expression::of(Applied{function, argument});
}

Expression expanded(const Polynomial& polynomial, char variable) {
  std::vector<Expression> summands;
  for (long i = 0; i <= polynomial.degree(); ++i) {
    throw_if_cancelled();
    const long k = variable == 'x' ? i : polynomial.degree() - i;
    summands.push_back(Product{polynomial[k]}.times(symbolic::variable(variable), k).expression());
  }
  return sum(std::move(summands));
}

Expression factored(const Polynomial& polynomial) {
  if (polynomial.degree() < 2 && polynomial.content().get_den() == 1) return expanded(polynomial);
  return Product{}.times_ratio(polynomial, Polynomial::monomial(1)).expression();
}

std::vector<Expression> operands(const Expression& expression) {
  return std::visit(OperandList{}, expression.node());
}

}  // namespace exacta::guess::symbolic
