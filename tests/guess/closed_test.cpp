// Harmonic numbers, sums, powers of n, quotients and algebraic generating functions.
#include <fmt/format.h>

#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/guess/closed/first_order_factors.hpp"
#include "exacta/guess/formula/evaluator.hpp"
#include "exacta/guess/formula/structure.hpp"
#include "exacta/guess/relation.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/session.hpp"
#include "sequences.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

/// The guess from so many terms, which must also give the next 12.
guess::Guess closed_guess(const std::string& formula, long first, long count) {
  INFO(formula << " from " << count << " terms");
  const guess::Terms truth = terms_of(formula, first, count + 12);
  const auto found = checked_guess(prefix(truth, count), truth);
  REQUIRE(found);
  return found.value();
}

long between(std::mt19937& random, long least, long most) {
  return least + static_cast<long>(random() % static_cast<unsigned long>(most - least + 1));
}

}  // namespace

TEST_CASE("a published formula comes back as it was written, from few terms and from many") {
  const auto [formula, first, fewest] = GENERATE(table<std::string, long, long>({
      {"a(n) = n*harmonic(n)", 1, 7},
      {"a(n) = n*harmonic(n - 1)/(n - 1)", 2, 8},
      {"a(n) = harmonic(2*n) - harmonic(n)", 1, 8},
      {"a(n) = 2*(n + 1)*harmonic(n) - 4*n", 0, 9},
      {"a(n) = n^2*harmonic(n, 2) - n*harmonic(n)", 1, 13},
      {"a(n) = n!*(harmonic(n)^2 - harmonic(n, 2))/2", 1, 24},
      {"a(n) = Sum_{k=1..n} harmonic(k)/k^2", 1, 22},
      {"a(n) = n!*Sum_{k=0..n} (-1)^k/k!", 0, 11},
      {"a(n) = Sum_{k=1..n} 2^k/k", 1, 11},
      {"a(n) = Sum_{k=1..n} (-1)^(k + 1)/k", 1, 11},
      {"a(n) = Sum_{k=0..n - 1} k!", 1, 11},
      {"a(n) = Sum_{k=1..n} 1/(k^2 + 1)", 1, 13},
      {"a(n) = 4^n - binomial(2*n, n)", 0, 11},
      {"a(n) = (n + 1)^(n - 1)", 1, 6},
      {"a(n) = (n/(n - 1))^n", 2, 6},
      {"a(n) = n!/n^n", 1, 8},
      {"a(n) = 1 - n!/n^n", 1, 8},
      {"a(n) = n*(1 - ((n - 1)/n)^n)", 1, 9},
      {"a(n) = n^n - (n - 1)^n", 1, 8},
      {"a(n) = (n^2 + 1)*2^n*n^n/n!", 1, 12},
      {"a(n) = binomial(2*n, n)*(n + 1)^n + 3", 1, 12},
      {"a(n) = Sum_{k=1..n} n!/((n - k)!*n^k) + 1", 1, 8},
      {"a(n) = fibonacci(2*n)/(lucas(2*n) - 2)", 1, 9},
      {"a(n) = 2*fibonacci(2*n - 1)/fibonacci(2*n)", 1, 9},
      {"a(n) = n*2^n/(2^n - 1)", 1, 9},
  }));
  for (const long count : {fewest, 40L})
    CHECK(closed_guess(formula, first, count).formula.text == formula);
}

TEST_CASE("a long shift, a sign or a common factor is written as a person would") {
  const auto [formula, first] = GENERATE(table<std::string, long>({
      {"a(n) = harmonic(n + 3)", 1},
      {"a(n) = harmonic(n + 5)/(n + 1)", 1},
      {"a(n) = (n + 1)*harmonic(n + 4) - n", 1},
      {"a(n) = (n + 4)*harmonic(n + 4)", 1},
      {"a(n) = n*harmonic(n - 4)", 4},
      {"a(n) = (3^n - 1)/(3^n + 1)", 1},
  }));
  CHECK(closed_guess(formula, first, 30).formula.text == formula);
  CHECK_THAT(closed_guess("a(n) = Sum_{k=1..n} k*harmonic(k)", 1, 24).formula.text, !has("= -"));
}

TEST_CASE("a solved recurrence is still given, with its kind") {
  const guess::Guess found = closed_guess("a(n) = n*harmonic(n)", 1, 20);
  CHECK(found.kind == guess::Kind::p_recursive);
  CHECK(found.recurrence.value().text == "a(1) = 1; a(n) = n*a(n - 1)/(n - 1) + 1");
  CHECK(found.formula.latex == "a(n) = n\\,H_{n}");
  CHECK(found.formula.pari == "a(n) = n*sum(i = 1, n, 1/i);");
}

TEST_CASE("a closed form has base cases and typos as a recurrence does") {
  const guess::Guess dwarfs = closed_guess("a(1) = 1; a(n) = n*harmonic(n - 1)/(n - 1)", 1, 14);
  CHECK(dwarfs.formula.text == "a(1) = 1; a(n) = n*harmonic(n - 1)/(n - 1)");
  CHECK(closed_guess("a(0) = 1; a(n) = n^(n - 2)", 0, 12).from == 1);

  guess::Terms terms = terms_of("a(n) = n^n", 1, 20);
  ++terms.values[7];
  const guess::Guess found = guess::require_formula(terms);
  CHECK(found.formula.text == "a(n) = n^n");
  REQUIRE(found.exceptions.size() == 1);
  CHECK(found.exceptions[0].n == 8);
}

TEST_CASE("random closed forms are recovered") {
  std::mt19937 random(5);
  const auto weight = [&] {
    return fmt::format("({} + {}n)/(n + {})", between(random, 1, 9), between(random, 0, 4),
                       between(random, 1, 3));
  };
  for (int trial = 0; trial < 5; ++trial) {
    const std::string z = fmt::format("({}/{})", between(random, 5, 9), between(random, 1, 4));
    const long c = between(random, 0, 3);
    const auto text_for = [&](const std::string& body) {
      return closed_guess("a(n) = " + body, 1, 44).formula.text;
    };
    CHECK_THAT(text_for(fmt::format("{}*harmonic(n + {}) + {}", weight(), c, c)), has("harmonic("));
    CHECK_THAT(text_for(fmt::format("Sum_{{k=1..n}} {}^k/(k + {})", z, c)), has("Sum_"));
    CHECK_THAT(text_for(fmt::format("{}*{}^n*(n + {})^n/n!", weight(), z, c)), !has("a(n -"));
    CHECK_THAT(
        text_for(fmt::format("({0}^n + {1})/({2}*{0}^n - 1)", z, c + 1, between(random, 1, 5))),
        !has("a(n -"));
  }
}

TEST_CASE("terms that nearly have a closed form get none, or the right one") {
  const std::string body =
      GENERATE("floor(n*harmonic(n))", "numerator(harmonic(n))", "round(n^n/n!)", "n^n % 1000003",
               "Sum_{k=1..n} k^k", "Sum_{k=1..n} k^n", "Sum_{k=1..n} 1/k^k", "harmonic(n^2)",
               "n^n + fibonacci(n)", "Sum_{k=1..n} 1/fibonacci(k)", "Sum_{k=1..n} 1/(2^k - 1)",
               "fibonacci(n)/(n^n + 1)", "Sum_{k=1..n, k prime} 1/k", "n^(n//2)",
               "floor(1000*harmonic(n))/1000");
  const guess::Terms truth = terms_of("a(n) = " + body, 1, 34);
  for (long count = 8; count <= 26; count += 3) {
    INFO(body);
    checked_guess(prefix(truth, count), truth);
  }
  CHECK_FALSE(guess::find_formula(prefix(truth, 30)).guess);
}

TEST_CASE("random fractions and long random terms have no closed form") {
  std::mt19937 random(6);
  for (int trial = 0; trial < 60; ++trial) {
    guess::Terms terms;
    Integer size = 1;
    for (long n = 1, count = between(random, 6, 16); n <= count; ++n) {
      size *= trial % 2 == 0 ? n : 2;
      const Integer top = size + between(random, 0, 9);
      terms.values.push_back(trial % 3 == 0 ? Rational(top)
                                            : ratio(top, size + between(random, 1, 9)));
    }
    const auto found = guess::find_formula(terms).guess;
    CHECK((found ? found->formula.text : "").empty());
  }
}

TEST_CASE("an algebraic generating function is written with its square root, or its equation") {
  const auto function_of = [](const std::string& formula, long first) {
    return closed_guess(formula, first, 24).generating_function.value().text;
  };
  CHECK(function_of("a(n) = catalan(n)", 0) == "(1 - sqrt(1 - 4*x))/(2*x)");
  CHECK(function_of("a(n) = catalan(n)", 1) == "(1 - 2*x - sqrt(1 - 4*x))/(2*x)");
  CHECK(function_of("a(n) = Sum_{k=0..n} binomial(n, k)*binomial(n + k, k)", 0) ==
        "1/sqrt(1 - 6*x + x^2)");
  CHECK(function_of("a(n) = Sum_{k=0..n//2} binomial(n, 2k)*catalan(k)", 0) ==
        "(1 - x - sqrt(1 - 2*x - 3*x^2))/(2*x^2)");
  const guess::Guess ternary = closed_guess("a(n) = binomial(3n, n)/(2n + 1)", 0, 14);
  CHECK(ternary.generating_equation.value().text == "x*A^3 - A + 1");
  CHECK_FALSE(ternary.generating_function);
  // These grow as algebraic ones do, and are not algebraic.
  for (const char* formula : {"a(n) = binomial(2n, n)^2", "a(n) = Sum_{k=0..n} binomial(n, k)^3"}) {
    const guess::Guess found = closed_guess(formula, 0, 24);
    CHECK_FALSE((found.generating_function || found.generating_equation));
  }
}

TEST_CASE("an equation needs fewer terms than its recurrence") {
  const std::string structures = "a(n) = if(n < 3, 1, a(n-1) + Sum_{k=1..n-2} a(k)*a(n-2-k))";
  const guess::Guess found = closed_guess(structures, 0, 13);
  CHECK(found.order == 4);
  CHECK(found.generating_function.value().text ==
        "(1 - x + x^2 - sqrt(1 - 2*x - x^2 - 2*x^3 + x^4))/(2*x^2)");
}

TEST_CASE("a hypergeometric solution solves its recurrence, and Motzkin's has none") {
  const auto recurrence_of = [](const std::string& formula) {
    return std::get<Recurrence>(
        guess::require_formula(terms_of(formula, 1, 50)).structure->formula.rule);
  };
  for (const char* formula :
       {"a(n) = n!*harmonic(n) + 2^n", "a(n) = (n^2 + 1)*3^n + binomial(2n, n)"}) {
    const std::vector<Polynomial> p = recurrence_of(formula).p;
    const guess::TermRatio term = guess::hypergeometric_solution(p).value();
    Rational sum = 0;
    Rational value = 1;
    for (long i = 0, n = 100; i < std::ssize(p);
         value *= term.bottom.at(n - i) / term.top.at(n - i), ++i) {
      sum += p[i].at(n) * value;
    }
    CHECK(sum == 0);
  }
  CHECK_FALSE(guess::first_order_factors(
      recurrence_of("a(n) = Sum_{k=0..n//2} binomial(n, 2k)*catalan(k)")));
}

TEST_CASE("elimination gives the weights of a dependent column") {
  std::mt19937 random(7);
  nmod_t mod;
  nmod_init(&mod, 5);
  for (int trial = 0; trial < 50; ++trial) {
    guess::Elimination elimination(mod);
    std::vector<guess::Words> kept;
    for (int k = 0; k < 8; ++k) {
      guess::Words column(4);
      for (guess::Word& entry : column) entry = random() % 3;
      const auto weights = elimination.add(column);
      if (!weights) kept.push_back(column);
      for (std::size_t row = 0; weights && row < column.size(); ++row) {
        guess::Word sum = 0;
        for (std::size_t j = 0; j < kept.size(); ++j) sum += weights.value()[j] * kept[j][row];
        CHECK(sum % mod.n == column[row]);
      }
    }
    CHECK(kept.size() <= 4);
  }
}

TEST_CASE("the language evaluates a closed form far beyond its terms") {
  lang::Session session({&catalog::registry()});
  CHECK(lang::to_text(session.evaluate(
            "guess.term([k*harmonic(k) for k in 1..8], 3000) == 3000*harmonic(3000) and "
            "guess.term([(k + 1)^(k - 1) for k in 1..8], 500) == 501^499")) == "true");
  CHECK_THROWS_AS(session.evaluate("guess.term([k*harmonic(k) for k in 1..8], 10^12)"), LimitError);
}

}  // namespace exacta::test
