#include <future>
#include <random>

#include "exacta/base/context.hpp"
#include "exacta/guess/families/interpolation.hpp"
#include "exacta/guess/formula/evaluator.hpp"
#include "exacta/guess/formula/structure.hpp"
#include "exacta/guess/judge/information.hpp"
#include "exacta/guess/write/describe.hpp"
#include "sequences.hpp"
#include "support/catch.hpp"

namespace exacta::test {

TEST_CASE("each long step of a guess stops when it is cancelled, and a resumed context works") {
  const guess::Terms terms = terms_of("a(n) = fibonacci(n)", 1, 20);
  const guess::Residues residues = guess::residues_of(terms);
  const guess::Guess before = guess::require_formula(terms);
  const guess::Formula& formula = before.structure->formula;
  guess::symbolic::Evaluator evaluator(before.structure->simplest);

  Context context;
  const ContextScope scope(&context);
  context.cancel();
  CHECK_THROWS_AS(guess::find_formula(terms), Cancelled);
  CHECK_THROWS_AS(guess::residues_of(terms), Cancelled);
  CHECK_THROWS_AS(guess::information_in(terms, residues), Cancelled);
  CHECK_THROWS_AS(guess::solve({residues.mod, {1, 2}, {{3, 4}, {5, 6}}}, 1), Cancelled);
  CHECK_THROWS_AS(guess::described(formula), Cancelled);
  CHECK_THROWS_AS(evaluator.at(90), Cancelled);
  context.resume();
  CHECK(guess::require_formula(terms).formula.text == before.formula.text);
  CHECK(evaluator.at(90) == Integer::fibonacci(90));

  long reached = 0;
  const auto cancel_at_50 = [&](long n, const Rational&) {
    reached = n;
    if (n == 50) context.cancel();
    return true;
  };
  CHECK_THROWS_AS(guess::values_of(formula, 1000, cancel_at_50), Cancelled);
  CHECK(reached == 50);
}

TEST_CASE("a running guess is cancelled from another thread, and other contexts go on") {
  std::mt19937 random(1);
  guess::Terms noise;
  for (int i = 0; i < 4000; ++i) noise.values.emplace_back(random());
  Context context;
  // Left alone, this search takes many seconds.
  auto search = std::async(std::launch::async, [&] {
    const ContextScope scope(&context);
    return guess::find_formula(noise, {.order = 45, .degree = 80});
  });
  while (!context.progress()) {
    REQUIRE(search.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout);
  }
  context.cancel();
  CHECK(guess::require_formula({{1, 4, 9, 16, 25}}).formula.text == "a(n) = n^2");
  CHECK_THROWS_AS(search.get(), Cancelled);
  CHECK_FALSE(context.progress());
}

}  // namespace exacta::test
