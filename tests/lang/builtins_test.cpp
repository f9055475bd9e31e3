#include "cases.hpp"

using namespace exacta;
using namespace exacta::test;

TEST_CASE("arithmetic crosses the edge of a word") {
  check_values({{"9223372036854775807 + 1", "9223372036854775808"},
                {"-(-9223372036854775807 - 1)", "9223372036854775808"},
                {"(-2)^63 // -1", "9223372036854775808"},
                {"(-2)^63 / -1", "9223372036854775808"},
                {"(-2)^63 % -1", "0"},
                {"2^64 - 2^64 + 1 == 1", "true"},
                {"1/2147483647 + 1/2147483646", "4294967293/4611686011984936962"},
                {"3037000500^2", "9223372037000250000"},
                {"(7/2) % (2/3)", "1/6"}});
}

TEST_CASE("infinity has a value only where a limit does") {
  check_values({{"oo + 1", "oo"},
                {"1/oo", "0"},
                {"-2 * oo", "-oo"},
                {"10^100 < oo", "true"},
                {"oo == oo", "true"},
                {"min(oo, pi) < 4", "true"}});
  for (const char* text : {"oo - oo", "0 * oo", "oo / oo", "oo % 2"}) {
    check_refusals(Status::bad_input, {{text, "has no value"}});
  }
}

TEST_CASE("functions of numbers") {
  check_values(
      {{"[floor(-5/2), ceil(-5/2), round(-5/2), round(5/2), abs(-1/2), sign(-9)]",
        "[-3, -2, -2, 3, 1/2, -1]"},
       {"[gcd(12, -18), gcd([]), lcm(2..5), lcm(4, 0), gcd(1/2, 1/3)]", "[6, 0, 60, 0, 1/6]"},
       {"[C(5, 2), C(5, 7), C(5, -1), C(-3, 2), C(1/2, 2)]", "[10, 0, 0, 6, -1/8]"},
       {"binomial(10^30, 10^30 - 1) == 10^30", "true"},
       {"[fibonacci(n) for n in -3..3]", "[2, -1, 1, 0, 1, 1, 2]"},
       {"[n for n in -3..12 if isprime(n)]", "[2, 3, 5, 7, 11]"},
       {"[isprime(2^127 - 1), isprime(3215031751)]", "[true, false]"},
       {"divisors(36)", "[1, 2, 3, 4, 6, 9, 12, 18, 36]"},
       {"[numerator(-6/4), denominator(-6/4)]", "[-3, 2]"},
       {"contfrac(-355/113)", "[-4, 1, 6, 16]"},
       {"from_contfrac([3, 7, 16])", "355/113"}});
}

TEST_CASE("functions of lists") {
  check_values(
      {{"[5, 6, 7][2]", "6"},
       {"[5, 6, 7][2..3]", "[6, 7]"},
       {"len(\"A♠\")", "2"},
       {"[sum([]), prod([]), min(3, 1), max([1, 3])]", "[0, 1, 1, 3]"},
       {"sort([[2], [1, 5], [1]])", "[[1], [1, 5], [2]]"},
       {"sort([1, -3, 2, -1], abs)", "[1, -1, 2, -3]"},
       {"reverse(1..3)", "[3, 2, 1]"},
       {"unique([2, 1, 4/2])", "[2, 1]"},
       {"unique([k % 3 for k in 1..99])", "[1, 2, 0]"},
       {"[all([]), any([]), contains([[1]], [1]), count([1, 2, 1], 1)]", "[true, false, true, 2]"},
       {"concat([1], [], [2])", "[1, 2]"},
       {"repeat([0], 2)", "[[0], [0]]"},
       {"put([1, 2], 1, 9)", "[9, 2]"},
       {"drop(5..9, [4, 1])", "[6, 7, 9]"},
       {"subsets([1, 2])", "[[], [1], [2], [1, 2]]"},
       {"len(subsets(1..30, 28))", "435"},
       {"tuples([0, 1], 2)", "[[0, 0], [0, 1], [1, 0], [1, 1]]"},
       {"tuples([], 0)", "[[]]"},
       {"partitions(4)", "[[4], [1, 3], [2, 2], [1, 1, 2], [1, 1, 1, 1]]"},
       {"[len(partitions(n)) for n in [0, 1, 30]]", "[1, 1, 5604]"}});
  check_refusals(Status::bad_input, {{"[1][0]", "count from 1"},
                                     {"[1][2]", "no position 2"},
                                     {"drop([1, 2], [1, 1])", "twice"},
                                     {"[1] + 1", "needs numbers"},
                                     {"1/2..3", "whole numbers"},
                                     {"[1](1)", "v[i]"},
                                     {"len == 1", "needs brackets"},
                                     {"1 < \"a\"", "no order"}});
}

TEST_CASE("sizes past a limit are refused before any work") {
  for (const char* text :
       {"9^9^9^9", "(10^12)!", "1..10^12", "[k for k in 1..10^9]", "1e99999999999",
        "Sum_{k=1..10^15} k", "(1/2)^(10^20)", "floor(exp(10^9))"}) {
    INFO(text);
    CHECK(refusal_of(text).status == Status::undecided);
  }
  for (const char* text : {"1/0", "1 // 0", "1 % 0", "0^-1", "10^30 % 0", "pi / 0", "1/(0 * pi)"}) {
    check_refusals(Status::bad_input, {{text, "division by zero"}});
  }
}

TEST_CASE("reals give only what is proved") {
  check_values({{"pi", "3.14159265358979323846"},
                {"sqrt(9/4)", "3/2"},
                {"8^(2/3)", "4"},
                {"exp(1)", "2.71828182845904523536"},
                {"-log(2)", "-0.69314718055994530942"},
                {"sin(10^30)", "-0.09011690191213805803"},
                {"cos(1)", "0.54030230586813971740"},
                {"acos(-1/3)", "1.91063323624901855633"},
                {"4atan(1)", "3.14159265358979323846"},
                {"besseli(0, 1)", "1.26606587775200833560"},
                {"sin(1) - sin(1)", "0.00000000000000000000"},
                {"exp(-1000)", "5.0759588975494567653e-435"},
                {"pi == 355/113", "false"},
                {"floor(exp(pi * sqrt(163)))", "262537412640768743"},
                {"sqrt(10^2000 + 1) > 10^1000", "true"},
                {"[pi, 1] == [pi, 2]", "false"},
                {"contfrac(exp(1), 9)", "[2, 1, 2, 1, 1, 4, 1, 1, 6]"},
                {"floor(Sum_{k=1..60000} sqrt(2))", "84852"}});
  check_refusals(Status::undecided, {{"sin(1)^2 + cos(1)^2 == 1", "agree to"},
                                     {"sin(1) != sin(1)", "agree to"},
                                     {"sin(1) <= sin(1)", "agree to"},
                                     {"floor(sin(1) / sin(1))", "an integer"},
                                     {"2exp(10^9) - 2exp(10^9)", "too close"},
                                     {"sin(exp(10^9))", "too large"},
                                     {"atan(2exp(10^9) - 2exp(10^9))", "too large"},
                                     {"0 * (1/(sin(1) - sin(1))) == 0", "cannot enclose"}});
  check_refusals(
      Status::bad_input,
      {{"sqrt(3 - pi)", "negative"}, {"log(0)", "positive"}, {"(-8)^(1/3)", "whole exponent"}});
}
