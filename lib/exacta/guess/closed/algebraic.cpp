// Generating functions that solve p_0(x) + p_1(x) A + ... + p_d(x) A^d = 0. The equation is the
// first relation among the series x^i A^j.
#include <algorithm>

#include "exacta/guess/closed/closed.hpp"
#include "exacta/guess/closed/combination.hpp"
#include "exacta/guess/families/families.hpp"
#include "exacta/guess/write/forms.hpp"

// clang-format off
#include <flint/nmod_poly.h>
// clang-format on

namespace exacta::guess {
namespace {

using symbolic::Expression;
using symbolic::Product;

constexpr long highest_algebraic_degree = 5;
constexpr long most_terms_for_an_equation = 72;
constexpr long most_primes_for_an_equation = 8;
/// An equation's recurrence is fitted to this many of its terms.
constexpr long terms_for_its_recurrence = 200;

/// The p_j.
using Equation = std::vector<Polynomial>;

struct FittedEquation {
  Equation equation;
  /// How many of the first coefficients fixed it.
  long rows_used;
};

struct ModularEquation {
  /// That of x^i A^j is at i (degree + 1) + j, and the last is 1. Empty if there is no equation.
  Words coefficients;
  long rows_used = 0;
};

ModularEquation modular_equation(const Words& series, nmod_t mod, long degree, long spare) {
  const long rows = std::ssize(series);
  std::vector<Words> powers{Words(rows), series};
  powers[0][0] = 1;
  for (long j = 2; j <= degree; ++j) {
    Words next(rows);
    _nmod_poly_mullow(next.data(), powers.back().data(), rows, series.data(), rows, rows, mod);
    powers.push_back(std::move(next));
  }
  Elimination elimination(mod);
  for (long k = 0; k + spare <= rows; ++k) {
    const long shift = k / (degree + 1);
    Words column(rows);
    std::copy_n(powers[k % (degree + 1)].begin(), rows - shift, column.begin() + shift);
    if (std::optional<Words> weights = elimination.add(std::move(column))) {
      _nmod_vec_neg(weights->data(), weights->data(), k, mod);
      weights->push_back(1);
      return {*std::move(weights), elimination.rows_used()};
    }
  }
  return {};
}

/// For the series whose coefficients are the terms. The first of them must not be 0.
std::optional<FittedEquation> fit_equation(const Terms& terms, const Residues& residues,
                                           long degree, long spare) {
  const ModularEquation first = modular_equation(residues.values, residues.mod, degree, spare);
  if (first.coefficients.empty() || first.rows_used + spare > terms.size()) return std::nullopt;
  const Image image = [&](const Residues& other) {
    return other.mod.n == residues.mod.n
               ? first.coefficients
               : modular_equation(other.values, other.mod, degree, spare).coefficients;
  };
  const auto exact =
      lift_within(terms, residues, {terms.first, terms.last()}, most_primes_for_an_equation, image);
  if (!exact) return std::nullopt;
  const Integer scale = common_denominator(*exact);
  Equation equation(degree + 1);
  for (long k = 0; k < std::ssize(*exact); ++k) {
    Polynomial& p = equation[k % (degree + 1)];
    p = p + Polynomial::monomial((*exact)[k] * scale, k / (degree + 1));
  }
  if (equation.back().is_zero()) return std::nullopt;
  return FittedEquation{std::move(equation), first.rows_used};
}

/// The left side at a series, up to this length.
Polynomial left_side(const Equation& equation, const Polynomial& series, long length) {
  Polynomial value;
  for (std::size_t j = equation.size(); j-- > 0;) {
    value = (value * series + equation[j]).truncated(length);
  }
  return value;
}

/// The lowest power of x in a polynomial other than 0.
long lowest_power(const Polynomial& polynomial) {
  long k = 0;
  while (polynomial[k] == 0) ++k;
  return k;
}

/// The first coefficients of the root that starts as the first `known` of `start`, by Newton's
/// method. Nothing if those do not single out a root.
std::optional<Column> root_series(const Equation& equation, const Column& start, long known,
                                  long length) {
  Equation derivative;
  for (long j = 1; j < std::ssize(equation); ++j) derivative.push_back(equation[j] * j);
  Polynomial series = Polynomial(start).truncated(known);
  const Polynomial slope = left_side(derivative, series, known);
  if (slope.is_zero()) return std::nullopt;
  const long lost = lowest_power(slope);
  const Polynomial shift = Polynomial::monomial(1, lost);
  // The left side vanishes up to x^known, so the root agrees with the series up to x^(known -
  // lost).
  known -= lost;
  if (known <= lost) return std::nullopt;
  while (known < length) {
    known = std::min(2 * known - lost, length);
    const Polynomial error = left_side(equation, series, known + lost) / shift;
    const Polynomial step(
        error.series_over(left_side(derivative, series, known + lost) / shift, known));
    series = series - step;
  }
  return series.series_over(Polynomial::monomial(1), length);
}

/// The terms from the first that is not 0.
Terms without_leading_zeros(Terms terms) {
  const auto first = std::ranges::find_if(terms.values, [](const Rational& x) { return x != 0; });
  terms.first += first - terms.values.begin();
  terms.values.erase(terms.values.begin(), first);
  return terms;
}

void offer_equation(Selection& selection, const Terms& given, const FittedEquation& fit) {
  const auto starts_as_given = [&](long length) {
    std::optional<Column> series = root_series(fit.equation, given.values, fit.rows_used, length);
    if (series && !std::equal(given.values.begin(), given.values.end(), series->begin()))
      series.reset();
    return series;
  };
  if (!starts_as_given(given.size())) return;
  Terms own{starts_as_given(terms_for_its_recurrence).value(), selection.terms().first};
  own.values.insert(own.values.begin(), given.first - own.first, 0);
  Selection recurrences(own);
  search_recurrences(recurrences, first_terms(own, own.size()),
                     {terms_for_its_recurrence / 8, max_degree});
  if (!recurrences.best() || !recurrences.best()->candidate.singular.empty()) return;
  Candidate candidate = recurrences.best()->candidate;
  candidate.parameters = parameters_of_a_choice - 1;
  for (const Polynomial& p : fit.equation) {
    if (!p.is_zero()) candidate.parameters += p.degree() - lowest_power(p) + 1;
  }
  candidate.fitted = {given.first, given.first + fit.rows_used - 1};
  selection.offer(std::move(candidate));
}

/// The equation for x^shift times the root, with no common factor.
Equation for_shifted_root(Equation equation, long shift) {
  const long degree = std::ssize(equation) - 1;
  Polynomial common;
  for (long j = 0; j <= degree; ++j) {
    equation[j] =
        equation[j] * Polynomial::monomial(1, shift > 0 ? shift * (degree - j) : -shift * j);
    common = common_factor(common, equation[j]);
  }
  for (Polynomial& p : equation) p = p / common;
  return equation;
}

Expression written_equation(Equation equation) {
  const Polynomial& highest = equation.back();
  const long sign = sgn(highest[lowest_power(highest)]);
  std::vector<Expression> summands;
  for (long j = std::ssize(equation) - 1; j >= 0; --j) {
    Product summand = Product{sign}.times_ratio(equation[j], Polynomial::monomial(1), 'x');
    summands.push_back(summand.times(symbolic::variable('A'), j).expression());
  }
  return symbolic::sum(std::move(summands));
}

/// The root of a quadratic that is x^shift times the series.
std::optional<Expression> written_root(const Equation& equation, const Polynomial& series,
                                       long shift) {
  // 2 p_2 A + p_1 is a square root of the discriminant: weight sqrt(radicand), where radicand(0)
  // = 1.
  const Polynomial one = Polynomial::monomial(1);
  const Polynomial discriminant = equation[1] * equation[1] - equation[2] * equation[0] * 4;
  Polynomial weight = one;
  Polynomial radicand = one;
  for (const auto& [factor, exponent] : discriminant.factors()) {
    weight = weight * factor.to_the(exponent / 2);
    if (exponent % 2 == 1) radicand = radicand * factor;
  }
  if (radicand.degree() < 1 || radicand[0] == 0) return std::nullopt;
  radicand = radicand * (1 / radicand[0]);
  const long lowest = lowest_power(weight);
  weight = weight * ((equation[2] * series * 2 + equation[1])[lowest] / weight[lowest]);
  if (!(weight * weight * radicand == discriminant)) return std::nullopt;

  const Polynomial above = Polynomial::monomial(1, std::max(shift, 0L));
  const Polynomial below = equation[2] * Polynomial::monomial(2, std::max(-shift, 0L));
  const Polynomial plain = equation[1] * above * -1;
  weight = weight * above;
  const Expression root =
      symbolic::applied(symbolic::Function::square_root, symbolic::expanded(radicand, 'x'));
  const Expression plain_part = Product{}.times_ratio(plain, below, 'x').expression();
  std::vector<Expression> ways;
  if (!plain.is_zero()) {
    // Over one line, with whole numbers in the bracket and its first one positive.
    Polynomial common = common_factor(plain, weight);
    const Rational left = (plain / common).content();
    const Rational right = (weight / common).content();
    common =
        common * ratio(gcd(left.get_num(), right.get_num()), lcm(left.get_den(), right.get_den()));
    for (const long sign : {1, -1}) {
      const Polynomial divisor = common * sign;
      const Polynomial first = plain / divisor;
      const Expression surd =
          Product{}.times_ratio(weight / divisor, one, 'x').times(root).expression();
      const Expression bracket = first[lowest_power(first)] > 0
                                     ? symbolic::sum({symbolic::expanded(first, 'x'), surd})
                                     : symbolic::sum({surd, symbolic::expanded(first, 'x')});
      const Product whole = Product{}.times_ratio(divisor, below, 'x').times(bracket);
      if (whole.coefficient > 0) ways.push_back(whole.expression());
    }
  }
  for (const Product& surd :
       {Product{}.times_ratio(weight, below, 'x').times(root),
        Product{}.times_ratio(weight * radicand, below, 'x').times(root, -1)}) {
    ways.push_back(positive_first({surd.expression(), plain_part}));
  }
  return symbolic::shortest_to_read(ways);
}

}  // namespace

void search_algebraic(Selection& selection) {
  const Terms given =
      without_leading_zeros(opening_terms(selection.terms(), most_terms_for_an_equation));
  if (given.size() < fewest_terms || given.first > selection.terms().first + longest_short_start)
    return;
  const Residues residues{
      selection.residues().mod,
      given.first,
      {selection.residues().values.begin() + (given.first - selection.terms().first),
       selection.residues().values.begin() + (given.last() + 1 - selection.terms().first)}};
  for (long degree = 2; degree <= highest_algebraic_degree; ++degree) {
    if (const std::optional<FittedEquation> fit = fit_equation(given, residues, degree, 2)) {
      offer_equation(selection, given, *fit);
      return;
    }
  }
}

std::optional<AlgebraicFunction> algebraic_generating_function(const Formula& formula) {
  constexpr long highest_order = 24;
  constexpr long highest_degree = 12;
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  // The coefficients of an algebraic series grow as an exponential does, in both directions.
  if (recurrence == nullptr || recurrence->order() == 0 || recurrence->order() > highest_order ||
      recurrence->degree() > highest_degree || recurrence->p[0].degree() != recurrence->degree() ||
      recurrence->p.back().degree() != recurrence->degree() ||
      std::labs(formula.first) > symbolic::farthest_start) {
    return std::nullopt;
  }
  // The terms that the equation predicts must all come from the rule, which must never stop.
  const long settled = formula.base_cases.rbegin()->first + 1;
  const std::vector<Integer> singular = recurrence->p[0].integer_roots();
  if (settled > formula.first + most_terms_for_an_equation / 2 ||
      (!singular.empty() && singular.back() >= settled)) {
    return std::nullopt;
  }
  const Terms terms = without_leading_zeros(
      {values_of(formula, formula.first + most_terms_for_an_equation), formula.first});
  if (terms.size() <= refit_spare_terms) return std::nullopt;
  const Residues residues = residues_of(terms);
  const Polynomial series(terms.values);
  for (long degree = 2; degree <= highest_algebraic_degree; ++degree) {
    const auto fit = fit_equation(terms, residues, degree, refit_spare_terms);
    if (!fit) continue;
    if (root_series(fit->equation, terms.values, fit->rows_used, terms.size()) != terms.values)
      break;
    if (degree > 2) {
      return AlgebraicFunction{written_equation(for_shifted_root(fit->equation, terms.first)),
                               false};
    }
    const std::optional<Expression> root = written_root(fit->equation, series, terms.first);
    if (!root) break;
    return AlgebraicFunction{*root, true};
  }
  return std::nullopt;
}

}  // namespace exacta::guess
