// The first release's way to search and to write formulas, through its own headers and names.
#include "exacta/guess/anchor.hpp"
#include "exacta/guess/closed_forms.hpp"
#include "exacta/guess/families.hpp"
#include "support/catch.hpp"

namespace exacta::guess {

TEST_CASE("a released Contest finds a recurrence, and the released notation writes it") {
  const Terms terms{{1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796}};
  Contest contest(terms);
  offer_recurrences(contest, opening(terms, 10), {2, 2});
  const Formula formula = simplified(contest.winner().value().candidate.formula);
  CHECK(in_factorials(formula).value().whole().text == "binomial(2*n, n)/(n + 1)");

  const Expression step = Product{12}
                              .times(recalled('a', 1, 0))
                              .times_exponential(ratio(-2, 5))
                              .times_ratio(Polynomial::line(1, 0), Polynomial::line(2, 6))
                              .expression();
  const Written all = written({{'a', 0, {{0, 1}}, sum({step, number(0), square_root(2)}), true}});
  CHECK(all.text == "a(0) = 1; a(n) = 6*(-1)^n*a(n - 1)*2^n*n/(5^n*(n + 3)) + sqrt(2)");
  CHECK(all.pari ==
        "a(N) = my(v = vector(N + 1)); for(n = 0, N, v[n + 1] = "
        "if(n == 0, 1, 6*(-1)^n*v[n]*2^n*n/(5^n*(n + 3)) + sqrt(2))); v[#v];");
}

}  // namespace exacta::guess
