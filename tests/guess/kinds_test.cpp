#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/session.hpp"
#include "sequences.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

guess::Guess guessed(const std::string& formula, long first, long count,
                     guess::Options options = {}) {
  INFO(formula);
  const guess::Terms truth = terms_of(formula, first, count + 20);
  const auto found = checked_guess(prefix(truth, count), truth, options);
  REQUIRE(found);
  return found.value();
}

std::string evaluated(const std::string& text) {
  return lang::to_text(lang::Session({&catalog::registry()}).evaluate(text));
}

}  // namespace

TEST_CASE("a formula in its simplest form comes back as it was written") {
  const std::string formula =
      GENERATE("a(n) = n*(n + 1)/2", "a(n) = if(n % 2 == 0, n/2, 3*n + 1)",
               "a(n) = n/3 + [0, -1/3, -2/3][n % 3 + 1]", "a(n) = n/(n^2 + 1)", "a(n) = n*2^n + 1",
               "a(n) = 1 - 1/2^n", "a(n) = n!", "a(n) = binomial(2*n, n)/(n + 1)",
               "a(n) = binomial(2*n - 2, n - 1)/n", "a(n) = (2*n)!/(2^n*n!)",
               "a(n) = (-1)^n/(2*n + 1)!", "a(1) = 1; a(n) = (3*n - 2)*a(n - 1)",
               "a(1) = 1; a(2) = 1; a(n) = a(n - 1) + a(n - 2)", "a(n) = harmonic(n, 2)",
               "a(1) = 1; a(2) = 2; a(n) = ((2*n + 1)*a(n - 1) + 3*(n - 1)*a(n - 2))/(n + 2)",
               "a(1) = 1; a(n) = if(n % 2 == 0, 2*a(n//2) - 1, 2*a(n//2) + 1)",
               "a(n) = (2^n + 1)/(2^(n + 1) + 1)");
  CHECK(guessed(formula, 1, 30).formula.text == formula);
}

TEST_CASE("leading zeros and an early singular index do not raise the order") {
  CHECK(guessed("a(n) = binomial(2n, n - 2)", 0, 21).formula.text ==
        "a(0) = 0; a(1) = 0; a(n) = binomial(2*n, n - 2)");
  CHECK(guessed("a(n) = binomial(n, 4)*n!", 0, 25).kind == guess::Kind::hypergeometric);
  CHECK(guessed("a(n) = n! + 2^n", 0, 20).order == 2);
}

TEST_CASE("any offset will do") {
  const long first = GENERATE(-9L, 0L, 7L, 2000L, 999'999'000L);
  CHECK(guessed("a(n) = n^3 - n", first, 10).formula.text == "a(n) = (n - 1)*n*(n + 1)");
  const std::string start = "s = " + std::to_string(first) + "; a(n) = if(n < s + 2, 1, ";
  CHECK(guessed(start + "a(n-1) + 2a(n-2))", first, 12).kind == guess::Kind::c_finite);
  CHECK(guessed(start + "(n - s)*a(n-1) + 3a(n-2))", first, 14).order == 2);
  CHECK(guessed(start + "(n - s)*a(n-1))", first, 14).kind == guess::Kind::hypergeometric);
}

TEST_CASE("quadratic roots give a closed form, and constant coefficients a generating function") {
  const guess::Guess pell = guessed("a(0) = 0; a(1) = 1; a(n) = 2a(n-1) + a(n-2)", 0, 12);
  CHECK(pell.generating_function.value().text == "x/(1 - 2*x - x^2)");
  CHECK(pell.formula.pari ==
        "a(N) = my(v = vector(N + 1)); for(n = 0, N, v[n + 1] = if(n == 0, 0, n == 1, 1, 2*v[n] + "
        "v[n - 1])); v[#v];");
  const guess::Guess mixed = guessed("a(n) = n*fibonacci(n) + 3^n/7", 3, 20);
  CHECK(mixed.order == 5);
  CHECK(evaluated(mixed.closed_form.value().text +
                  "; abs(a(60) - 60fibonacci(60) - 3^60/7) < 10^-20") == "true");
  CHECK(guessed("a(n) = binomial(2n, n)/4^n", 0, 10).formula.latex ==
        "a(n) = \\frac{\\binom{2\\,n}{n}}{4^{n}}");
}

TEST_CASE("complex roots give a closed form in sines and cosines") {
  // Each pair of coefficients has complex roots; they cover every angle that is a fraction of pi.
  const std::string rule =
      GENERATE("2a(n-1) - 2a(n-2)", "-2a(n-1) - 2a(n-2)", "-4a(n-2)", "-3a(n-2)",
               "2a(n-1) - 4a(n-2)", "-3a(n-1) - 3a(n-2)", "a(n-1) - 2a(n-2)", "-6a(n-1) - 25a(n-2)",
               "a(n-1)/2 - a(n-2)", "-a(n-1)/3 - 2a(n-2)/5");
  const std::string factor = GENERATE("1", "-n", "n + 1");
  CAPTURE(rule, factor);
  std::string definition = "a(-3) = 1; a(-2) = 5; a(n) = " + rule;
  std::ranges::replace(definition, 'a', 'b');
  const guess::Guess found = guessed(definition + "; a(n) = (" + factor + ")*b(n) + 3^n", -3, 24);
  CHECK_THAT(found.closed_form.value().text, has("cos(") || has("sin("));
}

TEST_CASE("the top card in Stochastic War is a ratio of continuants") {
  const guess::Guess found = guessed("a(n) = war.card(n, n)", 1, GENERATE(8, 10, 30));
  CHECK(found.kind == guess::Kind::continued_fraction);
  CHECK(found.continued_fractions ==
        std::vector<std::string>{"p(n) is the numerator of [1; 4, 6, 8, ..., 2*n - 2]",
                                 "q(n) is the denominator of [0; 2, 4, 6, 8, ..., 2*n - 2]"});
}

TEST_CASE("a recurrence of high order is brought down to the least") {
  // Order 5 needs over 200 terms, and its multiples of order 6 fewer.
  const guess::Guess found = guessed("a(n) = Sum_{k=0..n} binomial(n, k)^9", 0, 195);
  CHECK(found.order == 5);
  CHECK(found.degree == 32);
}

TEST_CASE("sums of twelfth powers of binomials need no hints") {
  const guess::Guess found = guessed("a(n) = Sum_{k=0..n} binomial(n, k)^12", 0, 520);
  CHECK(found.order == 6);
}

TEST_CASE("only a directed search makes do with fewer terms than unknowns") {
  const std::string sixth_powers = "a(n) = Sum_{k=0..n} binomial(n, k)^6";
  CHECK_FALSE(guess::find_formula(terms_of(sixth_powers, 0, 19)).guess);
  const guess::Guess found = guessed(sixth_powers, 0, 19, {.order = 3, .degree = 9});
  CHECK(found.evidence.predicted == 0);
  CHECK_THAT(found.evidence.cautions.at(0), has("weaker"));

  const std::string none =
      GENERATE("a(n) = n^n", "a(n) = len(partitions(n))", "a(n) = 2^binomial(n, 2) + n!",
               "a(n) = lcm(1..n)", "a(n) = Sum_{k=0..n} binomial(n, k)^9");
  CHECK_FALSE(guess::find_formula(terms_of(none, 1, 19), {.order = 3, .degree = 5}).guess);
}

TEST_CASE("bounds confine the search") {
  const guess::Terms terms = terms_of("a(n) = fibonacci(n)", 1, 30);
  CHECK_FALSE(guess::find_formula(terms, {.order = 1, .degree = 3}).guess);
  CHECK(guess::find_formula(terms, {.order = 2, .degree = 0}).guess);
  CHECK_FALSE(guess::find_formula(terms_of("a(n) = n!", 1, 20), {.degree = 0}).guess);
  CHECK_THROWS_AS(guess::find_formula(terms, {.order = guess::max_order + 1}), LimitError);
  CHECK_THROWS_AS(guess::find_formula({}), InputError);
}

TEST_CASE("a fit that was asked for is given apart from a guess, if it lacks evidence") {
  const auto fit = [](std::vector<Rational> values, guess::Options options) {
    const guess::Outcome outcome = guess::find_formula({std::move(values)}, options);
    CHECK_FALSE(outcome.guess);
    return outcome.fit ? outcome.fit->formula.text : "none";
  };
  CHECK(fit({5, 12, 31, 68, 129}, {.order = 0, .degree = 3}) == "a(n) = n^3 + 4");
  CHECK(fit({5, 12, 31, 68}, {.degree = 3}) == "a(n) = n^3 + 4");
  CHECK(fit({1, 1, 2, 3}, {.order = 2}) == "a(1) = 1; a(2) = 1; a(n) = a(n - 1) + a(n - 2)");
  CHECK(fit({1, 2, 6, 24}, {.order = 1}) == "a(n) = n!");
  CHECK(fit({{1, 2}, {2, 3}, {3, 4}}, {.order = 0, .degree = 1}) == "a(n) = n/(n + 1)");
  CHECK(fit({5, 12, 31, 68, 129}, {}) == "none");
  CHECK(fit({5, 12, 31, 68, 129}, {.order = 0, .degree = 1}) == "none");

  const guess::Terms terms = terms_of("a(n) = n^n % 1009", 1, 40);
  const guess::Guess long_fit = guess::find_formula(terms, {.order = 20, .degree = 0}).fit.value();
  CHECK(long_fit.evidence.predicted == 0);
  CHECK(terms_of(long_fit.formula.text, 1, 40).values == terms.values);
}

TEST_CASE("the language can guess") {
  CHECK(
      evaluated("guess.term([tag.variance(k) for k in 2..14], 20, offset=2) == tag.variance(20)") ==
      "true");
  CHECK(evaluated("guess.formula([0, 1, 4, 9, 16, 25], offset=0)") == "a(n) = n^2");
  CHECK_THROWS_AS(evaluated("guess.formula([2, 3, 5, 7, 11, 13, 17, 19])"), NoAnswerError);
}

}  // namespace exacta::test
