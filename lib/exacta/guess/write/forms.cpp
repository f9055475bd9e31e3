#include "exacta/guess/write/forms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/guess/formula/closed_forms.hpp"
#include "exacta/guess/write/notation.hpp"

namespace exacta::guess::symbolic {
namespace {

/// Longer lists of residues than this, or than the order, are given as the recurrence.
constexpr long most_residues = 60;

Expression term(char name, long shift = 0) { return Expression::of(Term{name, shift}); }

Expression recurrence_body(const Recurrence& recurrence, char name) {
  const Polynomial one = Polynomial::monomial(1);
  const Polynomial& leading = recurrence.p[0];
  const bool over_one_line = recurrence.order() > 1 && leading.degree() > 0;
  const Polynomial& divisor = over_one_line ? one : leading;
  std::vector<Expression> summands;
  for (long i = 1; i <= recurrence.order(); ++i) {
    if (recurrence.p[i].is_zero()) continue;
    Product summand = Product{-1}.times_ratio(recurrence.p[i], divisor);
    summands.push_back(summand.times(term(name, -i)).expression());
  }
  summands.push_back(Product{}.times_ratio(recurrence.q, divisor).expression());
  if (!over_one_line) return sum(summands);
  return Product{}.times(sum(summands)).times_ratio(one, leading).expression();
}

Expression combination_body(const Halving::Combination& combination, char name) {
  std::vector<Expression> summands;
  for (const auto& [feature, weight] : combination) {
    Product summand{weight};
    if (feature.form == Feature::Form::power) {
      summand.times(Expression::of(HalfOfN{}), feature.k);
    } else {
      summand.times(Expression::of(Term{name, feature.k, feature.form == Feature::Form::half}));
    }
    summands.push_back(summand.expression());
  }
  return sum(summands);
}

Expression halving_body(const Halving& halving, char name) {
  const auto& [even, odd] = halving.by_parity;
  if (even == odd) return combination_body(even, name);
  return Expression::of(ByResidue{{combination_body(even, name), combination_body(odd, name)}});
}

/// A definition with base cases only for the terms before the start.
Definition direct(const Formula& formula, char name, Expression body) {
  return {name,
          formula.first,
          {formula.base_cases.begin(), formula.base_cases.lower_bound(formula.start)},
          std::move(body)};
}

/// Leaves out the base cases that the polynomials of their residues give anyway.
void drop_regular_base_cases(Definition& definition, const Formula& formula) {
  const std::map<long, Rational> regular = values_before_start(formula);
  std::erase_if(definition.base_cases,
                [&](const auto& base) { return regular.at(base.first) == base.second; });
}

void solve_constant(Forms& forms, const Formula& formula, char name) {
  const auto& recurrence = std::get<Recurrence>(formula.rule);
  if (const auto shape = as_quasi_polynomial(recurrence)) {
    forms.degree = shape->degree;
    forms.kind = shape->period == 1 ? Kind::polynomial : Kind::quasi_polynomial;
    forms.summary = shape->period == 1
                        ? fmt::format("a polynomial of degree {}", shape->degree)
                        : fmt::format("a quasi-polynomial of degree {} and period {}",
                                      shape->degree, shape->period);
    if (shape->period <= std::max(most_residues, 2 * recurrence.order())) {
      forms.closed = direct(formula, name, by_residue_classes(formula, *shape));
      if (formula.start - formula.first > longest_short_start) {
        drop_regular_base_cases(*forms.closed, formula);
      }
    }
    if (shape->period == 1) forms.recursive.reset();
    return;
  }
  forms.kind = Kind::c_finite;
  forms.summary =
      fmt::format("a recurrence of order {} with constant coefficients", recurrence.order());
  if (const auto solved = sum_of_exponentials(formula)) {
    forms.closed = direct(formula, name, solved->expression);
    forms.closed_is_plain = !solved->has_square_roots;
  }
}

void solve_hypergeometric(Forms& forms, Formula formula, char name) {
  const auto& recurrence = std::get<Recurrence>(formula.rule);
  forms.kind = Kind::hypergeometric;
  forms.summary = "a hypergeometric term";
  // A singular index just after the start gives one more initial value; a later one, no product.
  const long start = formula.base_cases.rbegin()->first;
  if (std::ssize(formula.base_cases) != start - formula.first + 1) return;
  formula.start = start;
  std::optional<Expression> closed = shortest_to_read(forms_in_factorials(formula));
  if (!closed) {
    const Product factor = Product{-1}.times_ratio(recurrence.p[1], recurrence.p[0], 'k');
    closed = Product{formula.base_cases.at(formula.start)}
                 .times(Expression::of(ProductUpToN{formula.start + 1, factor.expression()}))
                 .expression();
    forms.closed_is_plain = false;
  }
  forms.closed = direct(formula, name, *closed);
}

Forms recurrence_forms(const Formula& formula, const Recurrence& recurrence, char name) {
  Forms forms{Kind::p_recursive,
              fmt::format("a recurrence of order {} with polynomial coefficients of degree {}",
                          recurrence.order(), recurrence.degree())};
  forms.degree = recurrence.degree();
  forms.recursive = {name, formula.first, formula.base_cases, recurrence_body(recurrence, name)};
  if (recurrence.is_constant()) {
    solve_constant(forms, formula, name);
  } else if (recurrence.order() == 0) {
    forms.kind = Kind::rational;
    forms.summary = "a rational function";
    std::swap(forms.closed, forms.recursive);
  } else if (recurrence.order() == 1 && recurrence.q.is_zero()) {
    solve_hypergeometric(forms, formula, name);
  }
  return forms;
}

}  // namespace

std::optional<Polynomial> polynomial_quotient(const Formula& formula) {
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence == nullptr || recurrence->order() != 2 || !recurrence->q.is_zero() ||
      recurrence->p[0].degree() != 0 || !(recurrence->p[2] == recurrence->p[0] * -1)) {
    return std::nullopt;
  }
  return recurrence->p[1] * (-1 / recurrence->p[0][0]);
}

Forms forms_of(const Formula& formula, char name) {
  if (const auto* recurrence = std::get_if<Recurrence>(&formula.rule)) {
    return recurrence_forms(formula, *recurrence, name);
  }
  if (const auto* halving = std::get_if<Halving>(&formula.rule)) {
    return {Kind::halving,
            "a halving recurrence",
            {},
            Definition{name, formula.first, formula.base_cases, halving_body(*halving, name)}};
  }
  if (const auto* rule = std::get_if<Explicit>(&formula.rule)) {
    return {rule->kind, rule->summary, rule->support, std::nullopt,
            direct(formula, name, rule->body)};
  }
  if (std::holds_alternative<Continuant>(formula.rule)) {
    const Product step = Product{}.times(term('b')).times(term(name, -1));
    return {Kind::continued_fraction,
            "",
            {},
            Definition{name, formula.first, formula.base_cases,
                       sum({step.expression(), term(name, -2)})}};
  }
  const Formula& top = formula.parts[0];
  const Formula& bottom = formula.parts[1];
  Forms forms{Kind::ratio, "fractions whose numerators and denominators each have a formula"};
  const auto b = polynomial_quotient(top);
  if (!top.parts.empty() || (b && b == polynomial_quotient(bottom))) {
    forms = {Kind::continued_fraction, "the convergents of a continued fraction"};
  }
  if (!top.parts.empty()) forms.support = forms_of(top.parts[0], 'b').simplest();
  forms.support.push_back(forms_of(top, 'p').simplest().back());
  forms.support.push_back(forms_of(bottom, 'q').simplest().back());
  forms.recursive = {name, formula.first, formula.base_cases,
                     Product{}.times(term('p')).times(term('q'), -1).expression()};
  return forms;
}

long length_to_read(const Expression& expression) {
  // binomial(2*n, n) is one symbol on paper, so its name, brackets and comma are not counted.
  constexpr long saved_by_binomial = 12;
  // harmonic(n) is H with an index, and fibonacci(n) is F with one.
  constexpr long saved_by_harmonic = 8;
  constexpr long saved_by_fibonacci = 4;
  const auto is_fibonacci = [](const Applied& x) { return x.function == Function::fibonacci; };
  return std::ssize(spelt(expression).written.text) -
         saved_by_binomial * count_nodes<Binomial>(expression) -
         saved_by_harmonic * count_nodes<Harmonic>(expression) -
         saved_by_fibonacci * count_nodes<Applied>(expression, is_fibonacci);
}

long length_to_read(const Definitions& definitions) {
  // That of `a(1) = ` and the semicolon.
  constexpr long clause = 9;
  long length = 0;
  for (const Definition& definition : definitions) {
    length += clause + length_to_read(definition.body);
    for (const auto& [n, value] : definition.base_cases) {
      length += clause + std::ssize(to_string(value));
    }
  }
  return length;
}

std::optional<Expression> shortest_to_read(const std::vector<Expression>& expressions) {
  if (expressions.empty()) return std::nullopt;
  return *std::ranges::min_element(expressions, {},
                                   [](const Expression& x) { return length_to_read(x); });
}

}  // namespace exacta::guess::symbolic
