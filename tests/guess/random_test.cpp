#include "exacta/guess/families/interpolation.hpp"

// clang-format off
#include <flint/nmod_mat.h>
// clang-format on

#include <random>

#include "sequences.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

long drawn(std::mt19937& random, long least, long most) {
  return least + static_cast<long>(random() % static_cast<unsigned long>(most - least + 1));
}

std::string random_polynomial(std::mt19937& random, long degree, long least) {
  std::string text = "(" + std::to_string(drawn(random, 1, 9));
  for (long k = 1; k <= degree; ++k) {
    text += " + (" + std::to_string(drawn(random, least, 9)) + ")*n^" + std::to_string(k);
  }
  return text + ")";
}

/// The dimension of the solutions of this degree to the first equations, by elimination.
long nullity(const guess::Equations& equations, long degree, long rows) {
  const long width = std::ssize(equations.columns) * (degree + 1);
  Owned<nmod_mat_struct, nmod_mat_init, nmod_mat_clear> matrix(rows, width, equations.mod.n);
  for (long j = 0; j < rows; ++j) {
    for (long k = 0; k < width; ++k) {
      const guess::Word power = nmod_pow_ui(equations.points[j], k % (degree + 1), equations.mod);
      nmod_mat_set_entry(matrix, j, k,
                         nmod_mul(equations.columns[k / (degree + 1)][j], power, equations.mod));
    }
  }
  return width - nmod_mat_rank(matrix);
}

}  // namespace

TEST_CASE("random recurrences are recovered") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const long order = drawn(random, 1, 4);
    const long degree = drawn(random, 0, 3);
    std::string formula;
    std::string sum = "0";
    for (long i = 1; i <= order; ++i) {
      formula += "a(" + std::to_string(i) + ") = " + std::to_string(drawn(random, 1, 50)) + "; ";
      sum += " + " + random_polynomial(random, degree, -9) + "*a(n - " + std::to_string(i) + ")";
    }
    formula += "a(n) = (" + sum + ")/" + random_polynomial(random, trial % 2 * degree, 0);
    INFO(formula);
    const long count = (order + 1) * (degree + 2) + 10;
    const guess::Terms truth = terms_of(formula, 1, count + 15);
    const auto found = checked_guess(prefix(truth, count), truth);
    REQUIRE(found);
    CHECK(found.value().order.value_or(0) <= order);
  }
}

TEST_CASE("a long recurrence with constant coefficients is recovered") {
  const guess::Terms truth =
      terms_of("a(n) = if(n <= 70, n^n % 101, 2a(n-1) - 3a(n-31) + a(n-70))", 1, 200);
  CHECK(checked_guess(prefix(truth, 150), truth).value().order == 70);
}

TEST_CASE("random terms have no formula") {
  std::mt19937 random(2);
  for (int trial = 0; trial < 150; ++trial) {
    guess::Terms terms;
    const long most = trial % 3 == 0 ? 1 : trial % 3 == 1 ? 9 : 1000;
    for (long count = drawn(random, most == 1 ? 20 : 8, 28); count > 0; --count) {
      terms.values.emplace_back(drawn(random, 0, most));
    }
    const auto found = guess::find_formula(terms).guess;
    CHECK((found ? found->formula.text : "").empty());
  }
}

TEST_CASE("interpolation agrees with elimination") {
  std::mt19937 random(3);
  for (int trial = 0; trial < 200; ++trial) {
    // A small prime makes dependent equations common.
    guess::Equations equations{{}, {}, std::vector<guess::Words>(drawn(random, 1, 4))};
    nmod_init(&equations.mod, 17);
    const long rows = drawn(random, 1, 16);
    for (long j = 0; j < rows; ++j) {
      equations.points.push_back(j);
      for (guess::Words& column : equations.columns) column.push_back(drawn(random, 0, 2));
    }
    INFO("trial " << trial);
    const guess::Solution solution = guess::count_solutions(equations, rows);
    CHECK(nullity(equations, solution.degree, rows) == solution.count);
    if (solution.degree > 0) CHECK(nullity(equations, solution.degree - 1, rows) == 0);
    CHECK(nullity(equations, solution.degree, solution.settled) == solution.count);
    if (solution.settled > 0) {
      CHECK(nullity(equations, solution.degree, solution.settled - 1) > solution.count);
    }
  }
}

}  // namespace exacta::test
