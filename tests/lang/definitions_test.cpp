#include <fmt/format.h>

#include "cases.hpp"

using namespace exacta;
using namespace exacta::test;

TEST_CASE("recursive definitions are remembered") {
  check_values(
      {{"f(n) = f(n-1) + f(n-2); f(0) = 0; f(1) = 1; f(500) == fibonacci(500)", "true"},
       {"f(n) = if(n < 2, n, g(n-1) + g(n-2)); g(n) = f(n); f(90)", "2880067194370816120"}});
}

// A sanitizer cannot follow so deep a stack.
#ifndef EXACTA_SANITIZED
TEST_CASE("honest recursion goes 20,000 deep") {
  check_values({{"f(0) = 0; f(n) = 1 + f(n-1); f(20000)", "20000"},
                {"f(n) = if(n == 0, 0, sum([f(k) for k in [n-1]]) + 1); f(20000)", "20000"}});
}

TEST_CASE("a list nested past the limit is refused") {
  check_refusals(Status::undecided, {{"f(v) = f([v]); f(1)", "nested"}});
}
#endif

TEST_CASE("base cases win in any order") {
  check_values(
      {{"T(n, k) = T(n-1, k-1) + T(n-1, k); T(n, 0) = 1; T(n, n) = 1; T(30, 15)", "155117520"},
       {R"(f(x) = 0; f(-1/2) = 1; f("a") = 2; f([]) = 3; [f(x) for x in [-0.5, "a", [], 7]])",
        "[1, 2, 3, 0]"},
       {"f(n, 0) = 1; f(0, k) = 2; f(0, 0) = 3; f(0, 0)", "3"}});
  check_refusals(Status::bad_input, {{"f(0) = 1; f(0) = 1; 1", "already defined at column 1"},
                                     {"f(n) = 1; f(k) = 2; 1", "already defined"},
                                     {"x = 1; x = 2; x", "already defined"},
                                     {"f(n) = 1; f(a, b) = 2; 1", "number of arguments"},
                                     {"f(n, 0) = 1; f(0, k) = 2; f(0, 0)", "both apply"},
                                     {"f(0) = 1; f(1)", "no clause of f"},
                                     {"f(2n) = 1; 1", "a name or a plain value"},
                                     {"a = b; b = a; a", "its own value"}});
}

TEST_CASE("a definition's arguments may be shifted") {
  check_values(
      {{"g(0) = 1; g(n+1) = 3*g(n) + 1; g(3)", "40"},
       {"g(0) = 1; g(1+n) = (n+1) * g(n); g(5)", "120"},
       {"g(n-1) = n^2; [g(2), g(-4), g(1/2)]", "[9, 9, 9/4]"},
       {"g(n+1) = n; g(-2)", "-3"},
       {"F(n+2) = F(n+1) + F(n); F(0) = 0; F(1) = 1; F(90) == fibonacci(90)", "true"},
       {"T(n, 0) = 1; T(0, k+1) = 0; T(n+1, k+1) = T(n, k) + T(n, k+1); T(30, 15)", "155117520"},
       {"T(n+1, n+1) = n; T(n, k) = -1; [T(3, 3), T(3, 2), T(0, 0)]", "[2, -1, -1]"},
       {"n = 9; g(n+1, scale=2) = [scale * n for k in 1..2]; g(4)", "[6, 6]"}});
  check_refusals(Status::bad_input, {{"g(n) = 1; g(n+1) = 2; 1", "already defined"},
                                     {"T(n, n+1) = 1; 1", "same shift"},
                                     {"g(2n+1) = 1; 1", "as in g(n+1)"},
                                     {"g(1-n) = 1; 1", "as in g(n+1)"},
                                     {"g(n+k) = 1; 1", "as in g(n+1)"},
                                     {"g(n+1/2) = 1; 1", "as in g(n+1)"}});
}

TEST_CASE("many base cases follow the same rules as a few") {
  std::string many;
  for (int i = 10; i < 300; ++i) {
    many += fmt::format("T({0}, {1}) = {0}; T({0}, k) = -k; T(n, {0}) = 7;", i, i + 1);
  }
  const auto with = [&](const std::string& text) { return refusal_of(many + text).message; };
  CHECK(with("T(n, k) = 0; T(n, n) = 1; [T(20, 21), T(20, 3), T(3, 20), T(3, 3), T(3, 4), T(pi, "
             "20)]") == "[20, -3, 7, 1, 0, 7]");
  CHECK_THAT(with("T(20, 30)"), has("both apply"));
  CHECK_THAT(with("T(3, 4)"), has("no clause"));
  CHECK_THAT(with("T(200, 201) = 1; 1"), has("already defined"));
  CHECK_THAT(with("T(200) = 1; 1"), has("number of arguments"));
}

TEST_CASE("a call that depends on itself is named") {
  check_refusals(
      Status::undecided,
      {{"f(x) = 1 - f(x)/2; f(1)", "f(1) depends on itself"},
       {"f(x) = g(x + 1); g(x) = f(x - 1); f(1)", "f(1) depends on itself"},
       {"f(n) = if(n > 7, f(n - 1), f((n + 1) % 5)); f(30)", "f(3) depends on itself"},
       {"f(n) = f((n + 1) % 1000); f(0)", "f(0) depends on itself"},
       {"f(v) = sort([1, 2], x -> f(reverse(v))); f([1, 2])", "f([1, 2]) depends on itself"}});
  check_values({{"f(0) = 1; f(n) = f(n-1) + f(n-1); [f(9), f(9)]", "[512, 512]"},
                {"twice(g, x) = g(g(x)); twice(x -> twice(y -> y + 1, x), 1)", "5"}});
}

TEST_CASE("scope is lexical, and users' names hide built-ins") {
  check_values({{"x = 5; f(y) = x + y; let x = 1 in f(x)", "6"},
                {"let a = 1, b = a + 1, a = 7 in a * b", "14"},
                {"[f(10) for f in [y -> x + y for x in 1..3]]", "[11, 12, 13]"},
                {"sum(v) = 7; pi = 3; sum([1]) + pi", "10"},
                {"f(len) = len + 1; f(2)", "3"},
                {"let [a, [b, c]] = [1, [2, 3]] in a + b * c", "7"},
                {"let twice(x) = 2x in twice(4)", "8"},
                {"((a, b) -> a - b)(3, 1)", "2"},
                {"[x * y for x in 1..3 if x != 2 for y in x..3 if (y > 1)]", "[2, 3, 9]"}});
  check_refusals(Status::bad_input, {{"f(y) = x; let x = 1 in f(1)", "unknown name x"},
                                     {"[k for k in 1..2] == k", "unknown name k"},
                                     {"let [a, b] = [1] in a", "a list of 2"},
                                     {"binomal(3, 2)", "did you mean binomial?"}});
}

TEST_CASE("arguments may be named, and parameters have defaults") {
  check_values({{"binomial(k=2, n=5)", "10"},
                {"f(a, b=a+1) = a * b; [f(2), f(2, b=5)]", "[6, 10]"},
                {"g(f) = f(5, k=2); g(binomial)", "10"}});
  check_refusals(Status::bad_input, {{"binomial(5)", "needs a value for k"},
                                     {"binomial(5, 2, 1)", "takes 2 arguments, not 3"},
                                     {"binomial(5, 2, n=1)", "given n twice"},
                                     {"sort([1], kye=1)", "did you mean key?"},
                                     {"sort([1], (a, b) -> a)", "needs a value for b"}});
}

TEST_CASE("conditions are lazy and need truth values") {
  check_values({{"if(true, 1, 1/0)", "1"},
                {"false and 1/0 == 1", "false"},
                {"true or 1/0 == 1", "true"},
                {"2 < 1 < 1/0", "false"},
                {"if(false, 1, true, 2, 3)", "2"}});
  for (const char* text : {"if(1, 2, 3)", "true and 1", "not 0", "[1 for k in 1..2 if k]"}) {
    check_refusals(Status::bad_input, {{text, "expected true or false"}});
  }
}

TEST_CASE("an error shows the calls that led to it") {
  const std::string message = refusal_of("g(x) = 1/x; h(v) = sort(v, g); h([1, 0])").message;
  CHECK_THAT(message, has("division by zero\n  at column 9"));
  CHECK_THAT(message, has("in g(0), called at column 20\n  in h([1, 0]), called at column 32"));
}

TEST_CASE("endless recursion ends in a short message") {
  const Refusal refusal = refusal_of("f(n) = f(n + 1); f(1)");
  CHECK(refusal.status == Status::undecided);
  CHECK_THAT(refusal.message, has("recursion"));
  CHECK(refusal.message.size() < 1000);
  check_refusals(Status::undecided, {{"(f -> f(f))(f -> f(f))", "recursion"},
                                     {"f(v) = f([v, v]); f(1)", "written out"}});
}
