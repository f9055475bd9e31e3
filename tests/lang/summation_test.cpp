#include <fmt/format.h>

#include "cases.hpp"

using namespace exacta;
using namespace exacta::test;

TEST_CASE("each way to write a sum's range gives the points of its plain comprehension") {
  const Cases ranges{{"0 <= k <= n-1", "k in 0..n-1"},
                     {"0<k<n", "k in 1..n-1"},
                     {"n >= k > 1", "k in 2..n"},
                     {"k >= 2, k < n", "k in 2..n-1"},
                     {"n/3 < k < n/2", "k in 0..n if n < 3k and 2k < n"},
                     {"k=n/3..n/2", "k in 0..n if n <= 3k and 2k <= n"},
                     {"k=-n/2..sqrt(n)", "k in -n..n if -n <= 2k and (k < 0 or k^2 <= n)"},
                     {"1 <= j < k <= n", "j in 1..n for k in j+1..n"},
                     {"0 < i <= j < k < n", "i in 1..n for j in i..n for k in j+1..n-1"},
                     {"1 <= j, k <= n", "j in 1..n for k in 1..n"},
                     {"0 <= i, j, k < n", "i in 0..n-1 for j in 0..n-1 for k in 0..n-1"},
                     {"j, k = 1..n", "j in 1..n for k in 1..n"},
                     {"j=1..n, j < k <= n", "j in 1..n for k in j+1..n"},
                     {"k|n", "k in 1..n if n % k == 0"},
                     {"k divides n + 1, k < n", "k in 1..n-1 if (n + 1) % k == 0"},
                     {"j|n, k|j", "j in divisors(n) for k in divisors(j)"},
                     {"k=1..n, k^2|n", "k in 1..n if n % k^2 == 0"},
                     {"k=1..n, 3|k", "k in 1..n if k % 3 == 0"},
                     {"k=1..n, gcd(k,n)=1", "k in 1..n if gcd(k, n) == 1"},
                     {"k=1..n, 2 < k < 7, k != 4", "k in 1..n if contains([3, 5, 6], k)"},
                     {"k=1..n, k mod 3 = 1", "k in 1..n if k % 3 == 1"},
                     {"k=0..n, k even", "k in 0..n if k % 2 == 0"},
                     {"k=0..n, n-k is odd", "k in 0..n if (n - k) % 2 == 1"},
                     {"odd k|n", "k in divisors(n) if k % 2 == 1"},
                     {"k prime, k|n", "k in divisors(n) if isprime(k)"},
                     {"primes k <= n", "k in 1..n if isprime(k)"},
                     {"j=0..n, k=0..n, j+k=n", "k in 0..n"},
                     {"k=1..n, (k in [2, 3, 3])", "k in 2..min(n, 3)"},
                     {"j=0..n, k=2..5, k=j", "k in 2..min(n, 5)"}};
  for (const auto& [range, clauses] : ranges) {
    INFO(range);
    CHECK(value_of(fmt::format("[Sum_{{{}}} 1000^k for n in 1..12]", range)) ==
          value_of(fmt::format("[sum([1000^k for {}]) for n in 1..12]", clauses)));
  }
}

TEST_CASE("sums and products have OEIS's spellings") {
  check_values({{"sum_{k=1..4} k + Sum{k=1..2} k", "13"},
                {"[Prod_{k=1..4} k, product_{0<k<4} k, prod_{d|6} d]", "[24, 6, 36]"},
                {"60 * Product_{p|60, p prime} (1 - 1/p)", "16"}});
}

TEST_CASE("the words of a range are still free for users' names") {
  check_values({{"divisors(n) = 0; floor(x) = 9; ceil = 1; Sum_{d|6, 0<k<d} 1", "8"},
                {"odd = 2; Sum_{k=1..2odd} k", "10"},
                {"Sum_{prime in [2, 3], even=1..2} prime * even", "15"},
                {"k = 7; Sum_{0 < k < 3} k", "3"}});
}

TEST_CASE("a range that looks like a condition gets a note") {
  lang::Setup setup = catalog_setup();
  std::string notes;
  setup.on_note = [&](const std::string& note) { notes += note; };
  CHECK(value_of("k = 9; Sum_{j in [1, 2], k=1..j, (k in [2])} k", setup) == "2");
  CHECK(notes.empty());
  CHECK(value_of("Sum_{k=1..5, k in [2, 3]} k", setup) == "25");
  CHECK_THAT(notes, has("hides the k before it"));
  CHECK(value_of("f(m) = Sum_{v in [[1, 2], [3]], m in v} 1; f(2)", setup) == "3");
  CHECK_THAT(notes, has("hides the m before it"));
}

TEST_CASE("a range that is endless or unclear is refused") {
  check_refusals(Status::bad_input, {{"Sum_{k>=0} 1/2^k", "endless"},
                                     {"Sum_{k<=5} k", "endless"},
                                     {"Sum_{k>=0, j<=5} k", "endless"},
                                     {"Sum_{k>0, k odd} k", "endless"},
                                     {"Product_{k=1..oo} k", "endless"},
                                     {"Sum_{-oo < k < 0} k", "endless"},
                                     {"n = oo; Sum_{k=1..n} k", "endless"},
                                     {"Sum_{i+j=4} i", "each index needs its range"},
                                     {"Sum_{k odd} k", "each index needs its range"},
                                     {"Sum_{0 <= 2k <= 4} k", "each index needs its range"},
                                     {"k = 1; Sum_{0 <= k <= 4 - k} k", "cannot use the index"},
                                     {"Product_{p|12} p", "two ways"},
                                     {"m = 2; Sum_{k=1..9, m|k} k", "two ways"},
                                     {"f(m) = Sum_{0 <= k <= m <= 9} k; f(2)", "two ways"},
                                     {"[k for k in 0..3/2]", "whole numbers"}});
}
