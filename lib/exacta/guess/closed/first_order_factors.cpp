// Petkovšek: the ratio of a hypergeometric solution is z A(n)/B(n) C(n)/C(n-1), where A divides
// p[r](n + r - 1) and B divides p[0](n). For each such pair the leading coefficients give z, and C
// is a polynomial solution of another recurrence.
#include "exacta/guess/closed/first_order_factors.hpp"

#include <algorithm>
#include <map>

#include "exacta/base/context.hpp"

namespace exacta::guess {
namespace {

constexpr long most_pairs_of_divisors = 500;
constexpr std::size_t most_divisors = 256;
constexpr long most_solution_degree = 24;

TermRatio reduced_ratio(const Polynomial& top, const Polynomial& bottom) {
  const Polynomial common = common_factor(top, bottom);
  return {top / common, bottom / common};
}

/// The monic divisors, by rising degree.
std::vector<Polynomial> monic_divisors(const Polynomial& polynomial) {
  std::vector<Polynomial> divisors{Polynomial::monomial(1)};
  for (const auto& [factor, multiplicity] : polynomial.factors()) {
    const std::size_t count = divisors.size();
    for (std::size_t i = 0; i < count * multiplicity && divisors.size() < most_divisors; ++i) {
      divisors.push_back(divisors[i] * factor * (1 / factor.leading()));
    }
  }
  std::ranges::stable_sort(divisors, {}, &Polynomial::degree);
  return divisors;
}

/// The rational z other than 0 for which a solution's ratio can grow as z n^excess.
std::vector<Rational> growth_constants(const std::vector<Polynomial>& p, long excess) {
  const long order = std::ssize(p) - 1;
  const auto degree = [&](long i) { return p[i].degree() - i * excess; };
  long highest = degree(0);
  for (long i = 1; i <= order; ++i) {
    if (!p[i].is_zero()) highest = std::max(highest, degree(i));
  }
  std::vector<Rational> coefficients(order + 1);
  for (long i = 0; i <= order; ++i) {
    if (degree(i) == highest) coefficients[order - i] = p[i].leading();
  }
  std::vector<Rational> roots;
  if (std::ranges::count(coefficients, 0) == order) return roots;
  for (const auto& [factor, multiplicity] : Polynomial(coefficients).factors()) {
    if (factor.degree() == 1 && factor[0] != 0) roots.emplace_back(-factor[0] / factor[1]);
  }
  return roots;
}

/// The recurrence for u, where u times a term of this ratio solves that of p.
std::vector<Polynomial> divided_by_term(std::vector<Polynomial> p, const TermRatio& term) {
  const long order = std::ssize(p) - 1;
  for (long j = 0; j < order; ++j) {
    const Polynomial top = term.top.shifted(-j);
    const Polynomial bottom = term.bottom.shifted(-j);
    for (long i = 0; i <= order; ++i) p[i] = p[i] * (j < i ? bottom : top);
  }
  return p;
}

/// The highest degree that a polynomial solution can have, within the limit, or -1. In backward
/// differences the recurrence is the sum of q_j D^j, and the leading terms of that must cancel.
long solution_degree(std::vector<Polynomial> q) {
  const long order = std::ssize(q) - 1;
  // The shift back is 1 - D. This is Horner's rule, and the signs come below.
  for (long j = 0; j < order; ++j) {
    for (long i = order - 1; i >= j; --i) q[i] = q[i] + q[i + 1];
  }
  long highest = q[order].degree() - order;
  for (long j = 0; j < order; ++j) {
    if (!q[j].is_zero()) highest = std::max(highest, q[j].degree() - j);
  }
  Polynomial indicial;
  Polynomial falling = Polynomial::monomial(1);
  for (long j = 0; j <= order; ++j) {
    if (q[j].degree() - j == highest) indicial = indicial + falling * q[j].leading();
    falling = falling * Polynomial::line(-1, j);
  }
  long degree = indicial.degree() > 0 ? most_solution_degree : -1;
  while (degree >= 0 && indicial.at(degree) != 0) --degree;
  return degree;
}

std::optional<Polynomial> polynomial_solution(const std::vector<Polynomial>& p) {
  // Polynomials, by the degree of what the recurrence leaves of them, with that remainder.
  std::map<long, std::pair<Polynomial, Polynomial>> by_degree;
  for (long degree = 0, most = solution_degree(p); degree <= most; ++degree) {
    Polynomial trial = Polynomial::monomial(1, degree);
    Polynomial left;
    for (long i = 0; i < std::ssize(p); ++i) left = left + p[i] * trial.shifted(-i);
    while (by_degree.contains(left.degree())) {
      const auto& [other, other_left] = by_degree.at(left.degree());
      const Rational weight = left.leading() / other_left.leading();
      trial = trial - other * weight;
      left = left - other_left * weight;
    }
    if (left.is_zero()) return trial;
    by_degree[left.degree()] = {trial, left};
  }
  return std::nullopt;
}

}  // namespace

std::optional<TermRatio> hypergeometric_solution(const std::vector<Polynomial>& p) {
  const long order = std::ssize(p) - 1;
  if (order == 1) return reduced_ratio(p[1] * -1, p[0]);
  std::map<long, std::vector<Rational>> constants;
  for (long excess = -p[0].degree(); excess <= p[order].degree(); ++excess) {
    std::vector<Rational> found = growth_constants(p, excess);
    if (!found.empty()) constants[excess] = std::move(found);
  }
  if (constants.empty()) return std::nullopt;
  const std::vector<Polynomial> tops = monic_divisors(p[order].shifted(order - 1));
  long tries = 0;
  for (const Polynomial& bottom : monic_divisors(p[0])) {
    for (const Polynomial& top : tops) {
      const auto found = constants.find(top.degree() - bottom.degree());
      if (found == constants.end() || common_factor(top, bottom).degree() > 0) continue;
      if (++tries > most_pairs_of_divisors) return std::nullopt;
      throw_if_cancelled();
      for (const Rational& z : found->second) {
        const std::optional<Polynomial> c =
            polynomial_solution(divided_by_term(p, {top * z, bottom}));
        if (c) return reduced_ratio(top * *c * z, bottom * c->shifted(-1));
      }
    }
  }
  return std::nullopt;
}

std::optional<std::vector<TermRatio>> first_order_factors(const Recurrence& recurrence) {
  std::vector<TermRatio> factors;
  std::vector<Polynomial> p = recurrence.p;
  // That of the right-hand side, which stays hypergeometric.
  std::optional<TermRatio> right;
  if (!recurrence.q.is_zero()) right = reduced_ratio(recurrence.q, recurrence.q.shifted(-1));
  while (p.size() > 1) {
    const std::optional<TermRatio> term = hypergeometric_solution(p);
    if (!term) return std::nullopt;
    factors.push_back(*term);
    // Constants solve the recurrence for a/t, so its differences solve one of a lower order.
    p = divided_by_term(std::move(p), *term);
    p.pop_back();
    Polynomial multiplier = Polynomial::monomial(1);
    Polynomial common;
    for (long j = 0; j < std::ssize(p); ++j) {
      if (j > 0) p[j] = p[j] + p[j - 1];
      common = common_factor(common, p[j]);
      multiplier = multiplier * term->top.shifted(-j);
    }
    for (Polynomial& each : p) each = each / common;
    if (right) {
      right = reduced_ratio(right->top * multiplier * common.shifted(-1) * term->bottom,
                            right->bottom * multiplier.shifted(-1) * common * term->top);
    }
  }
  if (right) factors.push_back(*right);
  return factors;
}

}  // namespace exacta::guess
