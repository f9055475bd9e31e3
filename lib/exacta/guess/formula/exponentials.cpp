// Closed forms for recurrences with constant coefficients.
#include "exacta/guess/formula/closed_forms.hpp"

// clang-format off
#include <flint/fmpq_mat.h>
// clang-format on

#include <algorithm>
#include <numeric>

#include "exacta/base/context.hpp"

namespace exacta::guess::symbolic {
namespace {

constexpr long most_solved_order = 64;
constexpr long longest_period = 1'000'000'000;

/// x + y sqrt(d), where y = 0 for a rational.
struct Surd {
  Rational x;
  Rational y = 0;
  Integer d = 0;

  Surd operator*(const Surd& o) const { return {x * o.x + y * o.y * d, x * o.y + y * o.x, d}; }
  Surd to_the(long n) const {
    const Rational norm = x * x - y * y * d;
    const Surd step = n < 0 ? Surd{x / norm, -y / norm, d} : *this;
    Surd result{1, 0, d};
    for (long i = 0; i < std::labs(n); ++i) result = result * step;
    return result;
  }
};

/// A root of the characteristic polynomial, of which the denominator's factor is the reverse.
Surd root_for(const Polynomial& factor) {
  constexpr long largest_trial_divisor = 10'000;
  if (factor.degree() == 1) return {-factor[1] / factor[0]};
  Surd root{-factor[1] / (2 * factor[0]), 1 / abs(2 * factor[0]),
            Rational(factor[1] * factor[1] - 4 * factor[0] * factor[2]).get_num()};
  for (long k = 2; k <= largest_trial_divisor && k * k <= abs(root.d); ++k) {
    for (; root.d % (k * k) == 0; root.d /= k * k) root.y *= k;
  }
  return root;
}

Expression root_of(const Integer& d) { return applied(Function::square_root, number(d)); }

/// p(n) + q(n) sqrt(d), over one denominator.
Product surd_product(const Polynomial& p, const Polynomial& q, const Integer& d) {
  const Polynomial one = Polynomial::monomial(1);
  if (q.is_zero()) return Product{}.times_ratio(p, one);
  if (p.is_zero()) return Product{}.times_ratio(q, one).times(root_of(d));
  const Integer denominator = lcm(p.content().get_den(), q.content().get_den());
  const Product surd = Product{}.times_ratio(q * denominator, one).times(root_of(d));
  return Product{ratio(1, denominator)}.times(sum({expanded(p * denominator), surd.expression()}));
}

/// n times the argument of x + y sqrt(d), where d < 0 <= x.
Expression angle_times_n(const Surd& root) {
  const Expression n = variable('n');
  const Rational height = -root.y * root.y * root.d;
  const Rational width = root.x * root.x;
  // By Niven's theorem no other such angle is a rational multiple of pi.
  const long parts = width == 0            ? 2
                     : height == 3 * width ? 3
                     : height == width     ? 4
                     : 3 * height == width ? 6
                                           : 0;
  if (parts != 0) return Product{ratio(1, parts)}.times(Expression::of(Pi{})).times(n).expression();
  Product slope{root.y / root.x};
  if (root.d != -1) slope.times(root_of(-root.d));
  return Product{}.times(n).times(applied(Function::arctangent, slope.expression())).expression();
}

/// p X + q Y for a complex root, in real terms: with r and t its modulus and argument,
/// X = r^n cos(n t) and Y = r^n sin(n t)/sqrt(-d). A root with x < 0 is minus one with x > 0.
Expression oscillation(const Surd& root, const Polynomial& p, const Polynomial& q) {
  const long sign = root.x < 0 ? -1 : 1;
  const Expression angle = angle_times_n({sign * root.x, root.y, root.d});
  const Polynomial weight = q * ratio(-sign, root.d);
  Product sines = root.d == -1 ? surd_product(weight, {}, 0) : surd_product({}, weight, -root.d);
  Expression wave =
      sum({surd_product(p, {}, 0).times(applied(Function::cosine, angle)).expression(),
           sines.times(applied(Function::sine, angle)).expression()});
  const Rational norm = root.x * root.x - root.y * root.y * root.d;
  const Rational modulus(sqrt(norm.get_num()), sqrt(norm.get_den()));
  Product result;
  // A lone cosine or sine hands its sign to the whole product.
  if (const auto* lone = std::get_if<Product>(&wave.node());
      lone != nullptr && lone->coefficient < 0) {
    result.coefficient = -1;
    wave = Product{-lone->coefficient, lone->above, lone->below}.expression();
  }
  if (modulus * modulus == norm) {
    result.times_exponential(sign * modulus);
  } else {
    result.times_exponential(sign).times(
        raised(number(norm), factored(Polynomial::monomial(Rational(1, 2), 1))));
  }
  return result.times(wave).expression();
}

struct Root {
  Surd value;
  long multiplicity;
};

/// The weights of n^j X(n) and, for a quadratic root, n^j Y(n), where root^n = X(n) + Y(n) sqrt(d).
std::vector<Rational> weights_of(const std::vector<Root>& roots, const Formula& formula,
                                 long order) {
  using Matrix = Owned<fmpq_mat_struct, fmpq_mat_init, fmpq_mat_clear>;
  Matrix system(order, order);
  Matrix values(order, 1);
  long column = 0;
  for (const Root& root : roots) {
    const long parts = root.value.y == 0 ? 1 : 2;
    Surd raised_root = root.value.to_the(formula.start);
    for (long row = 0; row < order; ++row, raised_root = raised_root * root.value) {
      throw_if_cancelled();
      for (long k = 0; k < parts * root.multiplicity; ++k) {
        const Rational entry = power(formula.start + row, k % root.multiplicity) *
                               (k < root.multiplicity ? raised_root.x : raised_root.y);
        fmpq_set(fmpq_mat_entry(system, row, column + k), to_fmpq(entry));
      }
    }
    column += parts * root.multiplicity;
  }
  for (long row = 0; row < order; ++row) {
    fmpq_set(fmpq_mat_entry(values, row, 0), to_fmpq(formula.base_cases.at(formula.start + row)));
  }
  Matrix solution(order, 1);
  fmpq_mat_solve_fraction_free(solution, system, values);
  std::vector<Rational> weights(order);
  for (long k = 0; k < order; ++k) weights[k] = from_fmpq(fmpq_mat_entry(solution, k, 0));
  return weights;
}

}  // namespace

std::optional<QuasiPolynomial> as_quasi_polynomial(const Recurrence& recurrence) {
  const Polynomial denominator = recurrence.denominator();
  // Products of cyclotomic polynomials read the same backwards, up to sign: no need to factor
  // others.
  for (long k = 0; k <= denominator.degree(); ++k) {
    if (abs(denominator[k]) != abs(denominator[denominator.degree() - k])) return std::nullopt;
  }
  QuasiPolynomial shape{1, 0};
  for (const auto& [factor, multiplicity] : denominator.factors()) {
    const long index = factor.cyclotomic_index();
    if (index == 0) return std::nullopt;
    shape = {std::lcm(shape.period, index), std::max(shape.degree, multiplicity - 1)};
    if (shape.period > longest_period) return std::nullopt;
  }
  return shape;
}

Expression by_residue_classes(const Formula& formula, QuasiPolynomial shape) {
  const long period = shape.period;
  const long end = formula.start + period * (shape.degree + 1);
  const std::vector<Rational> terms = values_of(formula, end - 1);
  std::vector<Polynomial> classes(period);
  for (long from = formula.start; from < formula.start + period; ++from) {
    std::vector<Rational> values;
    for (long n = from; n < end; n += period) values.push_back(terms[n - formula.first]);
    classes[(from % period + period) % period] = Polynomial::through(values, from, period);
  }
  // The highest powers are often the same in every class, and are then written once.
  long low = shape.degree + 1;
  while (low > 0 && std::ranges::all_of(classes, [&](const Polynomial& each) {
           return each[low - 1] == classes[0][low - 1];
         })) {
    --low;
  }
  Expression shared = factored(classes[0] - classes[0].truncated(low));
  if (low == 0) return shared;
  std::vector<Expression> cases;
  cases.reserve(period);
  for (const Polynomial& each : classes) cases.push_back(factored(each.truncated(low)));
  return sum({shared, Expression::of(ByResidue{cases})});
}

std::optional<Exponentials> sum_of_exponentials(const Formula& formula) {
  const auto& recurrence = std::get<Recurrence>(formula.rule);
  if (recurrence.order() > most_solved_order || std::labs(formula.start) > farthest_start) {
    return std::nullopt;
  }
  std::vector<Root> roots;
  for (const auto& [factor, multiplicity] : recurrence.denominator().factors()) {
    if (factor.degree() > 2) return std::nullopt;
    roots.push_back({root_for(factor), multiplicity});
  }
  std::ranges::stable_sort(roots, [](const Root& a, const Root& b) {
    return (a.value.y != 0) != (b.value.y != 0) ? a.value.y != 0 : abs(a.value.x) > abs(b.value.x);
  });
  const std::vector<Rational> weights = weights_of(roots, formula, recurrence.order());
  auto next = weights.begin();
  std::vector<Expression> summands;
  for (const Root& root : roots) {
    const auto take = [&] {
      next += root.multiplicity;
      return Polynomial({next - root.multiplicity, next});
    };
    const Surd& value = root.value;
    const Polynomial p = take();
    if (value.y == 0) {
      summands.push_back(
          value.x == 1 && p.content().get_den() == 1
              ? Product{sgn(p.leading())}.times(expanded(p * sgn(p.leading()))).expression()
              : surd_product(p, {}, 0).times_exponential(value.x).expression());
      if (value.x == 1 && p.degree() == 0) summands.back() = number(p[0]);
      continue;
    }
    const Polynomial q = take();
    if (value.d < 0) {
      summands.push_back(oscillation(value, p, q));
      continue;
    }
    // p X + q Y = (p/2 + q sqrt(d)/(2 d)) root^n + its conjugate.
    for (const long sign : {1, -1}) {
      const Product base = surd_product(Polynomial::monomial(value.x),
                                        Polynomial::monomial(sign * value.y), value.d);
      summands.push_back(surd_product(p * Rational(1, 2), q * ratio(sign, 2 * value.d), value.d)
                             .times(raised(base.expression(), variable('n')))
                             .expression());
    }
  }
  return Exponentials{sum(summands), !roots.empty() && roots[0].value.y != 0};
}

Expression generating_function(const Formula& formula) {
  const Polynomial bottom = std::get<Recurrence>(formula.rule).denominator();
  const long length = formula.start - formula.first + bottom.degree();
  Polynomial top =
      (Polynomial(values_of(formula, formula.first + length - 1)) * bottom).truncated(length);
  long lowest = 0;
  while (lowest < top.degree() && top[lowest] == 0) ++lowest;
  top = top / Polynomial::monomial(1, lowest);
  Product result;
  result.times(variable('x'), formula.first + lowest);
  if (bottom.degree() <= most_solved_order && top.degree() <= most_solved_order) {
    return result.times_ratio(top, bottom, 'x').expression();
  }
  return result.times(expanded(top, 'x')).times(expanded(bottom, 'x'), -1).expression();
}

}  // namespace exacta::guess::symbolic
