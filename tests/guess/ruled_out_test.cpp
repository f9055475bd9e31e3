// What is ruled out must be so in rationals, whichever prime the search works with.
#include "exacta/exact/integer_matrix.hpp"

// clang-format off
#include <flint/ulong_extras.h>
// clang-format on

#include <random>

#include "exacta/guess/families/families.hpp"
#include "exacta/guess/families/recurrences.hpp"
#include "sequences.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

/// The exact rank of the equations p_0(n) a(n) + ... + p_order(n) a(n - order) = 0 for whole terms,
/// in the coefficients of p_least and after.
long exact_rank(const guess::Terms& terms, long order, long degree, long least = 0) {
  IntegerMatrix matrix(terms.size() - order, (order + 1 - least) * (degree + 1));
  for (long n = terms.first + order; n <= terms.last(); ++n) {
    long column = 0;
    for (long i = least; i <= order; ++i) {
      for (long e = 0; e <= degree; ++e) {
        fmpz_set(fmpz_mat_entry(matrix, n - terms.first - order, column++),
                 to_fmpz(terms.at(n - i).get_num() * power(n, e).get_num()));
      }
    }
  }
  return fmpz_mat_rank(matrix);
}

/// The least order of a recurrence with constant coefficients, by exact elimination.
long exact_constant_order(const guess::Terms& terms) {
  long order = 0;
  while (order < terms.size() && exact_rank(terms, order, 0) > exact_rank(terms, order, 0, 1))
    ++order;
  return order;
}

long exact_polynomial_degree(const guess::Terms& terms) {
  return std::max(0L, Polynomial::through(terms.values, terms.first, 1).degree());
}

long constant_claim(const guess::Terms& terms, const guess::Residues& residues) {
  return guess::constant_order_ruled_out(terms, residues, {terms.first, terms.last()});
}

/// Formulas in p, each of which looks like another one modulo p.
const std::vector<std::string> formulas_in_p{"p^(24 - n) + 2^n",
                                             "p^(24 - n) + p^n + 3^n + 1",
                                             "p^n + 2^n",
                                             "(p + 2)^n + 2^n",
                                             "(p + 1)^n",
                                             "p*n^3 + n + 1",
                                             "p*fibonacci(n)",
                                             "p*n! + 1",
                                             "if(n % 3 == 0, p + 1, 1)",
                                             "Product_{k=1..n} (p*k + 1)"};

}  // namespace

TEST_CASE("terms that are built from a prime have their formula found") {
  // The one prime of the first release, a usual choice, and one that other terms were given.
  const guess::Word prime =
      GENERATE(guess::Word{3'141'592'653'589'793'239}, (guess::Word{1} << 61U) - 1,
               guess::residues_of({{1, 2, 3}}).mod.n);
  std::vector<std::string> formulas = formulas_in_p;
  formulas.insert(formulas.end(), {"1/p^n + 1", "n/(p*n + 1)", "p*josephus.winner(n) + 1"});
  for (const std::string& formula : formulas) {
    const std::string definition = "p = " + std::to_string(prime) + "; a(n) = " + formula;
    INFO(definition);
    const guess::Terms truth = terms_of(definition, 1, 40);
    CHECK(checked_guess(prefix(truth, 24), truth));
  }
}

TEST_CASE("an unlucky prime rules out nothing that fits") {
  const guess::Word prime = guess::residues_of({{1, 2, 3}}).mod.n;
  int unlucky = 0;
  for (const std::string& formula : formulas_in_p) {
    INFO(formula);
    const guess::Terms terms =
        terms_of("p = " + std::to_string(prime) + "; a(n) = " + formula, 1, 24);
    const guess::Residues residues = guess::residues_after(terms, prime - 1);
    guess::Selection lucky(terms);
    const long order = exact_constant_order(terms);
    CHECK(constant_claim(terms, residues) < order);
    CHECK(constant_claim(terms, lucky.residues()) == std::min(order - 1, 12L));
    CHECK(guess::polynomial_degree_ruled_out(residues) < exact_polynomial_degree(terms));
    unlucky += residues.mod.n == prime ? 1 : 0;
  }
  // A prime that divides a term is passed over.
  CHECK(unlucky == std::ssize(formulas_in_p) - 1);
}

TEST_CASE("what small primes rule out is ruled out by exact elimination") {
  std::mt19937 random(4);
  int weaker = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    INFO("trial " << trial);
    // Sums of powers whose ratios are often 0, infinite or equal modulo 17, some with a fault.
    const long count = 1 + static_cast<long>(random() % 14);
    guess::Terms terms{std::vector<Rational>(count)};
    for (auto summands = random() % 4; summands > 0; --summands) {
      const long top = std::array{1, 2, 17, 18, 19}[random() % 5];
      const long bottom = std::array{1, 1, 17, 18}[random() % 4];
      for (long i = 0; i < count; ++i)
        terms.values[i] += power(top, i) * power(bottom, count - 1 - i);
    }
    if (trial % 2 == 0) terms.values[random() % count] += trial % 4 == 0 ? 17 : 1;

    const guess::Residues residues = guess::residues_after(terms, 16);
    const long sharp = std::min(exact_constant_order(terms) - 1, count / 2);
    REQUIRE(constant_claim(terms, residues) <= sharp);
    REQUIRE(constant_claim(terms, guess::residues_of(terms)) == sharp);
    weaker += constant_claim(terms, residues) < sharp ? 1 : 0;
    REQUIRE(guess::polynomial_degree_ruled_out(residues) < exact_polynomial_degree(terms));
    for (long order = 1; 2 * order < count; ++order) {
      const long degree =
          guess::fit_recurrence(residues, guess::first_terms(terms, count), {order, false}, 9)
              .solution.degree -
          1;
      REQUIRE(exact_rank(terms, order, degree) == (order + 1) * (degree + 1));
    }
  }
  CHECK(weaker > 100);
}

}  // namespace exacta::test
