#include "exacta/guess/write/report.hpp"
#include "sequences.hpp"
#include "support/catch.hpp"

namespace exacta::test {

TEST_CASE("a typo is found where it is, in every kind of formula") {
  const auto [formula, count] = GENERATE(table<std::string, long>({
      {"a(n) = n^3 + 1", 22},
      {"a(n) = if(n % 2 == 0, 5n, n^2)", 24},
      {"a(n) = (n + 3)/(2n^2 + 1)", 18},
      {"a(n) = fibonacci(n + 3)", 18},
      {"a(n) = binomial(2n, n)/(n + 1)", 16},
      {"a(n) = war.denominator(n)", 20},
      {"a(n) = war.card(n, n)", 16},
      {"a(n) = (2^n + 1)/(2^(n+1) + 1)", 16},
      {"a(n) = josephus.winner(n)", 40},
  }));
  const guess::Terms truth = terms_of(formula, 1, count + 10);
  // A wrong last term of a slow sequence is as likely the end of its pattern.
  const long last = truth.at(count) < 1000 && is_integer(truth.at(count)) ? count - 3 : count;
  for (long n = 2; n <= last; n += n < 8 || n > last - 3 ? 1 : 3) {
    INFO(formula << " with a typo at " << n);
    guess::Terms given = prefix(truth, count);
    given.values[n - 1] += 40'000;
    const auto found = checked_guess(given, truth);
    CHECK(found);
    if (!found) continue;
    REQUIRE(found->exceptions.size() == 1);
    CHECK(found->exceptions[0].n == n);
    CHECK(found->exceptions[0].given == given.at(n));
    CHECK(found->exceptions[0].expected == truth.at(n));
  }
}

TEST_CASE("an early typo is not passed off as an initial value") {
  const auto [formula, n] = GENERATE(table<std::string, long>({
      {"a(1) = 1; a(2) = 0; a(3) = 0; a(4) = 2; a(n) = (n+1)a(n-1) - (n-2)a(n-2) - (n-5)a(n-3) + "
       "(n-3)a(n-4)",
       6},
      {"a(n) = josephus.winner(n)", 1},
  }));
  const guess::Terms truth = terms_of(formula, 1, 50);
  guess::Terms given = prefix(truth, 40);
  given.values[n - 1] += 7;
  const guess::Guess found = checked_guess(given, truth).value();
  REQUIRE(found.exceptions.size() == 1);
  CHECK(found.exceptions[0].n == n);
}

TEST_CASE("several typos are exceptions, never roots of a common factor") {
  const guess::Terms truth = terms_of("a(n) = n! + 1", 1, 70);
  guess::Terms given = prefix(truth, 60);
  for (const long n : {11, 29, 44}) given.values[n - 1] *= 2;
  const guess::Guess found = checked_guess(given, truth).value();
  CHECK(found.exceptions.size() == 3);
  CHECK(found.degree == 1);
  CHECK(found.singular.empty());
}

TEST_CASE("a first term may break the pattern, and zeros may lead") {
  const guess::Terms broken = terms_of("a(1) = 7; a(n) = 2^n", 1, 20);
  const guess::Guess found = checked_guess(prefix(broken, 8), broken).value();
  CHECK(found.formula.text == "a(1) = 7; a(n) = 2^n");
  CHECK(found.from == 2);
  CHECK(found.exceptions.at(0).expected == 2);

  const guess::Terms late = terms_of("a(n) = if(n < 6, 0, 3^n)", 1, 20);
  CHECK(checked_guess(prefix(late, 11), late).value().exceptions.empty());

  const guess::Terms hidden =
      terms_of("a(1) = 1; a(n) = Sum_{j=0..3} (-1)^j*binomial(n+1, j)*(4-j)^n", 1, 40);
  CHECK(checked_guess(prefix(hidden, 24), hidden).value().exceptions.size() == 1);
}

TEST_CASE("two interleaved progressions never give a wrong formula") {
  const std::string odd = GENERATE("(n + 1)/2", "3n - 10", "2^(n//2)");
  const std::string even = GENERATE("5n", "100 - n", "7", "0", "3^(n/2)");
  const guess::Terms truth = terms_of("a(n) = if(n % 2 == 1, " + odd + ", " + even + ")", 1, 30);
  INFO(odd << " and " << even);
  for (long count = 1; count < 18; ++count) checked_guess(prefix(truth, count), truth);
  CHECK(checked_guess(prefix(truth, 18), truth));
}

TEST_CASE("runs of zeros and repeats are weak evidence") {
  const std::string formula =
      GENERATE("a(n) = if(n == 30, 1, 0)", "a(n) = if(n < 10, 1, 2)", "a(n) = if(n < 20, 0, 1)",
               "a(n) = if(n < 9, n^n % 11, 0)", "a(n) = if(contains([1, 4, 9, 16, 25], n), 1, 0)");
  INFO(formula);
  CHECK_FALSE(guess::find_formula(terms_of(formula, 1, 30)).guess);
  const guess::Guess constant = guess::find_formula(terms_of("a(n) = 3", 1, 12)).guess.value();
  CHECK_THAT(constant.evidence.cautions.at(0), has("weak evidence"));
}

TEST_CASE("zeros between the terms take nothing from their evidence") {
  const long gap = GENERATE(2, 3, 4, 6);
  const std::string stray = GENERATE("0", "7");
  const std::string factor = GENERATE("(3n - 1)/(n*(3n + 1))", "(n + 1)");
  const std::string definition = "g = " + std::to_string(gap) + "; a(0) = " + stray +
                                 "; a(1) = 1; a(n) = if(n < g, 0, (n - g)*" + factor + "*a(n - g))";
  INFO(definition);
  const guess::Terms truth = terms_of(definition, 0, 70);
  CHECK(checked_guess(prefix(truth, 8 * gap + 2), truth));
}

TEST_CASE("a pattern that ends is not a formula with a typo") {
  CHECK_FALSE(guess::find_formula({{1, 2, 4, 8, 16, 31}}).guess);
  CHECK_FALSE(guess::find_formula({{1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 91}}).guess);
  CHECK_FALSE(guess::find_formula(terms_of("a(n) = 3^n + if(n > 28, 1, 0)", 1, 30)).guess);
}

TEST_CASE("conjectured terms stop at a singular index") {
  const guess::Terms terms = terms_of("a(1) = 1; a(n) = (2n + 1)*a(n-1)/(n - 25)", 1, 20);
  const guess::Guess found = guess::find_formula(terms, {.extend = 10}).guess.value();
  CHECK(found.singular == std::vector<Integer>{25});
  CHECK(found.next.size() == 4);
  CHECK_THAT(guess::evidence_sentences(found, terms).back(), has("n = 25 is a singular index"));
}

TEST_CASE("a term at a pole is an exception with no expected value") {
  const guess::Terms truth = terms_of("a(9) = 0; a(n) = 1/(n - 9)", 1, 40);
  const guess::Guess found = checked_guess(prefix(truth, 30), truth).value();
  REQUIRE(found.exceptions.size() == 1);
  CHECK(found.exceptions[0].n == 9);
  CHECK_FALSE(found.exceptions[0].expected);
}

TEST_CASE("nothing found says what was ruled out, and so many more terms do find it") {
  const guess::Terms apery =
      terms_of("a(n) = Sum_{k=0..n} (binomial(n, k)*binomial(n + k, k))^2", 0, 30);
  const guess::Outcome outcome = guess::find_formula(prefix(apery, 12));
  REQUIRE_FALSE(outcome.guess);
  CHECK(outcome.ruled_out.polynomial_degree == 10);
  CHECK(outcome.ruled_out.constant_order == 5);
  CHECK(outcome.ruled_out.terms_needed == 15);
  const guess::Exclusion second = outcome.ruled_out.recurrences.at(2);
  CHECK(second.order == 2);
  CHECK(second.degree == 2);
  CHECK(checked_guess(prefix(apery, second.terms_needed), apery));
}

}  // namespace exacta::test
