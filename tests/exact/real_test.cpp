#include "exacta/exact/real.hpp"

#include <random>

#include "exacta/base/errors.hpp"
#include "support/catch.hpp"

using namespace exacta;

TEST_CASE("decimals are correctly rounded") {
  CHECK(decimal(ratio(2, 3), 4) == "0.6667");
  CHECK(decimal(ratio(-1, 8), 2) == "-0.13");
  CHECK(decimal(ratio(1999, 2000), 2) == "1.00");
  CHECK(decimal(ratio(5, 2), 0) == "3");
  CHECK(decimal(ratio(1, 3000), 2) == "3.3e-4");
  CHECK(decimal(ratio(-9999, 100'000'000), 2) == "-1.0e-4");
  CHECK(decimal(ratio(9960, 100'000'000), 3) == "9.96e-5");
  // The six nines of pi end at place 767, and an 8 follows.
  CHECK(decimal(pi(), 767).ends_with("1135000000"));
}

TEST_CASE("the digits of a square root are those of the integer root") {
  std::mt19937 random(2);
  for (int i = 0; i < 200; ++i) {
    const Integer n = random() % 100'000 + 2;
    const long places = static_cast<long>(random() % 60);
    const Integer scale = power(10, places + 1).get_num();
    const Rational truncated = ratio(sqrt(Integer(n * scale * scale)), scale);
    CHECK(decimal(sqrt(Real(Rational(n))), places) == decimal(truncated, places));
  }
}

TEST_CASE("a real on a rounding boundary is undecided, unless it is algebraic") {
  const Real root = sqrt(Real(ratio(1, 8)));
  CHECK(decimal(root * root, 2) == "0.13");
  const Real eighth = root * root * sin(root) / sin(root);
  CHECK_THROWS_AS(decimal(eighth, 2), UndecidedError);
  CHECK(decimal(eighth, 3) == "0.125");
}

TEST_CASE("huge integers are written as GMP writes them") {
  for (const Integer& x :
       {Integer(power(10, 400'000).get_num() + 7), power(-7, 333'333).get_num()}) {
    CHECK((to_string(x) == x.get_str()));
    const Rational fraction = ratio(x, power(3, 500'000).get_num());
    CHECK((to_string(fraction) == fraction.get_str()));
  }
}
