// A formula in n, where n counts the values of a variable, as a formula in those values.
#include <algorithm>
#include <map>

#include "exacta/guess/closed/combination.hpp"
#include "exacta/guess/formula/structure.hpp"
#include "exacta/guess/points/linear.hpp"
#include "exacta/guess/write/forms.hpp"
#include "exacta/guess/write/notation.hpp"

namespace exacta::guess {
namespace {

using symbolic::Expression;

/// Puts a function of the table's variable in place of n.
class Substitution {
 public:
  Substitution(RationalFunction n, const Table& table) : n_(std::move(n)), table_(table) {}

  /// A part that stands inside another is written as a sum, as in 2^(m/2 - 1).
  Expression of(const Expression& x, bool inside = true) const {
    if (const std::optional<RationalFunction> function = as_function(x)) {
      return inside && function->is_polynomial() ? expanded(*function, table_)
                                                 : factored(*function, table_).expression();
    }
    if (const auto* product = std::get_if<symbolic::Product>(&x.node()))
      return of_product(*product);
    if (as_exponential(x)) return of_product({1, {x}});
    return symbolic::with_operands(x, [&](const Expression& operand) { return of(operand); });
  }

 private:
  struct Exponential {
    Integer base;
    RationalFunction exponent;
  };

  /// Nothing unless it is a rational function of n.
  std::optional<RationalFunction> as_function(const Expression& x) const {
    if (const auto* value = std::get_if<Rational>(&x.node())) return RationalFunction(*value);
    if (x == symbolic::variable('n')) return n_;
    const auto* power = std::get_if<symbolic::Power>(&x.node());
    const auto* product = std::get_if<symbolic::Product>(&x.node());
    if (power == nullptr && product == nullptr &&
        !std::holds_alternative<symbolic::Sum>(x.node())) {
      return std::nullopt;
    }
    std::vector<RationalFunction> parts;
    for (const Expression& operand : symbolic::operands(x)) {
      std::optional<RationalFunction> part = as_function(operand);
      if (!part) return std::nullopt;
      parts.push_back(*std::move(part));
    }
    if (power != nullptr) {
      if (!parts[1].is_constant() || !is_integer(parts[1].constant())) return std::nullopt;
      return exacta::power(parts[0], parts[1].constant().get_num());
    }
    RationalFunction total(product != nullptr ? product->coefficient : Rational(0));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      total = product == nullptr          ? total + parts[i]
              : i < product->above.size() ? total * parts[i]
                                          : total / parts[i];
    }
    return total;
  }

  Expression of_product(const symbolic::Product& product) const {
    RationalFunction rational(product.coefficient);
    symbolic::Product others;
    std::map<Integer, RationalFunction> exponents;
    for (const long side : {1, -1}) {
      for (const Expression& factor : side > 0 ? product.above : product.below) {
        if (const std::optional<RationalFunction> function = as_function(factor)) {
          rational = rational * power(*function, side);
        } else if (const std::optional<Exponential> part = as_exponential(factor)) {
          RationalFunction& total = exponents[part->base];
          total = total + part->exponent * RationalFunction(Rational(side));
        } else {
          others.times(of(factor), side);
        }
      }
    }
    symbolic::Product result = factored(rational, table_);
    for (const auto& [base, exponent] : exponents) result = times_power(result, {base, exponent});
    return result.times_all(others).expression();
  }

  /// The exponent's constant stays, or moves into the coefficient: 2^(m + 1)/2 is 2^m.
  symbolic::Product times_power(const symbolic::Product& product, const Exponential& x) const {
    if (x.exponent.is_zero()) return product;
    const long side = sgn(x.exponent.numerator_terms()[0].coefficient);
    const auto moving = [&](long count) {
      const RationalFunction exponent = x.exponent - RationalFunction(Rational(count));
      return symbolic::Product(product)
          .times_all({power(Rational(x.base), count)})
          .times(symbolic::raised(symbolic::number(x.base),
                                  expanded(side > 0 ? exponent : -exponent, table_)),
                 side);
    };
    const auto count_in = [&](Integer part) {
      return static_cast<long>(mpz_remove(part.get_mpz_t(), part.get_mpz_t(), x.base.get_mpz_t()));
    };
    const long held =
        count_in(product.coefficient.get_num()) - count_in(product.coefficient.get_den());
    return std::ranges::min(moving(0), moving(-held), {}, [](const symbolic::Product& each) {
      return symbolic::length_to_read(each.expression());
    });
  }

  /// With whole numbers in the exponent: 4^(m/2) is 2^m.
  std::optional<Exponential> as_exponential(const Expression& factor) const {
    const auto* x = std::get_if<symbolic::Power>(&factor.node());
    if (x == nullptr) return std::nullopt;
    const auto* base = std::get_if<Rational>(&x->base.node());
    const std::optional<RationalFunction> exponent = as_function(x->exponent);
    if (base == nullptr || *base <= 1 || !is_integer(*base) || !exponent ||
        !exponent->is_polynomial()) {
      return std::nullopt;
    }
    const Integer degree = exponent->denominator().constant().get_num();
    Integer root;
    if (degree > bit_length(base->get_num()) ||
        mpz_root(root.get_mpz_t(), base->get_num_mpz_t(), degree.get_ui()) == 0) {
      return std::nullopt;
    }
    return Exponential{root, exponent->numerator()};
  }

  RationalFunction n_;
  const Table& table_;
};

/// f(n) = ...; a(m) = f(index), for a formula that needs its own n.
Written through_index(const Guess& guess, const std::string& variable,
                      const typeset::Spelling& index) {
  const char name = variable == "f" ? 'g' : 'f';
  const auto renamed = [name](const auto& self, const Expression& x) -> Expression {
    const auto* term = std::get_if<symbolic::Term>(&x.node());
    if (term != nullptr && term->name == 'a')
      return Expression::of(symbolic::Term{name, term->shift, term->halved});
    return symbolic::with_operands(x,
                                   [&](const Expression& operand) { return self(self, operand); });
  };
  symbolic::Definitions definitions = guess.structure->simplest;
  definitions.back().name = name;
  definitions.back().body = renamed(renamed, definitions.back().body);
  const Written first = typeset::written(spelt(definitions));
  const Written last = typeset::written_function({variable}, {}, typeset::applied(name, index));
  return {first.text + "; " + last.text, first.pari + "\n" + last.pari,
          first.latex + ", \\quad " + last.latex};
}

Written for_equal_steps(const Guess& guess, long first, const Table& table, const Rational& step) {
  const Rational& start = table.points[0][0];
  const std::string& variable = table.variables[0];
  const RationalFunction n =
      monomial_function(1 / step, {1}) + RationalFunction(first - start / step);
  const symbolic::Definition& definition = guess.structure->simplest.back();
  Expression body = definition.body;
  const long bound_to_n = symbolic::count_nodes<symbolic::Term>(body) +
                          symbolic::count_nodes<symbolic::ByResidue>(body) +
                          symbolic::count_nodes<symbolic::HalfOfN>(body);
  const bool has_sum = symbolic::count_nodes<symbolic::IndexedSum>(body) > 0;
  // Base cases and the ends of sums are whole numbers.
  const bool whole = is_integer(start) && is_integer(step);
  if (bound_to_n > 0 || (!whole && (has_sum || !definition.base_cases.empty()))) {
    return through_index(guess, variable, spelt(expanded(n, table)));
  }
  if (variable != "n") body = symbolic::renamed(body, variable, variable == "i" ? "l" : "i");
  FunctionFormula formula{table.variables, Substitution(n, table).of(body, false)};
  for (const auto& [index, value] : definition.base_cases)
    formula.base_cases[{start + (index - first) * step}] = value;
  return written(formula);
}

/// The e with start = base^e, for whole numbers.
std::optional<long> logarithm_of(const Rational& start, const Rational& base) {
  if (!is_integer(start) || !is_integer(base) || base < 2 || start < 1) return std::nullopt;
  Integer rest;
  const auto count = mpz_remove(rest.get_mpz_t(), start.get_num_mpz_t(), base.get_num_mpz_t());
  return rest == 1 ? std::optional(static_cast<long>(count)) : std::nullopt;
}

}  // namespace

std::optional<Written> in_own_values(const Guess& guess, long first, const Table& table) {
  if (table.variables.size() != 1 || table.size() < 2) return std::nullopt;
  const auto x = [&](long row) -> const Rational& { return table.points[row][0]; };
  bool equal_steps = x(1) != x(0);
  bool equal_ratios = x(0) != 0;
  for (long row = 2; row < table.size(); ++row) {
    equal_steps = equal_steps && x(row) - x(row - 1) == x(1) - x(0);
    equal_ratios = equal_ratios && x(row) * x(0) == x(row - 1) * x(1);
  }
  if (equal_steps) return for_equal_steps(guess, first, table, x(1) - x(0));
  if (const std::optional<FunctionGuess> own = find_function(table).guess;
      own && own->exceptions.size() == guess.exceptions.size()) {
    return own->formula;
  }
  const std::optional<long> exponent =
      equal_ratios ? logarithm_of(x(0), x(1) / x(0)) : std::nullopt;
  if (!exponent) return std::nullopt;
  const typeset::Spelling index =
      typeset::logarithm(typeset::word(table.variables[0]), Rational(x(1) / x(0)).get_num());
  return through_index(guess, table.variables[0], typeset::shifted(index, first - *exponent));
}

}  // namespace exacta::guess
