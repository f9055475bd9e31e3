#include "exacta/guess/families/late_start.hpp"

#include <random>
#include <set>

#include "exacta/guess/families/periodic_tail.hpp"
#include "sequences.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

/// The Grundy values of the heaps from 0 on, in the octal game with these digits.
guess::Terms grundy_values(const std::string& digits, long count) {
  std::vector<unsigned> values;
  for (long heap = 0; heap < count; ++heap) {
    std::set<unsigned> options;
    for (long taken = 1; taken <= std::min(heap, std::ssize(digits)); ++taken) {
      const auto digit = static_cast<unsigned>(digits[taken - 1] - '0');
      const long rest = heap - taken;
      if ((digit & (rest == 0 ? 1U : 2U)) != 0) options.insert(values[rest]);
      for (long left = 1; (digit & 4U) != 0 && 2 * left <= rest; ++left) {
        options.insert(values[left] ^ values[rest - left]);
      }
    }
    values.push_back(0);
    while (options.contains(values.back())) ++values.back();
  }
  return {{values.begin(), values.end()}, 0};
}

bool has_late_start(const guess::Terms& terms) {
  return guess::by_late_start(guess::Selection(terms)).has_value();
}

}  // namespace

TEST_CASE("the Grundy values of octal games have their published periods") {
  // Kayles, Dawson's Kayles, Dawson's chess, and the subtraction game with moves 2, 4 and 7.
  const auto [digits, count, period, from] = GENERATE(table<std::string, long, long, long>({
      {"77", 170, 12, 71},
      {"77", 1500, 12, 71},
      {"07", 200, 34, 53},
      {"137", 250, 34, 52},
      {"0303003", 100, 3, 8},
  }));
  CAPTURE(digits, count);
  const guess::Terms truth = grundy_values(digits, count + 200);
  const auto found = checked_guess(prefix(truth, count), truth);
  REQUIRE(found);
  CHECK(found.value().summary ==
        "a quasi-polynomial of degree 0 and period " + std::to_string(period));
  CHECK(found.value().from == from);
}

TEST_CASE("only the terms that break a late period are base cases") {
  const guess::Guess kayles = guess::find_formula(grundy_values("77", 200)).guess.value();
  std::vector<long> indices;
  for (const guess::Exception& exception : kayles.exceptions) indices.push_back(exception.n);
  CHECK(indices == std::vector<long>{0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70});
  CHECK_THAT(kayles.formula.text,
             has("a(57) = 4; a(70) = 6; a(n) = [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][n % 12 + 1]"));
}

TEST_CASE("any quasi-polynomial may follow an irregular start, at any offset") {
  const std::string rule =
      GENERATE("-4", "n % 2", "n//3 + n % 7", "n^2", "n*(n % 3)", "1/(1 + n % 5)");
  const long first = GENERATE(-300L, 1L);
  CAPTURE(rule, first);
  const guess::Terms truth = terms_of(
      "a(n) = if(n < " + std::to_string(first + 60) + ", 200 + n^5 % 101 + 1/2, " + rule + ")",
      first, 220);
  CHECK(checked_guess(prefix(truth, 180), truth).value().from == first + 60);
}

TEST_CASE("a start and a period may be as long as the terms allow") {
  const guess::Terms truth =
      terms_of("a(n) = if(n < 3000, n^3 % 1009 + 9, n^2 % 701 % 7)", 0, 9000);
  const guess::Terms given = prefix(truth, 8000);
  const guess::JudgedCandidate entry = guess::by_late_start(guess::Selection(given)).value();
  CHECK(entry.candidate.formula.start == 3000);
  CHECK((guess::values_of(entry.candidate.formula, truth.last()) == truth.values));
}

TEST_CASE("a stretch of regular terms is no late period, wherever the terms are cut") {
  const std::string rule = GENERATE(
      "floor(n*sqrt(2))", "floor(n*(1 + sqrt(5))/2 + 1/3)", "floor(sqrt(n + 1/2))",
      "floor((n + 1)*sqrt(2) + 3/10) - floor(n*sqrt(2) + 3/10)", "digits(n, 2)", "digits(n, 10)",
      "n*digits(n, 10)", "n % (digits(n, 3) + 2)", "digit_sum(n, 10)", "digit_sum(n, 2) % 2",
      "josephus.winner(n)", "round(300/n)", "300 % n", "binomial(2n, n) % 3",
      "if(contains([2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521], n), 1, 0)");
  const guess::Terms terms = terms_of(
      "digits(n, b) = if(n == 0, 0, 1 + digits(n//b, b));"
      "digit_sum(n, b) = if(n == 0, 0, n % b + digit_sum(n//b, b)); a(n) = " +
          rule,
      1, 780);
  for (long count = 10; count <= terms.size(); count += 1 + count / 30) {
    CAPTURE(rule, count);
    CHECK_FALSE(has_late_start(prefix(terms, count)));
  }
}

TEST_CASE("faults that come at random have not ceased") {
  std::mt19937 random(5);
  for (int trial = 0; trial < 600; ++trial) {
    guess::Terms terms;
    for (auto count = 30 + random() % 200; count > 0; --count) {
      terms.values.emplace_back(count % (1 + trial % 6) +
                                (random() % (2 + trial % 25) == 0 ? 1 : 0));
    }
    CAPTURE(trial);
    CHECK_FALSE(has_late_start(terms));
  }
}

TEST_CASE("a few early typos in a polynomial stay typos") {
  const guess::Terms truth = terms_of("a(n) = n^2", 1, 220);
  guess::Terms given = prefix(truth, 200);
  for (const long n : {5, 10, 15}) given.values[n - 1] += 1000;
  const guess::Guess found = checked_guess(given, truth).value();
  CHECK(found.formula.text == "a(n) = n^2");
  CHECK(found.exceptions.size() == 3);
}

TEST_CASE("the tail that is found is the one that trying every period gives") {
  std::mt19937 random(6);
  nmod_t mod;
  nmod_init(&mod, 3);
  for (int trial = 0; trial < 400; ++trial) {
    guess::Words values(random() % 40);
    const std::size_t lag = 1 + random() % 6;
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = i >= lag && random() % 8 != 0 ? values[i - lag] : random() % 3;
    }
    long least = std::ssize(values);
    for (long period = 1; period < std::ssize(values); ++period) {
      for (const auto& [u, most_v] : {std::pair{1, 9}, {2, 0}, {3, 0}}) {
        for (guess::PeriodicTail tail{period, u, 0}; tail.v <= most_v; ++tail.v) {
          const guess::Words left = guess::leftovers(values, tail, mod);
          const long run =
              std::find_if(left.rbegin(), left.rend(), std::identity()) - left.rbegin();
          if (run >= std::max(5L, tail.order())) least = std::min(least, tail.order());
        }
      }
    }
    const auto found = guess::periodic_tail(values, mod, 5);
    CAPTURE(trial);
    REQUIRE((found ? found->order() : std::ssize(values)) == least);
  }
}

}  // namespace exacta::test
