#include "exacta/guess/formula/expression.hpp"

#include <algorithm>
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
  List operator()(const Harmonic& x) const { return {x.argument}; }
  List operator()(const IndexedSum& x) const { return {x.to, x.summand}; }

  List operator()(const Cases& x) const {
    List all{x.otherwise};
    for (const Cases::Case& each : x.cases)
      all.insert(all.end(), {each.left, each.right, each.value});
    return all;
  }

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

/// Changes the operands of a node in place.
struct OperandChange {
  const std::function<Expression(const Expression&)>& change;

  template <class... Expressions>
  void apply(Expressions&... each) const {
    ((each = change(each)), ...);
  }
  void apply_to_all(std::vector<Expression>& list) const {
    for (Expression& each : list) apply(each);
  }

  void operator()(Sum& x) const { apply_to_all(x.summands); }
  void operator()(Power& x) const { apply(x.base, x.exponent); }
  void operator()(Applied& x) const { apply(x.argument); }
  void operator()(Binomial& x) const { apply(x.top, x.bottom); }
  void operator()(ByResidue& x) const { apply_to_all(x.cases); }
  void operator()(ProductUpToN& x) const { apply(x.factor); }
  void operator()(Harmonic& x) const { apply(x.argument); }
  void operator()(IndexedSum& x) const { apply(x.to, x.summand); }

  void operator()(Product& x) const {
    apply_to_all(x.above);
    apply_to_all(x.below);
  }
  void operator()(Cases& x) const {
    for (Cases::Case& each : x.cases) apply(each.left, each.right, each.value);
    apply(x.otherwise);
  }

  void operator()(Rational&) const {}
  void operator()(Variable&) const {}
  void operator()(Pi&) const {}
  void operator()(HalfOfN&) const {}
  void operator()(Term&) const {}
};

/// Whether two nodes of one kind agree in all but their operands.
struct SameLabel {
  bool operator()(const Rational& a, const Rational& b) const { return a == b; }
  bool operator()(const Variable& a, const Variable& b) const { return a.name == b.name; }
  bool operator()(const Applied& a, const Applied& b) const { return a.function == b.function; }
  bool operator()(const ProductUpToN& a, const ProductUpToN& b) const { return a.from == b.from; }
  bool operator()(const Harmonic& a, const Harmonic& b) const { return a.order == b.order; }
  bool operator()(const Term& a, const Term& b) const {
    return a.name == b.name && a.shift == b.shift && a.halved == b.halved;
  }
  bool operator()(const Product& a, const Product& b) const {
    return a.coefficient == b.coefficient && a.above.size() == b.above.size();
  }
  bool operator()(const IndexedSum& a, const IndexedSum& b) const {
    return a.index == b.index && a.from == b.from;
  }
  bool operator()(const Cases& a, const Cases& b) const {
    return std::ranges::equal(a.cases, b.cases, {}, &Cases::Case::comparison,
                              &Cases::Case::comparison);
  }
  template <class Kind>
  bool operator()(const Kind&, const Kind&) const {
    return true;
  }
};

/// The node, if it is a power with a variable in both its base and its exponent.
const Power* varying_power(const Expression& x) {
  const auto* power = std::get_if<Power>(&x.node());
  return power != nullptr && count_nodes<Variable>(power->base) > 0 &&
                 count_nodes<Variable>(power->exponent) > 0
             ? power
             : nullptr;
}

/// Removes the fixed powers of `base` from the factors, and returns the sum of their exponents.
Rational take_fixed_powers(std::vector<Expression>& factors, const Expression& base) {
  Rational total = 0;
  std::erase_if(factors, [&](const Expression& factor) {
    if (factor == base) {
      ++total;
      return true;
    }
    const auto* power = std::get_if<Power>(&factor.node());
    const auto* fixed = power != nullptr ? std::get_if<Rational>(&power->exponent.node()) : nullptr;
    if (fixed == nullptr || !(power->base == base)) return false;
    total += *fixed;
    return true;
  });
  return total;
}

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

Product& Product::times_all(const Product& other) {
  coefficient *= other.coefficient;
  above.insert(above.end(), other.above.begin(), other.above.end());
  below.insert(below.end(), other.below.begin(), other.below.end());
  return *this;
}

Product& Product::gather_powers() {
  for (const long side : {1, -1}) {
    std::vector<Expression>& factors = side > 0 ? above : below;
    for (const Expression& factor : std::vector(factors)) {
      const Power* power = varying_power(factor);
      if (power == nullptr) continue;
      const Rational more =
          take_fixed_powers(above, power->base) - take_fixed_powers(below, power->base);
      *std::ranges::find(factors, factor) =
          raised(power->base, sum({power->exponent, number(side * more)}));
    }
  }
  for (Expression& factor : above) {
    const Power* top = varying_power(factor);
    if (top == nullptr) continue;
    const auto partner = std::ranges::find_if(below, [&](const Expression& other) {
      const Power* bottom = varying_power(other);
      return bottom != nullptr && bottom->exponent == top->exponent;
    });
    if (partner == below.end()) continue;
    const Product base = Product{}.times(top->base).times(varying_power(*partner)->base, -1);
    factor = raised(base.expression(), top->exponent);
    below.erase(partner);
  }
  return *this;
}

Expression Product::expression() const {
  if (coefficient == 0 || (above.empty() && below.empty())) return number(coefficient);
  if (coefficient == 1 && above.size() == 1 && below.empty()) return above[0];
  return Expression::of(*this);
}

Expression number(const Rational& x) { return Expression::of(x); }

Expression variable(char name) { return variable(std::string(1, name)); }

Expression variable(std::string name) { return Expression::of(Variable{std::move(name)}); }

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

Expression line_in_n(long slope, long constant) {
  return expanded(Polynomial::line(slope, constant));
}

Product as_product(const Expression& expression) {
  if (const auto* product = std::get_if<Product>(&expression.node())) return *product;
  if (const auto* value = std::get_if<Rational>(&expression.node())) return {*value};
  return {1, {expression}};
}

std::vector<Expression> operands(const Expression& expression) {
  return std::visit(OperandList{}, expression.node());
}

Expression with_operands(const Expression& expression,
                         const std::function<Expression(const Expression&)>& change) {
  Node node = expression.node();
  std::visit(OperandChange{change}, node);
  return Expression::of(std::move(node));
}

Expression renamed(const Expression& expression, const std::string& from, const std::string& to) {
  Node node =
      with_operands(expression, [&](const Expression& x) { return renamed(x, from, to); }).node();
  if (auto* x = std::get_if<Variable>(&node); x != nullptr && x->name == from) x->name = to;
  if (auto* x = std::get_if<IndexedSum>(&node); x != nullptr && x->index == from) x->index = to;
  return Expression::of(std::move(node));
}

bool operator==(const Expression& a, const Expression& b) {
  const auto same_label = [&]<class Kind>(const Kind& x) {
    const Kind* y = std::get_if<Kind>(&b.node());
    return y != nullptr && SameLabel{}(x, *y);
  };
  return std::visit(same_label, a.node()) && operands(a) == operands(b);
}

}  // namespace exacta::guess::symbolic
