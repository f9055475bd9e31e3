// The named sequences, the short words, and the forms of syntax that go with them.
#include "cases.hpp"

using namespace exacta;
using namespace exacta::test;

TEST_CASE("named sequences have their published values") {
  check_values(
      {{"[harmonic(n) for n in 0..4]", "[0, 1, 3/2, 11/6, 25/12]"},
       {"[harmonic(3, 2), harmonic(3, order=-2), harmonic(3, 0)]", "[49/36, 14, 3]"},
       {"harmonic(500) == Sum_{k=1..500} 1/k", "true"},
       {"[lucas(n) for n in -3..4]", "[-4, 3, -1, 2, 1, 3, 4, 7]"},
       {"[catalan(n) for n in 0..6]", "[1, 1, 2, 5, 14, 42, 132]"},
       {"[stirling1(4, k) for k in -1..5]", "[0, 0, -6, 11, -6, 1, 0]"},
       {"[Stirling2(4, k) for k in -1..5]", "[0, 0, 1, 7, 6, 1, 0]"},
       {"[stirling1(0, 0), stirling2(0, 0)]", "[1, 1]"},
       {"[bernoulli(n) for n in [0, 1, 2, 3, 12]]", "[1, -1/2, 1/6, 0, -691/2730]"},
       {"[prime(n) for n in [1, 2, 100, 2 * 10^6, 15 * 10^5]]", "[2, 3, 541, 32452843, 23879519]"},
       {"[prime(n) for n in 2^20..2^20 + 4200] == [p for p in prime(2^20)..prime(2^20 + 4200) if "
        "isprime(p)]",
        "true"}});
  check_refusals(Status::bad_input, {{"harmonic(-1)", "n must"}, {"prime(0)", "n must"}});
  check_refusals(Status::undecided, {{"harmonic(10^6, 1000)", "limit"}});
}

TEST_CASE("digits, nim sums and least excluded values") {
  check_values(
      {{"[digits(2024), digits(-6, 2), digits(0)]", "[[2, 0, 2, 4], [1, 1, 0], []]"},
       {"digits(10^40 + 7) == concat([1], repeat(0, 39), [7])", "true"},
       {"all(let d = digits(n, b) in d[1] > 0 and max(d) < b and n == Sum_{k=1..len(d)} d[-k] * "
        "b^(k-1) for n in [2^64, 2^128, 3^200] for b in [2, 10, 2^64])",
        "true"},
       {"[xor(3, 5), xor([1, 2, 4, 8]), xor([]), xor(2^70 + 1, 3, 2^70), xor(-1, 5)]",
        "[6, 15, 0, 2, -6]"},
       {"[xor(true, false), xor(true, true)]", "[true, false]"},
       {"[mex([]), mex([0, 1, 3]), mex(1, 2), mex([2, 0, 1, 1, -1, 2^70])]", "[0, 2, 0, 3]"},
       // Kayles, from Winning Ways.
       {"g(n) = mex(xor(g(a), g(n - k - a)) for k in 1..2 for a in 0..n-k); [g(n) for n in 0..11]",
        "[0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]"}});
  check_refusals(Status::bad_input, {{"xor(1, true)", "whole number"}, {"digits(1/2)", "whole"}});
}

TEST_CASE("permutations and the places of extremes") {
  check_values(
      {{"permutations(3)", "[[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]]"},
       {"permutations(5, 3) == [t for t in tuples(1..5, 3) if unique(t) == t]", "true"},
       {"[permutations([]), permutations([7], 2), permutations([7, 7])]",
        "[[[]], [], [[7, 7], [7, 7]]]"},
       {"[argmax([3, 9, 9]), argmin([3, 1, 1]), argmax(-3..2, abs)]", "[2, 2, -3]"}});
}

TEST_CASE("in tests membership, except where a let or a for has it") {
  check_values(
      {{"[2 in [1, 2], 1 + 2 in 1..2, 3 not in [1], not 3 in [1]]", "[true, false, true, true]"},
       {"let v = [1] in 1 in v", "true"},
       {"let a = let b = 2 in b in a", "2"},
       {"let f = x -> x in f(1)", "1"},
       {"let a = (1 in [1]), b = [2 in [1]] in [a, b]", "[true, [false]]"},
       {"let a = Sum_{k in [1, 2]} k in a", "3"},
       {"[x in [2] for x in 1..4 if x not in [3]]", "[false, true, false]"},
       {"Sum_{k=1..5, k + 1 in [2, 3]} k", "3"},
       {"contains(v, x) = 7; 1 in [1]", "true"}});
  check_refusals(Status::bad_input, {{"1 in 2", "list"}, {"1 in [1] == true", "brackets"}});
}

TEST_CASE("only a written minus sign counts from the end") {
  check_values({{"v = [5, 6, 7]; [v[-1], v[-3], v[-(1 + 1)], v[-(-1)]]", "[7, 5, 6, 5]"},
                {"v = [5, 6, 7]; [v[-2..-1], v[2..-1], v[-1..-2]]", "[[6, 7], [], []]"}});
  check_refusals(Status::bad_input, {{"[5, 6][1 - 2]", "written with a minus sign"},
                                     {"k = -1; [5, 6][k]", "no position -1"},
                                     {"[5, 6][-3]", "no position -3"},
                                     {"[5, 6][-3..-1]", "no position -3"},
                                     {"[5, 6][-1..-0]", "no position -1"},
                                     {"[5, 6][-0]", "count from 1"}});
}

TEST_CASE("an argument may be a generator") {
  check_values({{"sum(k for k in 1..4)", "10"},
                {"max(a * b for a in 1..3 for b in 1..3 if a != b)", "6"},
                {"count(k % 2 for k in 1..5, 1)", "3"},
                {"f(v) = len(v); f(k for k in [])", "0"}});
  check_refusals(Status::bad_input, {{"b = 1; max(a for a in 1..3, b in 1..3)", "follows 'for'"}});
}

TEST_CASE("a parameter may take a list apart") {
  check_values({{"f([x, y]) = x - y; f([5, 2])", "3"},
                {"f([0, 0]) = 7; f([x, [y, _]]) = x + y; [f([0, 0]), f([1, [2, 3]])]", "[7, 3]"},
                {"f([_, _], [_, _]) = 1; f([1, 2], [3, 4])", "1"},
                {"f([x, y], 0) = x; f([x, y], n+1) = f([y, x + y], n); f([0, 1], 10)", "55"},
                {"sort([[1, 9], [2, 3]], [a, b] -> b)", "[[2, 3], [1, 9]]"},
                {"(([a, b], c) -> a * b + c)([2, 3], 4)", "10"},
                {"let g([a, b]) = a + b in g([1, 2])", "3"}});
  check_refusals(Status::bad_input, {{"f([x, y]) = x; f([1])", "a list of 2"},
                                     {"f([x, 0]) = x; 1", "only names"},
                                     {"f([x, y], x) = x; 1", "named twice"},
                                     {"x = 1; f([x, y], k=x) = k; 1", "a default"}});
}

TEST_CASE("forms from other languages get a hint") {
  check_refusals(Status::bad_input, {{"[1] * 5", "repeat(x, k)"},
                                     {"sum(k=1, 3, k)", "Sum_{k=a..b}"},
                                     {"prod(j=1, 3, j)", "Product_{j=a..b}"}});
}

TEST_CASE("users' names hide the newer built-ins") {
  check_values(
      {{"e = 3; gamma(n) = n + 1; e(2) + gamma(1)", "8"},
       {"prime(n) = n > 1; digits = 4; [prime(digits), Sum_{e=1..3} e(e + 1)]", "[true, 20]"},
       {"log_2(x) = 5; log_2(8)", "5"},
       {"Sum_{p=1..10, p prime} p", "17"}});
}
