#include "exacta/exact/recurrence.hpp"

#include <algorithm>

namespace exacta {

long Recurrence::degree() const {
  long result = 0;
  for (const Polynomial& coefficient : p) result = std::max(result, coefficient.degree());
  return result;
}

bool Recurrence::gives_polynomials() const {
  return is_constant() && denominator() == Polynomial::one_minus_power(1).to_the(order());
}

long Recurrence::parameters() const {
  long count = order() + q.degree();
  for (const Polynomial& coefficient : p) count += coefficient.degree() + 1;
  return count;
}

Recurrence Recurrence::with_denominator(const Polynomial& denominator) {
  Recurrence result;
  for (long i = 0; i <= denominator.degree(); ++i) {
    result.p.push_back(Polynomial::monomial(denominator[i]));
  }
  return result;
}

Polynomial Recurrence::denominator() const {
  std::vector<Rational> coefficients;
  coefficients.reserve(p.size());
  for (const Polynomial& c : p) coefficients.push_back(c[0]);
  return Polynomial(coefficients);
}

std::optional<Recurrence> Recurrence::normalised() const {
  std::vector<Polynomial> all = p;
  while (!all.empty() && all.back().is_zero()) all.pop_back();
  if (all.empty()) return std::nullopt;
  long shift = 0;
  while (all[shift].is_zero()) ++shift;
  all.erase(all.begin(), all.begin() + shift);

  all.push_back(q);
  Polynomial common;
  for (const Polynomial& c : all) common = common_factor(common, c);
  Integer top = 0;
  Integer bottom = 1;
  for (Polynomial& c : all) {
    c = (c / common).shifted(shift);
    const Rational content = c.content();
    top = gcd(top, content.get_num());
    bottom = lcm(bottom, content.get_den());
  }
  const Rational scale = ratio(sgn(all[0].leading()) * bottom, top);
  for (Polynomial& c : all) c = c * scale;
  return Recurrence{{all.begin(), all.end() - 1}, all.back()};
}

Rational Recurrence::rest(long n, long skipped,
                          const std::function<const Rational&(long)>& a) const {
  Rational result = q.at(n);
  for (long i = 0; i <= order(); ++i) {
    if (i != skipped && !p[i].is_zero()) result -= p[i].at(n) * a(n - i);
  }
  return result;
}

}  // namespace exacta
