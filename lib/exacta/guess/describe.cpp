#include "exacta/guess/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "exacta/exact/continued_fraction.hpp"
#include "exacta/guess/closed_forms.hpp"

namespace exacta::guess {
namespace {

/// Longer lists of residues than this, or than the order, are given as the recurrence.
constexpr long most_residues = 60;

Expression recurrence_body(const Recurrence& recurrence, char name, long first) {
  const Polynomial one = Polynomial::monomial(1);
  const Polynomial& leading = recurrence.p[0];
  const bool over_one_line = recurrence.order() > 1 && leading.degree() > 0;
  const Polynomial& divisor = over_one_line ? one : leading;
  std::vector<Expression> summands;
  for (long i = 1; i <= recurrence.order(); ++i) {
    if (recurrence.p[i].is_zero()) continue;
    Product summand = Product{-1}.times_ratio(recurrence.p[i], divisor);
    summands.push_back(summand.times(recalled(name, i, first)).expression());
  }
  summands.push_back(Product{}.times_ratio(recurrence.q, divisor).expression());
  if (!over_one_line) return sum(summands);
  return Product{}.times(sum(summands)).times_ratio(one, leading).expression();
}

Expression halving_body(const Halving& halving, char name, long first, bool stepwise) {
  std::vector<Expression> cases;
  for (const Halving::Combination& combination : halving.by_parity) {
    std::vector<Expression> summands;
    for (const auto& [feature, weight] : combination) {
      Product summand{weight};
      if (feature.form == Feature::Form::power) {
        summand.times(half_of_n(), feature.k);
      } else if (feature.form == Feature::Form::near) {
        summand.times(recalled(name, -feature.k, first));
      } else {
        Expression term = applied(name, sum({half_of_n(), number(feature.k)}));
        const Expression place = sum({half_of_n(), number(feature.k + 1 - first)});
        if (stepwise) term.written.pari = "v[" + place.whole().pari + "]";
        summand.times(term);
      }
      summands.push_back(summand.expression());
    }
    cases.push_back(sum(summands));
  }
  return cases[0].whole().text == cases[1].whole().text ? cases[0] : by_residue(cases);
}

/// The ways to define one sequence, and what kind it is.
struct Forms {
  Kind kind;
  std::string summary;
  /// The definitions that the others use.
  std::vector<Definition> support{};
  std::optional<Definition> recursive{};
  std::optional<Definition> closed{};
  /// Whether `closed` can stand as the formula: it is exact, and takes no product over k.
  bool closed_is_plain = true;
  std::optional<long> degree{};

  std::vector<Definition> with(const Definition& last) const {
    std::vector<Definition> all = support;
    all.push_back(last);
    return all;
  }
  std::vector<Definition> simplest() const {
    return with(closed && closed_is_plain ? *closed : recursive.value());
  }
};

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
      forms.closed = direct(formula, name, polynomials_by_residue(formula, *shape));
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
  std::optional<Expression> closed = in_factorials(formula);
  if (!closed) {
    const Product factor = Product{-1}.times_ratio(recurrence.p[1], recurrence.p[0], 'k');
    closed = Product{formula.base_cases.at(formula.start)}
                 .times(product_up_to_n(formula.start + 1, factor.expression()))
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
  forms.recursive = {name, formula.first, formula.base_cases,
                     recurrence_body(recurrence, name, formula.first), recurrence.order() > 0};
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

/// The b(n) of a(n) = b(n) a(n-1) + a(n-2), if the formula is that and b is a polynomial.
std::optional<Polynomial> polynomial_quotient(const Formula& formula) {
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence == nullptr || recurrence->order() != 2 || !recurrence->q.is_zero() ||
      recurrence->p[0].degree() != 0 || !(recurrence->p[2] == recurrence->p[0] * -1)) {
    return std::nullopt;
  }
  return recurrence->p[1] * (-1 / recurrence->p[0][0]);
}

Forms forms_of(const Formula& formula, char name) {
  const Expression n = expanded(Polynomial::line(1, 0));
  if (const auto* recurrence = std::get_if<Recurrence>(&formula.rule)) {
    return recurrence_forms(formula, *recurrence, name);
  }
  if (const auto* halving = std::get_if<Halving>(&formula.rule)) {
    bool stepwise = false;
    for (const Halving::Combination& combination : halving->by_parity) {
      for (const auto& summand : combination) stepwise |= summand.first.form == Feature::Form::near;
    }
    return {Kind::halving,
            "a halving recurrence",
            {},
            Definition{name, formula.first, formula.base_cases,
                       halving_body(*halving, name, formula.first, stepwise), stepwise}};
  }
  if (std::holds_alternative<Continuant>(formula.rule)) {
    const Product step = Product{}.times(applied('b', n)).times(recalled(name, 1, formula.first));
    return {Kind::continued_fraction,
            "",
            {},
            Definition{name, formula.first, formula.base_cases,
                       sum({step.expression(), recalled(name, 2, formula.first)}), true}};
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
                     Product{}.times(applied('p', n)).times(applied('q', n), -1).expression()};
  return forms;
}

/// If a(s) = 1 and a(s+1) = c, then a(n) is the numerator of [c; b(s+2), ..., b(n)], and the
/// denominator of [0; c, b(s+2), ..., b(n)].
std::optional<std::string> as_continuant(const Formula& formula, char name, bool numerator) {
  constexpr long shown = 3;
  std::vector<Rational> quotients;
  std::string general;
  const long s = formula.start;
  if (const auto b = polynomial_quotient(formula)) {
    for (long n = s + 2; n < s + 2 + shown; ++n) quotients.push_back(b->at(n));
    general = expanded(*b).whole().text;
  } else if (std::holds_alternative<Continuant>(formula.rule)) {
    const Forms forms = forms_of(formula.parts[0], 'b');
    const bool polynomial = forms.kind == Kind::polynomial;
    quotients = values_of(formula.parts[0], s + 1 + (polynomial ? shown : 3 * shown));
    quotients.erase(quotients.begin(), quotients.begin() + (s + 2 - formula.parts[0].first));
    general = polynomial ? forms.closed.value().body.whole().text : "b(n)";
  }
  const auto natural = [](const Rational& x) { return is_integer(x) && x > 0; };
  if (quotients.empty() || !std::ranges::all_of(quotients, natural)) return std::nullopt;
  const Rational& older = formula.base_cases.at(s);
  const Rational& newer = formula.base_cases.at(s + 1);
  // Any other coprime start is the end of a continued fraction of its own.
  if (!natural(older) || !natural(newer) || gcd(older.get_num(), newer.get_num()) != 1) {
    return std::nullopt;
  }
  std::vector<Integer> opening = continued_fraction(newer / older);
  if (opening[0] == 0 || opening.size() > 2 * shown) return std::nullopt;
  quotients.insert(quotients.begin(), opening.rbegin(), opening.rend());
  std::string list = numerator ? "" : "0; ";
  for (std::size_t i = 0; i < quotients.size(); ++i) {
    list += to_string(quotients[i]) + (numerator && i == 0 ? "; " : ", ");
  }
  return fmt::format("{}(n) is the {} of [{}..., {}]", name,
                     numerator ? "numerator" : "denominator", list, general);
}

void add_singular_indices(std::vector<Integer>& indices, const Formula& formula) {
  for (const Formula& part : formula.parts) add_singular_indices(indices, part);
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence == nullptr) return;
  long computed = formula.start + recurrence->order();
  while (formula.base_cases.contains(computed)) ++computed;
  for (const auto& [factor, multiplicity] : recurrence->p[0].factors()) {
    if (factor.degree() == 1 && factor[1] == 1 && -factor[0] >= computed) {
      indices.emplace_back(-factor[0].get_num());
    }
  }
}

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array names{"polynomial", "quasi-polynomial",   "rational",
                             "c-finite",   "hypergeometric",     "p-recursive",
                             "halving",    "continued-fraction", "ratio"};
  return names.at(static_cast<std::size_t>(kind));
}

Guess described(const Formula& formula) {
  const Forms forms = forms_of(formula, 'a');
  Guess guess{forms.kind, forms.summary, written(forms.simplest())};
  guess.from = formula.start;
  guess.degree = forms.degree;
  if (forms.closed) guess.closed_form = written(forms.with(*forms.closed));
  if (forms.recursive) guess.recurrence = written(forms.with(*forms.recursive));
  if (const auto* recurrence = std::get_if<Recurrence>(&formula.rule)) {
    if (forms.recursive) guess.order = recurrence->order();
    if (recurrence->is_constant()) guess.generating_function = generating_function(formula).whole();
  }
  const auto add_reading = [&](const Formula& part, char name, bool numerator) {
    if (auto reading = as_continuant(part, name, numerator)) {
      guess.continued_fractions.push_back(std::move(*reading));
    }
  };
  if (std::holds_alternative<Quotient>(formula.rule)) {
    add_reading(formula.parts[0], 'p', true);
    add_reading(formula.parts[1], 'q', false);
  } else if (forms.kind == Kind::p_recursive) {
    add_reading(formula, 'a', false);
  }
  add_singular_indices(guess.singular, formula);
  std::sort(guess.singular.begin(), guess.singular.end());
  guess.singular.erase(std::unique(guess.singular.begin(), guess.singular.end()),
                       guess.singular.end());
  return guess;
}

}  // namespace exacta::guess
