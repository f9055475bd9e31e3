// The first release built a guess's expressions as text. They are now trees: see
// guess/formula/expression.hpp.
#pragma once

#include "exacta/compat/guess_formula.hpp"
#include "exacta/guess/formula/closed_forms.hpp"
#include "exacta/guess/write/typeset.hpp"

namespace exacta::guess {

using Expression = typeset::Spelling;
using typeset::Definition;

struct Product {
  Rational coefficient = 1;
  std::vector<Expression> above{};
  std::vector<Expression> below{};

  Product& times(const Expression& factor, long exponent = 1);
  Product& times_ratio(const Polynomial& top, const Polynomial& bottom, char variable = 'n');
  Product& times_exponential(const Rational& base);
  Expression expression() const;
};

using typeset::applied;
using typeset::arctangent;
using typeset::binomial;
using typeset::by_residue;
using typeset::cosine;
using typeset::factorial;
using typeset::half_of_n;
using typeset::number;
using typeset::pi_constant;
using typeset::product_up_to_n;
using typeset::raised;
using typeset::sine;
using typeset::sum;
using typeset::written;

Expression expanded(const Polynomial& polynomial, char variable = 'n');
Expression factored(const Polynomial& polynomial);
Expression square_root(const Integer& x);
Expression recalled(char name, long back, long first);

using symbolic::as_quasi_polynomial;
using symbolic::farthest_start;
using symbolic::QuasiPolynomial;

struct Exponentials {
  Expression expression;
  bool has_square_roots;
};

Expression polynomials_by_residue(const Formula& formula, QuasiPolynomial shape);
std::optional<Exponentials> sum_of_exponentials(const Formula& formula);
std::optional<Expression> in_factorials(const Formula& formula);
Expression generating_function(const Formula& formula);

}  // namespace exacta::guess
