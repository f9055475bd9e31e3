#include "exacta/exact/continued_fraction.hpp"

#include <random>

#include "exacta/base/errors.hpp"
#include "support/catch.hpp"

using namespace exacta;

TEST_CASE("a rational expands to its simple continued fraction") {
  CHECK(continued_fraction(ratio(415, 93)) == std::vector<Integer>{4, 2, 6, 7});
  CHECK(continued_fraction(ratio(-7, 3)) == std::vector<Integer>{-3, 1, 2});
  CHECK(continued_fraction(0) == std::vector<Integer>{0});
  for (const int size : {63, 64, 65, 320, 321, 9000}) {
    const std::vector<Integer> terms =
        continued_fraction(from_continued_fraction(std::vector<Rational>(size, 3)));
    CHECK(terms == std::vector<Integer>(size, 3));
  }
}

TEST_CASE("a continued fraction that divides by zero is refused") {
  CHECK_THROWS_AS(from_continued_fraction({}), InputError);
  CHECK_THROWS_AS(from_continued_fraction({1, 0}), InputError);
  CHECK_THROWS_WITH(from_continued_fraction({1, 2, 1, -1}), test::has("place 3"));
  CHECK(from_continued_fraction({1, 0, 2}) == 3);
  CHECK(from_continued_fraction({0, -2147483647}) == ratio(-1, 2147483647));
}

TEST_CASE("binary splitting agrees with evaluation from the last term") {
  std::mt19937 random(1);
  for (const std::size_t size : {1U, 2U, 48U, 49U, 200U, 1500U}) {
    std::vector<Rational> terms;
    for (std::size_t k = 0; k < size; ++k) {
      terms.push_back(ratio(static_cast<long>(random() % 2000) * 2 - 1001, random() % 3 + 1));
    }
    Rational value = terms.back();
    for (std::size_t k = size - 1; k-- > 0;) value = terms[k] + 1 / value;
    const TermAt term = [&](std::size_t k, Integer& a, Integer& b) {
      a = terms[k].get_num();
      b = terms[k].get_den();
    };
    CAPTURE(size);
    CHECK(from_continued_fraction(terms) == value);
    const Convergents both = convergents(term, 0, size);
    CHECK(ratio(both.last.p, both.last.q) == value);
    CHECK(continuant(term, 0, size) == both.last.p);
    CHECK(continuant(term, 0, size - 1) * terms.back().get_den() == both.before.p);
  }
}
