// Hypergeometric terms in factorials. (k n)! has the ratio k^k (n)(n - 1/k)...(n - (k-1)/k), so the
// fractional parts of the ratio's roots show which factorials there are. What is left over is z^n
// times a rational function, whose ratio R(n)/R(n-1) pairs off factors that are shifts of each
// other.
#include <algorithm>
#include <cstdlib>

#include "exacta/guess/formula/closed_forms.hpp"

namespace exacta::guess::symbolic {
namespace {

constexpr long largest_multiple = 120;
constexpr long farthest_shift = 200;

/// Irreducible polynomials with their exponents, which may be negative.
using Factors = std::vector<std::pair<Polynomial, long>>;

void multiply(Factors& factors, const Polynomial& by, long exponent) {
  for (const auto& [factor, multiplicity] : by.factors()) {
    auto place = factors.begin();
    while (place != factors.end() && !(place->first == factor)) ++place;
    if (place == factors.end()) place = factors.emplace(place, factor, 0);
    place->second += exponent * multiplicity;
  }
  std::erase_if(factors, [](const auto& entry) { return entry.second == 0; });
}

/// (k n + c)!^exponent.
struct Factorial {
  long k;
  long c;
  long exponent;

  Polynomial argument() const { return Polynomial::line(k, c); }
};

/// A constant times base^n, factorials and a rational function.
struct FactorialTerm {
  Rational base;
  std::vector<Factorial> factorials{};
  Factors rational{};
};

/// Takes factorials (k (n + shift))! out of the ratio, largest k first.
void take_factorials(FactorialTerm& term, Factors& ratio, long shift) {
  for (long k = largest_multiple; k >= 1; --k) {
    long exponent = 0;
    for (const auto& [factor, multiplicity] : ratio) {
      // The roots that are 1/k more than an integer.
      if (factor.degree() == 1 && factor[1] == k && (factor[0].get_num() + 1) % k == 0) {
        exponent += multiplicity;
      }
    }
    if (exponent == 0) continue;
    term.factorials.push_back({k, k * shift, exponent});
    term.base /= power(k, k * exponent);
    for (long j = 0; j < k; ++j) multiply(ratio, Polynomial::line(k, k * shift - j), -exponent);
  }
}

/// Writes the ratio as R(n)/R(n-1), if it can be, and keeps R.
bool take_rational_function(FactorialTerm& term, Factors ratio) {
  while (!ratio.empty()) {
    const auto [factor, exponent] = ratio[0];
    const long degree = factor.degree();
    bool paired = false;
    for (std::size_t i = 1; i < ratio.size() && !paired; ++i) {
      const Polynomial other = ratio[i].first;
      if (other.degree() != degree) continue;
      const Rational gap = (factor[degree - 1] - other[degree - 1]) / (degree * factor.leading());
      if (!is_integer(gap) || abs(gap) > farthest_shift) continue;
      const long steps = gap.get_num().get_si();
      if (!(other.shifted(steps) == factor)) continue;
      for (long j = std::min(steps, 0L) + 1; j <= std::max(steps, 0L); ++j) {
        multiply(term.rational, other.shifted(j), steps > 0 ? exponent : -exponent);
      }
      multiply(ratio, factor, -exponent);
      multiply(ratio, other, exponent);
      paired = true;
    }
    if (!paired) return false;
  }
  return true;
}

/// Moves linear factors into the factorials next to them: n! (n + 1) is (n + 1)!.
void absorb(FactorialTerm& term) {
  std::vector<Factorial> single;
  for (const Factorial& f : term.factorials) {
    single.insert(single.end(), std::labs(f.exponent), {f.k, f.c, f.exponent > 0 ? 1 : -1});
  }
  const auto take = [&](const Polynomial& line, long sign) {
    const Polynomial primitive = line * (1 / line.content());
    const bool present = std::ranges::any_of(term.rational, [&](const auto& entry) {
      return entry.first == primitive && entry.second * sign > 0;
    });
    if (present) multiply(term.rational, primitive, -sign);
    return present;
  };
  for (Factorial& f : single) {
    while (take(Polynomial::line(f.k, f.c + 1), f.exponent)) ++f.c;
    while (take(f.argument(), -f.exponent)) --f.c;
  }
  term.factorials.clear();
  for (const Factorial& f : single) {
    const auto same = std::ranges::find_if(
        term.factorials, [&](const Factorial& g) { return g.k == f.k && g.c == f.c; });
    if (same == term.factorials.end()) {
      term.factorials.push_back(f);
    } else {
      same->exponent += f.exponent;
    }
  }
}

/// Multiplies by the factorials, as binomials where two of them add up to a third.
void write_factorials(Product& product, std::vector<Factorial> factorials) {
  for (Factorial& top : factorials) {
    for (Factorial& left : factorials) {
      for (Factorial& right : factorials) {
        if (std::pair(left.k, left.c) > std::pair(right.k, right.c) || left.k + right.k != top.k ||
            left.c + right.c != top.c) {
          continue;
        }
        const long sign = top.exponent > 0 ? 1 : -1;
        const long share = &left == &right ? 2 : 1;
        const long count = std::min(
            {sign * top.exponent, -sign * left.exponent / share, -sign * right.exponent / share});
        if (count <= 0) continue;
        product.times(Expression::of(Binomial{expanded(top.argument()), expanded(left.argument())}),
                      sign * count);
        top.exponent -= sign * count;
        left.exponent += sign * count;
        right.exponent += sign * count;
      }
    }
  }
  for (const Factorial& f : factorials)
    product.times(applied(Function::factorial, expanded(f.argument())), f.exponent);
}

/// The term with the constant that gives a(start), if it has a value from there on.
std::optional<Expression> through_start(const FactorialTerm& term, long start,
                                        const Rational& value) {
  Product product{value / power(term.base, start)};
  for (const Factorial& f : term.factorials) {
    if (f.k * start + f.c < 0) return std::nullopt;
    product.coefficient /= power(Integer(Integer::factorial(f.k * start + f.c)), f.exponent);
  }
  Polynomial top = Polynomial::monomial(1);
  Polynomial bottom = top;
  for (const auto& [factor, exponent] : term.rational) {
    if (factor.degree() == 1 && factor[1] == 1 && -factor[0] >= start) return std::nullopt;
    Polynomial& side = exponent > 0 ? top : bottom;
    side = side * factor.to_the(std::labs(exponent));
  }
  product.coefficient *= bottom.at(start) / top.at(start);
  product.times_ratio(top, bottom).times_exponential(term.base);
  write_factorials(product, term.factorials);
  return product.expression();
}

}  // namespace

std::vector<Expression> forms_in_factorials(const Formula& formula) {
  const auto& recurrence = std::get<Recurrence>(formula.rule);
  const long start = formula.start;
  if (std::labs(start) > farthest_start || formula.base_cases.at(start) == 0) return {};
  Factors ratio;
  multiply(ratio, recurrence.p[1], 1);
  multiply(ratio, recurrence.p[0], -1);
  for (const auto& [factor, exponent] : ratio) {
    // Past a whole root the terms are zero or undefined.
    if (factor.degree() == 1 && factor[1] == 1 && -factor[0] > start) return {};
  }
  std::vector<Expression> forms;
  for (const long shift : {0L, 1L, -1L, 2L, -2L, -start}) {
    FactorialTerm term{-recurrence.p[1].leading() / recurrence.p[0].leading()};
    Factors rest = ratio;
    take_factorials(term, rest, shift);
    if (!take_rational_function(term, rest)) continue;
    for (const bool absorbed : {false, true}) {
      if (absorbed) absorb(term);
      const auto found = through_start(term, start, formula.base_cases.at(start));
      if (found) forms.push_back(*found);
    }
  }
  return forms;
}

Kernel& Kernel::times(const Kernel& other, long exponent) {
  base *= power(other.base, exponent);
  for (const auto& [k, each] : other.factorials) factorials[k] += each * exponent;
  std::erase_if(factorials, [](const auto& entry) { return entry.second == 0; });
  return *this;
}

Rational Kernel::at(long n) const {
  Rational value = power(base, n);
  for (const auto& [k, exponent] : factorials) {
    value *= power(Integer(Integer::factorial(k * n)), exponent);
  }
  return value;
}

std::optional<HypergeometricTerm> term_with_ratio(const Polynomial& top, const Polynomial& bottom) {
  Factors ratio;
  multiply(ratio, top, 1);
  multiply(ratio, bottom, -1);
  FactorialTerm term{top.leading() / bottom.leading()};
  take_factorials(term, ratio, 0);
  if (!take_rational_function(term, ratio)) return std::nullopt;
  HypergeometricTerm result{{term.base}, Polynomial::monomial(1), Polynomial::monomial(1)};
  for (const Factorial& f : term.factorials) result.kernel.factorials[f.k] = f.exponent;
  for (const auto& [factor, exponent] : term.rational) {
    Polynomial& side = exponent > 0 ? result.top : result.bottom;
    side = side * factor.to_the(std::labs(exponent));
  }
  return result;
}

std::vector<Expression> forms_in_factorials(const HypergeometricTerm& term) {
  Product plain = Product{}.times_ratio(term.top, term.bottom).times_exponential(term.kernel.base);
  if (term.kernel.factorials.empty() || term.top.is_zero()) return {plain.expression()};
  // The ratio of consecutive terms.
  Polynomial top = term.top * term.bottom.shifted(-1) * term.kernel.base;
  Polynomial bottom = term.bottom * term.top.shifted(-1);
  for (const auto& [k, exponent] : term.kernel.factorials) {
    plain.times(applied(Function::factorial, line_in_n(k, 0)), exponent);
    Polynomial& side = exponent > 0 ? top : bottom;
    for (long j = 0; j < k; ++j) side = side * Polynomial::line(k, -j).to_the(std::labs(exponent));
  }
  Integer past_roots = 0;
  for (const Integer& root : (term.top * term.bottom).integer_roots()) {
    if (root >= past_roots) past_roots = root + 1;
  }
  std::vector<Expression> forms;
  if (past_roots <= farthest_start) {
    const long start = past_roots.get_si();
    const Rational value = term.kernel.at(start) * term.top.at(start) / term.bottom.at(start);
    forms = forms_in_factorials(
        Formula{start, start, {{start, value}}, Recurrence{{bottom, top * -1}}});
  }
  forms.push_back(plain.expression());
  return forms;
}

}  // namespace exacta::guess::symbolic
