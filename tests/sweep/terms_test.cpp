#include "exacta/sweep/terms.hpp"

#include "exacta/base/context.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"

namespace exacta::sweep {
namespace {

Terms terms_on(int cores, const std::string& expression, const std::vector<lang::Source>& ranges) {
  lang::Setup setup = test::catalog_setup();
  setup.context = std::make_shared<Context>();
  setup.context->set_jobs(cores);
  return terms_over(setup, {expression}, ranges, 100'000);
}

}  // namespace

TEST_CASE("a recursion gives its terms on any number of cores") {
  const Terms terms =
      terms_on(GENERATE(1, 4), "a(0) = 0; a(n) = a(n-1) + n; a(3n)", {{"n=2..50000"}});
  std::vector<Rational> expected;
  for (long n = 2; n <= 50'000; ++n) expected.emplace_back(3 * n * (3 * n + 1) / 2);
  CHECK((terms.values == expected));
  CHECK(terms.first_index == Integer(2));
}

TEST_CASE("only one run of integers gives the terms their indices") {
  CHECK(terms_on(2, "n", {{"n=[-1, 0, 1]"}}).first_index == Integer(-1));
  CHECK(!terms_on(2, "n", {{"n=[1, 3, 3]"}}).first_index);
  CHECK(!terms_on(2, "n", {{"n=[1/2, 2]"}}).first_index);
  CHECK(!terms_on(2, "n", {{"n=1..3"}, {"k=1"}}).first_index);
}

TEST_CASE("a range may hold functions, which only their own Session can call") {
  const Terms terms = terms_on(4, "f(n)", {{"n=1..20000"}, {"f=[x -> x + n, x -> -x]"}});
  std::vector<Rational> expected;
  for (long n = 1; n <= 20'000; ++n) expected.insert(expected.end(), {2 * n, -n});
  CHECK((terms.values == expected));
}

TEST_CASE("terms that cannot be given say why") {
  CHECK_THROWS_WITH(terms_on(4, "if(n % 30000 == 0, oo, n)", {{"n=1..90000"}}),
                    test::has("at n = 30000: the value is"));
  CHECK_THROWS_WITH(terms_on(4, "n", {{"n=1..0"}}), "the range is empty");
  CHECK_THROWS_AS(terms_on(4, "n", {{"n=0..100000"}}), LimitError);
}

}  // namespace exacta::sweep
