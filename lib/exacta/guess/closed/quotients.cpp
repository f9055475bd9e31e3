// Quotients such as F(2n)/(L(2n) - 2) and n 2^n/(2^n - 1). In lowest terms their numerators and
// denominators have long recurrences, or none, because the common factor varies with n.
//
// Small bases are tried in turn. Any other is found if a(n) = (p z^n + q)/(r z^n + s): then four
// terms in a row have the cross-ratio z + 2 + 1/z.
#include <algorithm>
#include <numeric>

#include "exacta/guess/closed/closed.hpp"
#include "exacta/guess/closed/combination.hpp"
#include "exacta/guess/write/forms.hpp"

namespace exacta::guess {
namespace {

using symbolic::Expression;
using symbolic::Function;

constexpr long most_terms_for_quotients = 36;

struct QuotientBasis {
  Basis basis;
  Polish polish{};
};

Basis over_itself(const std::vector<Multiplier>& multipliers, symbolic::Definitions support = {}) {
  return {multipliers, multipliers, std::move(support)};
}

/// The powers of z^n up to this degree, without fractions.
QuotientBasis exponential_basis(const Rational& z, long degree) {
  std::vector<Multiplier> multipliers;
  for (long k = degree; k >= 0; --k) {
    multipliers.push_back({{}, {power(z.get_num(), k) * power(z.get_den(), degree - k)}});
  }
  return {over_itself(multipliers)};
}

Multiplier golden(Function function, long slope, long shift) {
  return {{1, {symbolic::applied(function, symbolic::line_in_n(slope, shift))}}};
}

/// L(slope n), F(slope n) and the `others`.
QuotientBasis golden_basis(long slope, const std::vector<Multiplier>& others) {
  const auto with_others = [others](std::vector<Multiplier> list) {
    list.insert(list.end(), others.begin(), others.end());
    return list;
  };
  const Polish polish = [=](ShortestForm& forms, const Combination&) {
    // Each side is often one Fibonacci or Lucas number, which is found with the other side free.
    std::vector<std::vector<Multiplier>> tops;
    std::vector<std::vector<Multiplier>> bottoms;
    const auto both =
        with_others({golden(Function::fibonacci, slope, 0), golden(Function::lucas, slope, 0)});
    for (const long shift : {0, 1, -1, 2, -2, 3, -3}) {
      for (const Function function : {Function::fibonacci, Function::lucas}) {
        const std::vector<Multiplier> one = with_others({golden(function, slope, shift)});
        if (forms.offer({one, both})) tops.push_back(one);
        if (forms.offer({both, one})) bottoms.push_back(one);
      }
    }
    for (const std::vector<Multiplier>& top : tops) {
      for (const std::vector<Multiplier>& bottom : bottoms) forms.offer({top, bottom});
    }
  };
  return {over_itself(with_others(
              {golden(Function::fibonacci, slope, 0), golden(Function::lucas, slope, 0)})),
          polish};
}

/// u(n + 1), u(n) and the `others`, for the Lucas sequence u(n) = p u(n-1) - q u(n-2).
QuotientBasis lucas_basis(const Rational& p, const Rational& q,
                          const std::vector<Multiplier>& others) {
  const auto term = [](long shift) { return Expression::of(symbolic::Term{'u', shift}); };
  const Expression step = symbolic::sum({symbolic::Product{p, {term(-1)}}.expression(),
                                         symbolic::Product{-q, {term(-2)}}.expression()});
  const symbolic::Definitions support{{'u', 0, {{0, 0}, {1, 1}}, step}};
  const auto from = [=](long shift) {
    std::vector<Multiplier> list{{{1, {term(shift + 1)}}}, {{1, {term(shift)}}}};
    list.insert(list.end(), others.begin(), others.end());
    return list;
  };
  return {over_itself(from(0), support), [=](ShortestForm& forms, const Combination&) {
            for (const long top : {-1, 0, 1}) {
              for (const long bottom : {-1, 0, 1}) forms.offer({from(top), from(bottom), support});
            }
          }};
}

/// That of the four terms up to a(n), or 0 if they have none.
Rational cross_ratio(const Terms& terms, long n) {
  const auto gap = [&](long i, long j) { return Rational(terms.at(n - i) - terms.at(n - j)); };
  const Rational below = gap(3, 2) * gap(1, 0);
  return below == 0 ? below : Rational(gap(3, 1) * gap(2, 0) / below);
}

/// The basis that a constant cross-ratio points to.
std::optional<QuotientBasis> basis_by_cross_ratio(const Terms& terms) {
  constexpr long largest_trial_divisor = 100;
  const Rational c = cross_ratio(terms, terms.last());

  if (c == 0 || c != cross_ratio(terms, terms.last() - 1)) return std::nullopt;
  const Integer discriminant = c.get_num() * (c.get_num() - 4 * c.get_den());
  // Then z = 1, and the terms are a rational function.
  if (discriminant == 0) return std::nullopt;
  if (discriminant > 0 && mpz_perfect_square_p(discriminant.get_mpz_t()) != 0) {
    const Rational root = ratio(sqrt(discriminant), c.get_den());
    return exponential_basis((c - 2 + sgn(c) * root) / 2, 1);
  }
  // z is the quotient of the roots of x^2 - p x + q, where p^2/q = c.
  Integer p = abs(c.get_num());
  Integer q = c.get_num() * c.get_den();
  for (long k = 2; k <= largest_trial_divisor; ++k) {
    for (; p % k == 0 && q % (k * k) == 0; p /= k) q /= k * k;
  }
  if (abs(q) != 1 && is_integer(c) && abs(c - 2) > 2) return lucas_basis(c - 2, 1, {{}});
  return lucas_basis(p, q, {});
}

/// Calls `visit` with each basis, the likeliest first, until that returns true.
template <class Visit>
void for_each_quotient_basis(const Terms& terms, const Visit& visit) {
  const Multiplier one;
  const Multiplier sign{{}, {-1}};
  if (visit(golden_basis(1, {})) || visit(golden_basis(2, {})) || visit(golden_basis(2, {one})) ||
      visit(golden_basis(1, {one}))) {
    return;
  }
  if (const auto shown = basis_by_cross_ratio(terms); shown && visit(*shown)) return;
  for (const Rational& z : {Rational(2), Rational(3), Rational(3, 2), Rational(4), Rational(-2),
                            Rational(5), Rational(4, 3), Rational(6), Rational(10)}) {
    if (visit(exponential_basis(z, 1))) return;
  }
  for (const Rational& z : {Rational(2), Rational(3), Rational(3, 2)}) {
    if (visit(exponential_basis(z, 2))) return;
  }
  if (visit(golden_basis(2, {sign, one})) || visit(golden_basis(4, {one}))) return;
  if (!visit(lucas_basis(4, 1, {one}))) visit(lucas_basis(2, -1, {one}));
}

/// Whether the denominators grow at least as a small exponential does.
bool has_growing_denominators(const Terms& terms) {
  const auto longest = [&](long to) {
    std::size_t bits = 0;
    for (long n = std::max(terms.first, to - 2); n <= to; ++n) {
      bits = std::max(bits, bit_length(terms.at(n).get_den()));
    }
    return static_cast<long>(bits);
  };
  const long half = terms.size() / 2;
  return 3 * (longest(terms.last()) - longest(terms.last() - half)) >= half;
}

/// The part as an expression in n, if it is one without cases.
std::optional<Expression> plain_form(const Formula& part) {
  Expression body = symbolic::forms_of(part, 'p').simplest().back().body;
  if (symbolic::count_nodes<symbolic::Term>(body) > 0 ||
      symbolic::count_nodes<symbolic::ByResidue>(body) > 0) {
    return std::nullopt;
  }
  return body;
}

/// A sum as a number times one with whole coefficients: 3^n/2 - 1/2 is (3^n - 1)/2.
symbolic::Product with_whole_coefficients(const Expression& x) {
  if (!std::holds_alternative<symbolic::Sum>(x.node())) return symbolic::as_product(x);
  Integer scale = 1;
  for (const Expression& summand : symbolic::operands(x))
    scale = lcm(scale, symbolic::as_product(summand).coefficient.get_den());
  const auto scaled = [&](const Expression& summand) {
    return symbolic::as_product(summand).times_all({scale}).expression();
  };
  return {ratio(1, scale), {symbolic::with_operands(x, scaled)}};
}

}  // namespace

void search_quotients(Selection& selection) {
  const Terms opening = opening_terms(selection.terms(), most_terms_for_quotients);
  if (opening.size() < fewest_terms || std::labs(opening.first) > symbolic::farthest_start ||
      !has_growing_denominators(opening)) {
    return;
  }
  for_each_quotient_basis(opening, [&](const QuotientBasis& each) {
    return search_basis(selection, opening, each.basis, Kind::ratio, 1, each.polish);
  });
}

std::optional<symbolic::Definitions> as_one_quotient(const Formula& formula) {
  const auto has_constant_coefficients = [](const Formula& part) {
    if (const auto* recurrence = std::get_if<Recurrence>(&part.rule))
      return recurrence->is_constant();
    return std::holds_alternative<Continuant>(part.rule);
  };
  if (!std::holds_alternative<Quotient>(formula.rule) ||
      std::labs(formula.first) > symbolic::farthest_start ||
      formula.start > formula.first + longest_short_start) {
    return std::nullopt;
  }
  // A part may keep up with the quotient for as long as its own base cases last.
  long last = formula.start;
  for (const Formula& part : formula.parts) last += std::ssize(part.base_cases);
  if (last > formula.start + terms_of_a_rule) return std::nullopt;
  last += terms_of_a_rule;
  ShortestForm forms({values_of(formula, last), formula.first}, formula.start);
  if (forms.terms().last() < last) return std::nullopt;
  const std::optional<Expression> top = plain_form(formula.parts[0]);
  const std::optional<Expression> bottom = plain_form(formula.parts[1]);
  if (top && bottom) {
    forms.offer(symbolic::as_product(*top).times(*bottom, -1).expression());
    const symbolic::Product below = with_whole_coefficients(*bottom);
    forms.offer(with_whole_coefficients(*top)
                    .times_all({1 / below.coefficient, below.below, below.above})
                    .expression());
    return forms.best();
  }
  if (!std::ranges::all_of(formula.parts, has_constant_coefficients) ||
      !has_growing_denominators(forms.terms())) {
    return std::nullopt;
  }
  for_each_quotient_basis(forms.terms(), [&](const QuotientBasis& each) {
    const std::optional<Combination> found = forms.offer(each.basis);
    if (found && each.polish) each.polish(forms, *found);
    return forms.best().has_value();
  });
  return forms.best();
}

}  // namespace exacta::guess
