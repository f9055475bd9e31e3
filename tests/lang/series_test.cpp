// Power series, against known sequences, and FLINT's arithmetic against the plain recurrences.
#include <fmt/format.h>

#include <array>
#include <random>

#include "lang/cases.hpp"

namespace exacta::test {
namespace {

/// A function of x that is 0 at 0. The factor c multiplies each x.
std::string random_series(std::mt19937& random, int depth) {
  constexpr std::array leaves{"(c*x)", "(-2*c*x)", "(c*x)^2", "(c*x/3 + (c*x)^3)"};
  constexpr std::array forms{"(exp({0}) - 1)",
                             "log(1 + {0})",
                             "sin({0})",
                             "(1 - cos({0}))",
                             "atan({0})",
                             "asinh({0})",
                             "tanh({0})",
                             "(sqrt(4 + {0}) - 2)",
                             "((1 + {0})^(-2/3) - 1)",
                             "({0} + {1})",
                             "({0}*{1})",
                             "({0}/(2 + {1}))",
                             "((1 + {0})^70 - 1)",
                             "((exp({0}*c*x) - 1)/(c*x))"};
  if (depth == 0) return leaves.at(random() % leaves.size());
  const std::string first = random_series(random, depth - 1);
  const std::string second = random_series(random, depth - 1);
  return fmt::format(fmt::runtime(forms.at(random() % forms.size())), first, second);
}

TEST_CASE("series of known sequences") {
  check_values(
      {{"series(x -> (1 - sqrt(1 - 4x))/(2x), 300) == [binomial(2n, n)/(n + 1) for n in 0..299]",
        "true"},
       {"series(x -> x/(1 - x - x^2), 500) == [fibonacci(n) for n in 0..499]", "true"},
       {"12!*series(x -> x/(exp(x) - 1), 13)[13]", "-691/2730"},
       {"[n!*coefficient(x -> exp(exp(x) - 1), n) for n in 0..8]",
        "[1, 1, 2, 5, 15, 52, 203, 877, 4140]"},
       {"[n!*coefficient(x -> sec(x) + 1/cot(x), n) for n in 0..8]",
        "[1, 1, 1, 2, 5, 16, 61, 272, 1385]"},
       {"series(x -> Product_{k=1..100} 1/(1 - x^k), 101)[101]", "190569292"},
       {"series(x -> (1 - 27x)^(-1/3), 4)", "[1, 9, 162, 3402]"},
       {"series(x -> (1 - x)^x, 5)", "[1, 0, -1, -1/2, 1/6]"},
       {"series(x -> atanh(x) + asinh(x), 6)", "[0, 2, 0, 1/6, 0, 11/40]"},
       {"series(x -> acos(x), 4)[2..4]", "[-1, 0, -1/6]"},
       {"series(x -> besseli(1, 2x), 6)", "[0, 1, 0, 1/2, 0, 1/12]"},
       {"series(x -> cosh(sqrt(x)), 4)", "[1, 1/2, 1/24, 1/720]"},
       {"floor(10^6*series(x -> sin(1 + x)*2^x, 2)[2])", "1123565"},
       {"[series(x -> 5, 2), series(x -> x, 0), series(x -> x^(10^30), 2)]",
        "[[5, 0], [], [0, 0]]"},
       {"p = symbol(\"p\"); series(x -> (1 + x)^p, 6) == [binomial(p, k) for k in 0..5]", "true"},
       {"p = symbol(\"p\"); q = symbol(\"q\"); series(q/(1 - p*q), 3, p)", "[q, q^2, q^3]"},
       {"f(0, x) = 1; f(n, x) = 1/(1 - x*f(n - 1, x)); series(x -> f(9, x), 6)",
        "[1, 1, 2, 5, 14, 42]"}});
}

TEST_CASE("algebraic coefficients stay exact") {
  check_values({{"series(x -> cosh(sqrt(2)*x), 5)", "[1, 0, 1, 0, 1/6]"},
                {"series(x -> 2*exp(x/2)*cos(sqrt(3)*x/2 - pi/3), 4)", "[1, 2, 1/2, -1/6]"},
                {"series(x -> tan(x + pi/4), 4)", "[1, 2, 2, 8/3]"},
                {"series(x -> asin(x)/x, 5)", "[1, 0, 1/6, 0, 3/40]"},
                {"series(x -> acos(1 - x)^2, 4)", "[0, 2, 1/3, 4/45]"},
                {"series(x -> (1/(1 - x*(1 + sqrt(5))/2) - 1/(1 - x*(1 - sqrt(5))/2))/sqrt(5), 8)",
                 "[0, 1, 1, 2, 3, 5, 8, 13]"},
                {"p = symbol(\"p\"); subs((p^2 - p)^9, p, (1 + sqrt(5))/2)", "1"}});
  check_refusals(Status::bad_input,
                 {{"p = symbol(\"p\"); subs(1/(p^2 - 2), p, sqrt(2))", "pole"},
                  {"series(x -> 1/(sqrt(2 + x) - sqrt(2)), 2)", "pole of order 1"}});
}

TEST_CASE("terms that cancel never leave a wrong coefficient") {
  check_values({{"series(x -> x^1000/((1 + x^1000) - 1), 3)", "[1, 0, 0]"},
                {"series(x -> (exp(x) - Sum_{k=0..39} x^k/k!)*40!/x^40, 3)", "[1, 1/41, 1/1722]"},
                {"series(x -> 1/sin(x)^2 - 1/x^2, 3)", "[1/3, 0, 1/15]"},
                {"series(x -> (1 - cos(x^50))/x^100, 1)", "[1/2]"},
                {"series(x -> sqrt(exp(x^40) - 1)/x^20, 1)", "[1]"},
                {"series(x -> sin(x)^2 + cos(x)^2, 3)", "[1, 0, 0]"},
                {"[coefficient(x -> 1/(x^2*(1 - x)), n) for n in -3..0]", "[0, 1, 1, 1]"},
                {"[coefficient(x -> 1 + x^(19/2), n) for n in 6..8]", "[0, 0, 0]"}});
}

TEST_CASE("random series agree at each length, and by both kinds of arithmetic") {
  std::mt19937 random(12);
  lang::Session session(catalog_setup());
  for (int i = 0; i < 60; ++i) {
    const std::string f = random_series(random, 1 + i % 3);
    INFO(f);
    const auto terms = [&](const std::string& c, int count) {
      return fmt::format("(let c = {} in series(x -> {}, {}))", c, f, count);
    };
    const int count = i % 4 == 0 ? 32 : 9;
    CHECK(session.evaluate(terms("3", 40) + "[1..5]") == session.evaluate(terms("3", 5)));
    CHECK(session.evaluate(
              fmt::format("subs({}, symbol(\"c\"), 3)", terms("symbol(\"c\")", count))) ==
          session.evaluate(terms("3", count)));
  }
}

TEST_CASE("an endless sum or product agrees with a long finite one") {
  for (const std::string term :
       {"x^k/(1 - x^k)", "(-1)^k*x^(k(3k - 1)/2)", "x^((k - 40)^2)",
        "x^(k^2)/Product_{j=1..k} (1 - x^j)", "k!*x^k/(1 + k*x)^(k + 1)", "(exp(x) - 1)^k",
        "log(1 + x^k)/k", "x^binomial(k, 2)*k(k + 1)^2", "Product_{j=1..k} (1 - (1 - x)^j)",
        "x^(k + 3)/x^3", "x^floor(k/3)", "x^(2^k)", "subs(x/(1 - x), x, x^k)"}) {
    INFO(term);
    CHECK(value_of(fmt::format("series(x -> endless_sum(k -> {0}, 1), 15) == "
                               "series(x -> Sum_{{k=1..70}} ({0}), 15)",
                               term)) == "true");
    CHECK(value_of(fmt::format("series(x -> endless_product(k -> 1 + {0}, 1), 15) == "
                               "series(x -> Product_{{k=1..70}} (1 + {0}), 15)",
                               term)) == "true");
  }
  // Each of these looks settled for a long way, or is not settled at all.
  for (const std::string term :
       {"x^(1000 - k)", "x^(k % 1000 + 1)", "if(k == 5000, x, x^k)", "x/2^k", "x^k/x^k",
        "x^(1000k - k^2)", "(x/(k - 900 + x))^k*x^(-k)"}) {
    INFO(term);
    CHECK(refusal_of(fmt::format("series(x -> endless_sum(k -> {}, 1), 5)", term)).status ==
          Status::undecided);
  }
}

TEST_CASE("an equation gives the series that it settles, and no other") {
  check_values(
      {{"series(x -> fixed_point(A -> 1 + x*A^3), 60) == [binomial(3n, n)/(2n + 1) for n in 0..59]",
        "true"},
       {"series(x -> fixed_point(A -> x*exp(A)), 20)[2..20] == [n^(n - 1)/n! for n in 1..19]",
        "true"},
       // The Wedderburn-Etherington numbers, after the first.
       {"series(x -> fixed_point(A -> 1 + x*(A^2 + subs(A, x, x^2))/2), 9)",
        "[1, 1, 1, 2, 3, 6, 11, 23, 46]"},
       // The Bell numbers.
       {"series(x -> fixed_point(A -> 1 + x/(1 - x)*subs(A, x, x/(1 - x))), 7)",
        "[1, 1, 2, 5, 15, 52, 203]"},
       // Long enough for Newton's method, which the next two defeat.
       {"series(x -> fixed_point(A -> x + A^2, 0), 900)[2..900] == [catalan(n) for n in 0..898]",
        "true"},
       {"series(x -> fixed_point(A -> 1 + x*subs(A, x, -x)), 70) == series(x -> (1+x)/(1+x^2), 70)",
        "true"},
       {"series(x -> fixed_point(A -> 1 + x*subs(A, x, 2x)), 70) == [2^C(n, 2) for n in 0..69]",
        "true"},
       {"series(x -> fixed_point(A -> 1 + x/A, 1), 6)", "[1, 1, -1, 2, -5, 14]"},
       // Rooted trees.
       {"series(x -> fixed_point(A -> x*exp(endless_sum(k -> subs(A, x, x^k)/k, 1)), 0), 31)[31]",
        "354426847597"},
       {"series(x -> endless_sum(k -> x^(k!), 0), 7)", "[0, 2, 1, 0, 0, 0, 1]"},
       {"series(x -> subs(exp(x), x, 2x^2), 7) == series(x -> exp(2x^2), 7)", "true"},
       {"series(x -> subs(exp(x), x, 2x + x^9), 12) == series(x -> exp(2x + x^9), 12)", "true"},
       {"series(x -> (subs(exp(x), x, x + x^9) - exp(x))/x^9, 2)", "[1, 1]"}});
  check_refusals(Status::undecided,
                 {{"series(x -> fixed_point(A -> x + A^2), 5)", "does not give"},
                  {"series(x -> fixed_point(A -> (A - 1)/x, 1), 1)", "does not give"},
                  {"series(x -> fixed_point(A -> (A - 1)/x), 5)", "does not give"}});
  check_refusals(Status::bad_input,
                 {{"series(x -> fixed_point(A -> 1/x + x*A), 5)", "no power series"},
                  {"series(x -> fixed_point(A -> x + A^2, 2), 5)", "that constant term"},
                  {"series(x -> fixed_point(A -> x + A^2, [0]), 5)", "start must be"},
                  {"series(x -> subs(exp(x), x, 1 + x), 5)", "0 at 0"},
                  {"series(x -> subs(exp(x), 2x, x), 5)", "must be the variable"}});
}

TEST_CASE("a function without a power series is refused") {
  check_refusals(Status::bad_input,
                 {{"series(x -> 1/x^2, 3)", "pole of order 2"},
                  {"series(1/symbol(\"p\"), 3)", "pole of order 1"},
                  {"series(x -> sqrt(x), 3)", "power 1/2"},
                  {"series(x -> log(x), 3)", "no power series"},
                  {"series(x -> exp(1/x), 3)", "pole"},
                  {"series(x -> abs(x), 3)", "a power series"},
                  {"series(x -> if(x < 1, 1, 2), 3)", "no order"},
                  {"series(x -> [x], 3)", "finite number"},
                  {"series(x -> x/0, 3)", "division by zero"},
                  {"series(x -> series(y -> x*y, 2)[2], 2)", "one variable"},
                  {"series(symbol(\"p\")*symbol(\"q\"), 3)", "several symbols"}});
  check_refusals(Status::undecided, {{"series(x -> 1/(x - x), 3)", "may be 0"},
                                     {"series(x -> x, 100001)", "limit"},
                                     {"series(x -> exp(x), 100000)", "256 MB"},
                                     {"series(x -> x^(1/13), 3)", "limited"},
                                     {"series(x -> if(x == x + 0*x, 1, 2), 3)", "equal"}});
}

}  // namespace
}  // namespace exacta::test
