#include "exacta/exact/polynomial.hpp"

#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/exact/recurrence.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

Polynomial random_polynomial(std::mt19937& random, long degree) {
  std::vector<Rational> coefficients;
  for (long k = 0; k <= degree; ++k) {
    const long top = 2 * static_cast<long>(random() % 10) - 9;
    coefficients.push_back(ratio(top, 1 + random() % 4));
  }
  return Polynomial(coefficients);
}

}  // namespace

TEST_CASE("the arithmetic of polynomials agrees with that of their values, and multiplies back") {
  std::mt19937 random(3);
  for (long trial = 0; trial < 40; ++trial) {
    const Polynomial a = random_polynomial(random, trial % 6);
    const Polynomial b = random_polynomial(random, trial % 4);
    const long x = trial - 20;
    CHECK((a * b - a + b).at(x) == a.at(x) * b.at(x) - a.at(x) + b.at(x));
    CHECK(a.shifted(3).to_the(2).at(x) == power(a.at(x + 3), 2));
    CHECK((a - a / b * b).degree() < b.degree());
    CHECK(common_factor(a * b, b * b).degree() >= b.degree());
    CHECK((Polynomial(a.series_over(b, 9)) * b).truncated(9) == a);

    std::vector<Rational> values;
    for (long k = 0; k <= a.degree(); ++k) values.push_back(a.at(x + 2 * k));
    CHECK(Polynomial::through(values, x, 2) == a);

    const Polynomial whole = a * b * b;
    Polynomial product = Polynomial::monomial(whole.content() * sgn(whole.leading()));
    for (const auto& [factor, exponent] : whole.factors())
      product = product * factor.to_the(exponent);
    CHECK(product == whole);
  }
}

TEST_CASE("a polynomial knows its integer roots, and whether it is cyclotomic") {
  const Polynomial p = Polynomial::line(1, -7).to_the(2) * Polynomial::line(2, 1) *
                       Polynomial::line(3, 12) * Polynomial({-2, 0, 1});
  CHECK(p.integer_roots() == std::vector<Integer>{-4, 7});
  std::vector<long> indices;
  for (const auto& [factor, exponent] : Polynomial::one_minus_power(12).factors()) {
    indices.push_back(factor.cyclotomic_index());
  }
  CHECK(indices == std::vector<long>{1, 2, 6, 4, 3, 12});
  CHECK(Polynomial({1, 3, 1}).cyclotomic_index() == 0);
  CHECK(Polynomial({ratio(1, 2), ratio(1, 2)}).cyclotomic_index() == 0);
}

TEST_CASE("what is no polynomial is refused") {
  const Polynomial x = Polynomial::monomial(1, 1);
  CHECK_THROWS_AS(x / Polynomial(), InputError);
  CHECK_THROWS_AS(x.to_the(-1), InputError);
  CHECK_THROWS_AS(x.truncated(-1), InputError);
  CHECK_THROWS_AS(Polynomial::monomial(1, -1), InputError);
  CHECK_THROWS_AS(Polynomial::monomial(1).series_over(x, 3), InputError);
  CHECK_THROWS_AS(Polynomial::through({1, 2}, 0, 0), InputError);
  CHECK(x[-1] == 0);
  CHECK(Polynomial().factors().empty());
}

TEST_CASE("a recurrence is normalised, and runs both ways") {
  // (n + 1) C(n) = (4n - 2) C(n - 1) for Catalan's numbers, at n - 1 and times -(n + 5)/3.
  const Polynomial factor = Polynomial::line(1, 5) * ratio(-1, 3);
  const Recurrence padded{
      {{}, Polynomial::line(1, 0) * factor, Polynomial::line(-4, 6) * factor, {}}};
  const Recurrence catalan = padded.normalised().value();
  CHECK(catalan.p == std::vector{Polynomial::line(1, 1), Polynomial::line(-4, 2)});
  const std::vector<Rational> terms{1, 1, 2, 5, 14, 42};
  const auto a = [&](long n) -> const Rational& { return terms[n]; };
  CHECK(catalan.rest(5, 0, a) / catalan.p[0].at(5) == 42);
  CHECK(catalan.rest(5, 1, a) / catalan.p[1].at(5) == 14);
  CHECK_FALSE(Recurrence{{{}}, Polynomial::monomial(1)}.normalised());

  const Polynomial cube = Polynomial::one_minus_power(1).to_the(3);
  CHECK(Recurrence::with_denominator(cube).denominator() == cube);
  CHECK(Recurrence::with_denominator(cube).gives_polynomials());
  CHECK_FALSE(Recurrence::with_denominator(Polynomial::one_minus_power(3)).gives_polynomials());
}

}  // namespace exacta::test
