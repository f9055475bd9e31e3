#include "exacta/exact/numbers.hpp"

#include "exacta/base/errors.hpp"
#include "exacta/exact/flint.hpp"
#include "support/catch.hpp"

using namespace exacta;

TEST_CASE("numbers are read exactly and in base 10") {
  CHECK(parse_rational("010") == Rational(10));
  CHECK(parse_rational("-2/4") == ratio(-1, 2));
  CHECK(parse_rational(".25") == ratio(1, 4));
  CHECK(parse_rational("1.5e-3") == ratio(3, 2000));
  for (const char* text : {"", "1 2", ".", "1/2/3", "e5", "1e", "--1", "0x10", "1.2.3"}) {
    CHECK_FALSE(parse_rational(text));
  }
  CHECK_THROWS_AS(parse_rational("1/0"), InputError);
  CHECK_THROWS_AS(parse_rational("1e99999999999"), LimitError);
}

TEST_CASE("powers are checked before GMP sees them") {
  CHECK(power(ratio(-2, 3), -3) == ratio(-27, 8));
  CHECK(power(-1, Integer("100000000000000000000001")) == -1);
  CHECK_THROWS_AS(power(0, -1), InputError);
  CHECK_THROWS_AS(power(9, 387420489), LimitError);
}

TEST_CASE("rounding goes down, or away from zero at halves") {
  CHECK(floor_of(ratio(-5, 2)) == -3);
  CHECK(round_of(ratio(-5, 2)) == -3);
  CHECK(round_of(ratio(7, 3)) == 2);
}

TEST_CASE("numbers survive the trip through FLINT") {
  const Rational x = power(ratio(-7, 3), 101);
  CHECK(from_fmpq(to_fmpq(x)) == x);
  CHECK(from_fmpz(to_fmpz(x.get_num())) == x.get_num());
}
