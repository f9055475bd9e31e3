#include "exacta/guess/formula/structure.hpp"

#include "exacta/base/stack.hpp"
#include "exacta/guess/formula/evaluator.hpp"
#include "sequences.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

guess::Structure structure_for(const std::string& formula, long count) {
  return *guess::require_formula(terms_of(formula, 1, count)).structure;
}

guess::symbolic::Evaluator evaluator_for(const std::string& formula, long count) {
  return guess::symbolic::Evaluator(structure_for(formula, count).simplest);
}

}  // namespace

TEST_CASE("a guess holds its recurrence, and a tree for each of its forms") {
  const std::string formula = "a(n) = Product_{k=1..n} (3k - 2)";
  const guess::Structure structure = structure_for(formula, 12);
  const auto& recurrence = std::get<Recurrence>(structure.formula.rule);
  CHECK(recurrence.p == std::vector{Polynomial::monomial(1), Polynomial::line(-3, 2)});
  CHECK_FALSE(structure.generating_function);
  for (const auto& form : {structure.recursive, structure.closed}) {
    CHECK(guess::symbolic::Evaluator(form.value()).at(40) == terms_of(formula, 40, 1).at(40));
  }
}

TEST_CASE("a tree is evaluated far beyond its terms") {
  const Integer huge = power(10, 50).get_num();
  CHECK(evaluator_for("a(n) = n^2 + n % 3", 30).at(huge) == huge * huge + 1);
  // The survivor among 2^m + k is 2k + 1.
  CHECK(evaluator_for("a(n) = josephus.winner(n)", 40).at((Integer(1) << 3000U) + huge) ==
        2 * huge + 1);
  guess::symbolic::Evaluator fibonacci = evaluator_for("a(n) = fibonacci(n)", 12);
  for (const long n : {20'000, 5, 19'999, 20'003}) CHECK(fibonacci.at(n) == Integer::fibonacci(n));
}

TEST_CASE("a tree without a rational value at n says why") {
  guess::symbolic::Evaluator singular =
      evaluator_for("a(1) = 1; a(n) = (2n + 1)*a(n-1)/(n - 25)", 20);
  CHECK_THROWS_WITH(singular.at(30), has("no value at n = 25"));
  CHECK_THROWS_WITH(singular.at(0), has("no value before n = 1"));
  CHECK_THROWS_AS(evaluator_for("a(n) = fibonacci(n)", 12).at(1'000'000), DepthError);
  for (const char* formula : {"a(n) = 3^n", "a(n) = n!", "a(n) = binomial(2n, n)"}) {
    CHECK_THROWS_AS(evaluator_for(formula, 12).at(1'000'000'000'000L), LimitError);
    CHECK_THROWS_AS(evaluator_for(formula, 12).at(power(10, 400).get_num()), LimitError);
  }
  guess::symbolic::Evaluator binet(structure_for("a(n) = fibonacci(n)", 12).closed.value());
  CHECK_THROWS_WITH(binet.at(3), has("cannot be evaluated in rationals"));
}

}  // namespace exacta::test
