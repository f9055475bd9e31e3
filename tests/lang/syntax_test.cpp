#include "cases.hpp"

using namespace exacta;
using namespace exacta::test;

TEST_CASE("literals are exact") {
  check_values({{"0.1", "1/10"},
                {"1e6", "1000000"},
                {"1.5e-3", "3/2000"},
                {".5", "1/2"},
                {"010", "10"},
                {"oo", "oo"},
                {"-oo", "-oo"},
                {R"("a\"b")", "a\"b"},
                {R"(["a\n", true])", R"(["a\n", true])"},
                {"[1, 2,]", "[1, 2]"}});
}

TEST_CASE("precedence is that of written mathematics") {
  check_values({{"-2^2", "-4"},
                {"2^3^2", "512"},
                {"2^-3", "1/8"},
                {"2**3", "8"},
                {"2^3!", "64"},
                {"-3!", "-6"},
                {"1 - 2 - 3", "-4"},
                {"12/2/3", "2"},
                {"2^-1*4", "2"},
                {"1..2+1", "[1, 2, 3]"},
                {"1..2 == [1, 2]", "true"},
                {"not 1 > 2 and false or true", "true"},
                {"1 < 2 < 2", "false"},
                {"-7 // 2", "-4"},
                {"-7 % 3", "2"},
                {"7 % -3", "-2"},
                {"5..1", "[]"},
                {"3 − 1 × 2 ≤ 1", "true"},
                {"2 ≥ 3", "false"}});
}

TEST_CASE("a bracket after a number multiplies, and after a function calls") {
  check_values({{"n = 3; 2n", "6"},
                {"n = 3; n(n+1)", "12"},
                {"n = 3; (n+1)(n+2)", "20"},
                {"n = 3; n(n+1)^2", "48"},
                {"n = 3; n(n+1)(n+2)^2", "300"},
                {"n = 3; n(n+1)!", "72"},
                {"n = 3; n!(n+1)", "24"},
                {"n = 3; 2n^2", "18"},
                {"n = 3; (n(n+1))^2", "144"},
                {"n = 3; n(n+1)/2", "6"},
                {"n = 3; (1/2)n", "3/2"},
                {"f(x) = x + 1; 2f(3)^2", "32"},
                {"g(f) = f(3)^2; [g(2), g(x -> x + 1)]", "[18, 16]"},
                {"g(f) = 1/f(3); g(x -> x + 1)", "1/4"},
                {"(x -> y -> x - y)(5)(2)^2", "9"},
                {"n = 2; n(n(n+1)^2)^2", "648"}});
}

TEST_CASE("what could be read two ways is refused") {
  for (const char* text : {"1/2n", "2^2n", "1/n(n+1)", "1/(n+1)(n+2)", "2^n(n+1)", "2^-n(n)",
                           "6 % 2n", "1/2(3)", "1/n!(n)", "n!!=1", "n!!!"}) {
    check_refusals(Status::bad_input, {{("n = 3; " + std::string(text)).c_str(), "two ways"}});
  }
}

TEST_CASE("a number may end in a point") {
  check_values({{"[2., -1.]", "[2, -1]"},
                {"1./3.", "1/3"},
                {"2.^3 + 2.e2 + 1.5E1", "223"},
                {"1..3.", "[1, 2, 3]"},
                {"1.5.", "3/2"},
                {"x = 2.\ny = 3.\nx * y.", "6"},
                {"let x = 7. in [x mod 4. for k in 1..2. if k > 1.]", "[3]"}});
  check_refusals(Status::bad_input, {{"n = 1; n + 2. n", "end a sentence"},
                                     {"1 + 2. (3)", "end a sentence"},
                                     {"2. 5", "found '5'"}});
}

TEST_CASE("mod takes the whole product before it") {
  check_values({{"(3^5 - 2^5) mod 10^2", "11"},
                {"n = 5; n^2 mod 7", "4"},
                {"n = 5; 2n(n+1) * 3 mod 7", "5"},
                {"-7 mod 3", "2"},
                {"17 mod (2 + 3) == 2", "true"},
                {"100 mod 7 mod 2", "0"},
                {"1 + (5 mod 3)", "3"},
                {"1 + Sum_{k=1..5} 5 mod k", "5"},
                {"mod(a, b) = a % b; 2 * mod(7, 4) mod 4", "2"},
                {"mod = 5; 12 mod mod", "2"}});
  for (const char* text :
       {"1 + n mod 3", "1 - 2n mod 3", "n mod 3 + 1", "n mod 2*3", "9 mod 2n", "9 mod n(n+1)",
        "n mod 4/2", "Sum_{k=1..n} k mod 3", "Sum_{k=1..n} n mod k + 1"}) {
    check_refusals(Status::bad_input, {{("n = 3; " + std::string(text)).c_str(), "two ways"}});
  }
}

TEST_CASE("a reserved word is no name, wherever a name is given") {
  for (const std::string word : {"and", "or", "not", "if", "let", "in", "for", "true", "oo"}) {
    std::vector<std::string> texts{"@ = 1; 2",
                                   "@(x) = 1; 2",
                                   "@ = 1",
                                   "f(x, @=2) = x; 1",
                                   "let @ = 1 in 2",
                                   "let f(@) = 1 in 2",
                                   "let [a, @] = 1 in 2",
                                   "(@ -> 1)(2)",
                                   "((a, @) -> 1)(2, 3)",
                                   "[1 for @ in 1..2]",
                                   "Sum_{@=1..2} 1",
                                   "let a = 1, @ = 2 in 3"};
    // A value may be a base case.
    if (word != "true" && word != "oo") {
      texts.insert(texts.end(), {"f(@) = 1; 2", "f(@, x) = 1; 2", "f(@+1) = 1; 2", "Sum_{@|6} 1",
                                 "Sum_{1 <= @ <= 2} 1"});
    }
    for (std::string& text : texts) {
      check_refusals(Status::bad_input,
                     {{text.replace(text.find('@'), 1, word).c_str(), "reserved"}});
    }
  }
  check_values({{"f(true) = 1; f(oo) = 2; f(true) + f(oo)", "3"}, {"not -1 > 0", "true"}});
}

TEST_CASE("exclamation marks") {
  check_values({{"n = 3; n!=1", "true"},
                {"3!==6", "true"},
                {"5!!", "15"},
                {"(3!)!", "720"},
                {"(-1)!!", "1"},
                {"0!", "1"}});
}

TEST_CASE("the term of a sum ends at a plus, minus or comparison") {
  check_values({{"Sum_{k=1..3} k + 1", "7"},
                {"Sum_{k=1..3} 2k/4 == 3", "true"},
                {"2 * Product_{k=1..3} (k + 1) - 1", "47"},
                {"Sum_{k=1..0} k", "0"},
                {"Sum_{i=1..3} Sum_{j=1..i} j", "10"},
                {"Sum_{k=1..2} -k", "-3"},
                {"Sum_{d in divisors(6)} d", "12"}});
}

TEST_CASE("a line break ends a definition unless it plainly goes on") {
  check_values({{"a = 1\nb = 2 # two\n\n# note\na + b", "3"},
                {"a = 1 +\n2\na", "3"},
                {"a = [1,\n2]\na", "[1, 2]"},
                {"a = 1\n  + 2\na", "3"},
                {"a = 3!\n-a", "-6"},
                {"  a = 1\n  b = 2\n  a + b", "3"},
                {"  1 < 2\n  and false", "false"},
                {"a = 1;; a;", "1"},
                {"a = 1\r\na\r\n", "1"}});
}

TEST_CASE("a syntax error points at its place") {
  check_refusals(Status::bad_input, {{"1 + * 2", "at column 5\n    1 + * 2\n        ^"},
                                     {"1 − ?", "at column 5"},
                                     {"a = 1\nb = )\na", "line 2, column 5"},
                                     {"(1 + 2", "never closed"},
                                     {"[1, 2)", "']' to close the '[' at column 1"},
                                     {"\"abc", "never closed"},
                                     {"", "expected a value"},
                                     {"2 3", "found '3'"},
                                     {"'a'", "double quotes"},
                                     {"(1, 2)", "square brackets"},
                                     {"1...3", "two dots"},
                                     {"if(true, 1)", "two values"},
                                     {"x = 1", "write == to compare"},
                                     {"1; 2", "expected a definition"},
                                     {"gcd(x=1, 2)", "go before"},
                                     {"\x01", "byte 0x01"}});
}

TEST_CASE("nesting has a limit, and a long flat sum has none") {
  const auto nest = [](std::size_t depth, char open, char close) {
    return std::string(depth, open) + "1" + std::string(depth, close);
  };
  CHECK(refusal_of(nest(60'000, '(', ')')).status != Status::done);
  CHECK(refusal_of(nest(60'000, '[', ']')).status != Status::done);
  CHECK(refusal_of(std::string(60'000, '-') + "1").status != Status::done);
#ifndef EXACTA_SANITIZED
  CHECK(value_of(nest(2000, '(', ')')) == "1");
  std::string sum = "0";
  for (int i = 0; i < 30'000; ++i) sum += "+1";
  CHECK(value_of(sum) == "30000");
#endif
}
