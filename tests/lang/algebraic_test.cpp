// Algebraic numbers in the language. The values come from identities, and from PARI/GP.
#include "cases.hpp"

using namespace exacta;
using namespace exacta::test;

TEST_CASE("an algebraic number that is rational is a rational") {
  check_values(
      {{"[sqrt(2)^2, sqrt(3) * sqrt(12), sqrt(8)/sqrt(2), sqrt(2) - sqrt(2), 0 * pi]",
        "[2, 6, 2, 0, 0]"},
       {"[(2^(1/3))^3, 2^(1/3) * 4^(1/3), 2^(5/6) / (sqrt(2) * 2^(1/3))]", "[2, 2, 1]"},
       {"sqrt(3 + 2sqrt(2)) - sqrt(2)", "1"},
       {"(2 + sqrt(5))^(1/3) - (sqrt(5) - 2)^(1/3)", "1"},
       {"[cos(pi/3), sin(pi/6), tan(pi/4), sin(10^30 * pi), cos(pi/4)^2]", "[1/2, 1/2, 1, 0, 1/2]"},
       {"cos(pi/7) - cos(2pi/7) + cos(3pi/7)", "1/2"},
       {"tan(pi/9) * tan(2pi/9) * tan(4pi/9) / sqrt(3)", "1"},
       {"Product_{k=1..29} 2sin(k * pi/30)", "30"},
       {"Sum_{k=1..10} 1/sin(k * pi/11)^2", "40"},
       {"Sum_{k=1..9999} 1/(sqrt(k) + sqrt(k + 1))", "99"},
       // Kasteleyn's count of the domino tilings of a chessboard.
       {"Product_{j=1..4, k=1..4} (4cos(j * pi/9)^2 + 4cos(k * pi/9)^2)", "12988816"},
       {"[5^(n/2) * cos(n * atan(2)) for n in -1..4]", "[1/5, 1, 1, -3, -11, -7]"},
       {"[cos(3acos(1/3)), sin(2asin(3/5)), tan(atan(7) + pi/4)]", "[-23/27, 24/25, -4/3]"},
       {"[4atan(1)/pi, acos(cos(2pi/7))/pi, asin(-1/2)/pi, atan(2 - sqrt(3))/pi]",
        "[1, 2/7, -1/6, 1/12]"},
       {"p = 1000003; [sqrt(p^2 * 1000033) * sqrt(2 * 1000033) / sqrt(2), sqrt(p^2 * 1000033) - p "
        "* sqrt(1000033)]",
        "[1000036000099, 0]"},
       {"f(0) = 1; f(n) = 0; f(sqrt(2)^2 - 2)", "1"}});
}

TEST_CASE("algebraic numbers compare exactly") {
  check_values(
      {{"all((((1 + sqrt(5))/2)^n - ((1 - sqrt(5))/2)^n)/sqrt(5) == fibonacci(n) for n in "
        "-50..300)",
        "true"},
       {"let n = 3 * 10^6 in (((1 + sqrt(5))/2)^n - ((1 - sqrt(5))/2)^n)/sqrt(5) == fibonacci(n)",
        "true"},
       {"[cos(pi/12) == (sqrt(6) + sqrt(2))/4, cos(pi/5) == (1 + sqrt(5))/4]", "[true, true]"},
       {"(2^(1/3) - 1)^(1/3) == (1/9)^(1/3) - (2/9)^(1/3) + (4/9)^(1/3)", "true"},
       {"tan(3pi/11) + 4sin(2pi/11) == sqrt(11)", "true"},
       {"Product_{k=1..149} 2sin(k * pi/150) == 150", "true"},
       {"floor(Product_{k=1..149} 2sin(k * pi/150))", "150"},
       {"[2^(1/3) * 4^(1/3) == 2 + 10^-900, (10^900 + 1)^(1/3) == 10^300]", "[false, false]"},
       {"[floor(((1 + sqrt(5))/2)^100000) - lucas(100000), round(sqrt(2)^2/4), ceil(sqrt(2)^2)]",
        "[-1, 1, 2]"},
       {"unique([sqrt(2), 2/sqrt(2), 4^(1/4), 2cos(pi/4)]) == [sqrt(2)]", "true"},
       {"[((1 + sqrt(5))/2)^(10^18) > 5, floor(Sum_{k=1..1000} sqrt(k))]", "[true, 21097]"}});
  check_refusals(Status::bad_input, {{"1/(cos(pi/5) - (1 + sqrt(5))/4)", "division by zero"},
                                     {"log(sqrt(2)^2 - 2)", "positive"},
                                     {"sqrt(1 - sqrt(2))", "negative"},
                                     {"tan(3pi/2)", "infinite"}});
  check_refusals(Status::undecided, {{"(2^(1/5003))^5003 == 2", "agree to"}});
}

TEST_CASE("logarithms are exact at the powers") {
  check_values(
      {{"[log(8, 2), log(2, 8), log(1/9, 27), log(8/27, 9/4), log(1, 5), log_10(10^500)]",
        "[3, 1/3, -2/3, -3/2, 0, 500]"},
       {"all(floor(log(n)/log(b)) == len(digits(n, b)) - 1 for n in 1..300 for b in 2..6)", "true"},
       {"[floor(log_2(2^5000 - 1)), floor(log_2(2^5000)), ceil(log_2(2^5000 + 1))]",
        "[4999, 5000, 5001]"},
       {"[log(sqrt(2), 4), log(7 + 5sqrt(2), 1 + sqrt(2)), 2log(8)/log(4)]", "[1/4, 3, 3]"},
       {"[log(6) == log(2) + log(3), log(2^9000) == 9000log(2), log(12, 6) == log(18, 6)]",
        "[true, true, false]"},
       {"[log(e), log(e^3 * exp(1/2)), exp(2log(3)), e^log(5), log(exp(7), e)]",
        "[1, 7/2, 9, 5, 7]"},
       {"[log_2(6) - log_2(3), log_2(3) + log(16/9, 4), 1 - log(2, 6) - log(3, 6)]", "[1, 2, 0]"},
       {"[log(2, 3)*log(9, 2), log_2(9)/log_2(3), log(3, 5)*log(5, 7)*log(7, 3)]", "[2, 2, 1]"},
       {"[4^log_2(3), (1/2)^log(9, 4), 1^log_2(3), exp(log_2(5)*log(8))]", "[9, 1/3, 1, 125]"},
       {"[1/log_2(3) == log(2, 3), log_2(12) == 2 + log_2(3), log_2(3) == log(3, 4)]",
        "[true, true, false]"},
       {"all(floor(log_2(n + 1) - log_2(3)) == len(digits((n + 1)//3, 2)) - 1 for n in 2..400)",
        "true"},
       {"[log(10, 2), e, gamma]",
        "[3.32192809488736234787, 2.71828182845904523536, 0.57721566490153286061]"},
       {"[Gamma(5), Gamma(1/2), tan(1)]", "[24, 1.77245385090551602730, 1.55740772465490223051]"}});
  check_refusals(Status::bad_input, {{"log(5, 1)", "cannot be 1"},
                                     {"log(5, -2)", "positive"},
                                     {"gamma(5)", "Gamma(x)"},
                                     {"e(2)", "e*(...)"}});
}

TEST_CASE("the continued fraction of a quadratic shows its period") {
  check_values(
      {{"contfrac(sqrt(7))", "[2, [1, 1, 1, 4]]"},
       {"contfrac(2cos(pi/5))", "[1, [1]]"},
       {"contfrac(-sqrt(2))", "[-2, 1, 1, [2]]"},
       {"contfrac(sqrt(3) * sqrt(12), 2)", "[6]"},
       {"contfrac(sqrt(10^40 + 1), 2000)[-1] == 2 * 10^20", "true"},
       // Project Euler 64.
       {"count(len(contfrac(sqrt(n))[-1]) % 2 for n in 2..10000 if floor(sqrt(n))^2 != n, 1)",
        "1322"},
       {"all(let x = (a + b * sqrt(d))/c, v = contfrac(x), w = concat(drop(v, len(v)), v[-1], "
        "v[-1]) in from_contfrac(v) == x and contfrac(x, len(w)) == w "
        "for a in -3..3 for b in [-2, 1] for c in [1, 2, 7] for d in [2, 13, 94])",
        "true"}});
  check_refusals(Status::bad_input, {{"contfrac(2^(1/3))", "how many terms"},
                                     {"contfrac(pi)", "how many terms"},
                                     {"from_contfrac([1, []])", "a period"},
                                     {"from_contfrac([1, [0]])", "a period"}});
}

TEST_CASE("an algebraic number gives its polynomial and its radicals") {
  check_values(
      {{R"(x = symbol("x"); [minpoly(sqrt(2) + sqrt(3), x) == x^4 - 10x^2 + 1, minpoly(2/3, x) == 3x - 2, minpoly(cos(pi/7), x) == 8x^3 - 4x^2 - 4x + 1, minpoly(1/(1 + 2^(1/3)), x) == 3x^3 - 3x^2 + 3x - 1])",
        "[true, true, true, true]"},
       {"[radical(cos(pi/5)), radical(-1/sqrt(8)), radical(3/4), radical(cos(pi/12))]",
        R"x(["(1 + sqrt(5))/4", "-sqrt(2)/4", "3/4", "(sqrt(2) + sqrt(6))/4"])x"},
       {"[radical(sin(pi/5)), radical(sqrt(3 + 2sqrt(2))), radical(-(2/3)^(1/3))]",
        R"x(["sqrt(10 - 2*sqrt(5))/4", "1 + sqrt(2)", "-(2/3)^(1/3)"])x"}});
  for (const std::string x :
       {"cos(2pi/17)", "sin(pi/16)", "tan(pi/15)", "cos(pi/60)", "1 - 2^(1/4)"}) {
    INFO(x);
    std::string text = refusal_of("radical(" + x + ")").message;
    CHECK(refusal_of(text.append(" == ").append(x)).message == "true");
  }
  check_refusals(Status::refuted,
                 {{"radical(cos(pi/9))", "cannot be written"},
                  {R"(x = symbol("x"); radical(roots(x^4 - x - 1, x)[1]))", "cannot be written"}});
  check_refusals(Status::undecided, {{"radical(pi)", "not known to be algebraic"},
                                     {"radical(2^(1/17) + 3^(1/19))", "limit"}});
}

TEST_CASE("roots are distinct, in order, and within the interval") {
  const auto value = [](const std::string& text) {
    return refusal_of(R"(p = symbol("p"); )" + text).message;
  };
  CHECK(value("roots((p - 1)^2 * p * (2p - 1) * (p^2 + 1), p)") == "[0, 1/2, 1]");
  CHECK(value("[roots(p^2 - p, p, 0, 1), roots(p^2 - p, p, 1, 1), roots(1/p, p), roots(5, p)]") ==
        "[[0, 1], [1], [], []]");
  CHECK(value("roots(p^4 - 5p^2 + 6, p, -sqrt(2), pi) == [-sqrt(2), sqrt(2), sqrt(3)]") == "true");
  CHECK(value("roots(p^3 - 2, p, 2^(1/3), oo) == [2^(1/3)]") == "true");
  CHECK(value("roots(8p^3 - 6p - 1, p) == [cos(7pi/9), cos(5pi/9), cos(pi/9)]") == "true");
  CHECK(value("[sum(roots(p^3 - 3p + 1, p)), let r = roots(p^5 - p - 1, p)[1] in (r + 1)/r^5]") ==
        "[0, 1]");
  // Wilkinson's polynomial, moved; and Mignotte's, two of whose roots share 60 digits.
  CHECK(value("[round(r) for r in roots(Product_{k=1..40} (p - k) + 1, p)] == 1..40") == "true");
  CHECK(value("[sign(r - 1/1000) for r in roots(p^40 - 2(1000p - 1)^2, p)]") == "[-1, -1, 1, 1]");
  // Project Euler 286.
  CHECK_THAT(
      value(
          "c(0, 0) = 1; c(x, k) = if(k < 0 or k > x, 0, c(x-1, k-1) * (1 - x/p) + c(x-1, k) * x/p);"
          "roots(c(50, 20) - 1/50, p, 50, oo)"),
      has("[52.64945719530"));
  CHECK(value("[round(r) for r in roots(Product_{k=1..300} (p - k) + 1, p, 5/2, 11/2)]") ==
        "[3, 4, 5]");
  CHECK_THAT(value("roots(p - p, p)"), has("every number"));
  CHECK_THAT(value("roots(p, p, 1, 0)"), has("no number lies"));
  CHECK_THAT(value(R"(roots(p - symbol("q"), p))"), has("also depends on q"));
  CHECK_THAT(value("roots(p == 1/2, p)"), has("write a - b"));
  CHECK_THAT(value("roots(p, 2p)"), has("symbol"));
}

TEST_CASE("an extremum minds ends, ties, poles and infinity") {
  const auto value = [](const std::string& text) {
    return refusal_of(R"(p = symbol("p"); )" + text).message;
  };
  CHECK(
      value("[maximum(p*(1 - p), p, 0, 1), minimum(p*(1 - p), p, 0, 1), maximum(p^3, p, -1, 2)]") ==
      "[[1/2, 1/4], [0, 0], [2, 8]]");
  CHECK(value("maximum(p - p^3, p, 0, 1) == [1/sqrt(3), 2/sqrt(27)]") == "true");
  CHECK(value("minimum(p + 2/p, p, 0, oo) == [sqrt(2), sqrt(8)]") == "true");
  CHECK(value("[maximum(3, p, 1, 2), maximum(3, p), maximum(1/(1 + p^2), p), maximum(p^2, p, 0, "
              "sqrt(2))[2]]") == "[[1, 3], [0, 3], [0, 1], 2]");
  CHECK(value("[minimum(1/p^2, p, -1, 2), maximum(1/p, p, -1, 0), maximum(p, p, 4, 4)]") ==
        "[[2, 1/4], [-1, -1], [4, 4]]");
  CHECK(value("minimum((p^3 - 3p + 1)^2 + 1, p) == [roots(p^3 - 3p + 1, p)[1], 1]") == "true");
  CHECK(value("let q = p^2 + p, [x, y] = minimum(q^4 - q, p) in [x < 0, y == -3/4^(4/3)]") ==
        "[true, true]");
  CHECK(value("let q = p^3 - 9p, [x, y] = minimum(q^4 - q, p) in [x < -2, y == -3/4^(4/3)]") ==
        "[true, true]");
  CHECK_THAT(value("maximum(1/p, p, -1, 1)"), has("at the pole 0"));
  CHECK_THAT(value("minimum(1/(p^3 - 2), p, 0, 2)"), has("-oo at the pole 1.2599"));
  CHECK_THAT(value("minimum(p^3, p)"), has("towards -oo"));
  CHECK_THAT(value("maximum(p/(p + 1), p, 0, oo)"), has("tends to 1 at infinity"));
  CHECK_THAT(value("maximum(1/p, p, 0, 0)"), has("pole"));
}
