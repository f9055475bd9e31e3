#include <random>

#include "audit/toy.hpp"
#include "exacta/exact/real.hpp"
#include "support/catch.hpp"

namespace exacta::audit {
namespace {

ClaimResult ruled(const std::string& printed, const std::string& formula) {
  return check_figure(printed, lang::Session(test::toy_setup()).evaluate(formula));
}

using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("figures that are the value") {
  for (const auto& [printed, formula] : Pairs{{"3/9", "1/3"},
                                              {"35,531/524,288", "35531/2^19"},
                                              {"35531/2^19", "35531/2^19"},
                                              {"524,288", "2^19"},
                                              {"[1/9, 3/9, 5/9]", "[1/9, 1/3, 5/9]"},
                                              {"1/9, 3/9, 5/9", "[1/9, 1/3, 5/9]"},
                                              {"[[1, 2], [3]]", "[[1, 2], [3]]"},
                                              {"1", "[1]"},
                                              {"6.78%", "35531/2^19"},
                                              {"0.0678", "35531/2^19"},
                                              {".0677+", "35531/2^19"},
                                              {"0.666...", "2/3"},
                                              {"-0.666…", "-2/3"},
                                              {"−0.667", "-2/3"},
                                              {"0.12", "1/8"},
                                              {"0.13", "1/8"},
                                              {"5.08e-435", "5081/10^438"},
                                              {"3.14159+", "pi"},
                                              {"3.1416", "pi"},
                                              {"∞", "oo"},
                                              {"true", "1 < 2"},
                                              {"12 / 245", "\"12/245\""},
                                              {"23", "\"23\""}}) {
    CAPTURE(printed, formula);
    CHECK(ruled(printed, formula).verdict == Verdict::confirmed);
  }
}

TEST_CASE("figures that are not") {
  for (const auto& [printed, formula] : Pairs{{"3", "pi"},
                                              {"3", "31/10"},
                                              {"0.666", "2/3"},
                                              {"0.667+", "2/3"},
                                              {"0.666+", "-2/3"},
                                              {"-0.0+", "1/100"},
                                              {"0.50", "51/100"},
                                              {"0.37", "3/8"},
                                              {"6.77%", "35531/2^19"},
                                              {"3.1415", "pi"},
                                              {"3.1416...", "pi"},
                                              {"22/7", "pi"},
                                              {"oo", "10^100"},
                                              {"1.5", "oo"},
                                              {"[1, 2]", "[1, 2, 3]"},
                                              {"[1, 2, 3]", "[1, 2]"},
                                              {"[2, 1]", "[1, 2]"},
                                              {"false", "1 < 2"},
                                              {"1 2/245", "\"12/245\""},
                                              {"023", "\"23\""}}) {
    CAPTURE(printed, formula);
    CHECK(ruled(printed, formula).verdict == Verdict::refuted);
  }
}

TEST_CASE("only an algebraic real is confirmed to be an exact figure") {
  CHECK(ruled("1", "sin(1)^2 + cos(1)^2").verdict == Verdict::undecidable);
  CHECK(ruled("(1+√5)/4", "cos(pi/5)").verdict == Verdict::confirmed);
  const Match match = ruled("3.14159+", "pi").match;
  CHECK((match.certified && match.truncated && match.digits == 6));
}

TEST_CASE("a figure of another type is bad input, and no erratum") {
  CHECK_THROWS_AS(ruled("seven", "7"), InputError);
  CHECK_THROWS_AS(ruled("2", "1 < 2"), InputError);
  CHECK_THROWS_AS(ruled("1/0", "7"), InputError);
}

TEST_CASE("a list names the entries that differ, in the document's manner") {
  const Match match = ruled("[1/9, 3/8, [0.5, 0.7]]", "[1/9, 1/3, [1/2, 2/3 + 1]]").match;
  REQUIRE(match.differences.size() == 2);
  CHECK(match.differences[0].where == "entry 2");
  CHECK(match.differences[0].computed == "1/3 = 3/9");
  CHECK(match.differences[1].where == "entry 3.2");
  CHECK(match.differences[1].computed == "5/3 ≈ 1.6667");
}

TEST_CASE("of three neighbouring decimals only the rounding is confirmed") {
  std::mt19937 random(7);
  for (int tried = 0; tried < 500; ++tried) {
    // An odd denominator leaves no tie.
    const Rational x = ratio(static_cast<long>(random() % 2001) - 1000, 2 * (random() % 50) + 1);
    const long places = 1 + static_cast<long>(random() % 8);
    const Rational unit = power(10, -places);
    for (const int step : {-1, 0, 1}) {
      const std::string printed = decimal(Rational((round_of(x / unit) + step) * unit), places);
      if (printed.find('.') == std::string::npos) continue;
      CAPTURE(to_string(x), printed);
      CHECK((check_figure(printed, x).verdict == Verdict::confirmed) == (step == 0));
    }
  }
}

}  // namespace
}  // namespace exacta::audit
