#include "exacta/solve/chain/martingale.hpp"

#include "exacta/base/errors.hpp"
#include "exacta/solve/chain/absorption.hpp"
#include "solve/chain/samples.hpp"
#include "support/catch.hpp"

using namespace exacta;
using namespace exacta::solve;

namespace {

using Weights = std::vector<Rational>;

template <class Of>
Martingale with_features(const Chain& chain, const Rational& drift, const Of& of) {
  Features features(chain.size(), of(0).size());
  for (State x = 0; x < chain.size(); ++x) features.set(x, of(static_cast<long>(x)));
  return find_martingale(chain, features, drift);
}

}  // namespace

TEST_CASE("a fair walk's square grows by 1 a move") {
  const Martingale found = with_features(test::walk(9, 1, 1), 1, [](long x) {
    return Weights{x * x * x, 3 * x * x, x};
  });
  CHECK(found.weights == Weights{0, ratio(1, 3), 0});
  CHECK(found.free == std::vector<std::size_t>{2});
}

TEST_CASE("for drift 0 the score varies, in coprime integers that start positive") {
  const Chain chain = test::walk(9, 1, 2);
  const auto halves = [](long x) { return power(2, -x); };
  const Martingale found = with_features(chain, 0, [&](long x) {
    return Weights{1, 6 * x, halves(x) + 4 * x};
  });
  CHECK(found.weights == Weights{0, 2, -3});
  CHECK(found.free == std::vector<std::size_t>{0});
  CHECK(with_features(chain, 0, [&](long x) { return Weights{halves(x)}; }).free.empty());

  const Martingale none = with_features(chain, 0, [](long x) { return Weights{1, x, x * x}; });
  CHECK(!none.weights);
  CHECK(none.conflict == std::vector<State>{1, 2});
}

TEST_CASE("a conflict holds only the states that take part in it") {
  // The first feature drifts in states 1 and 2 alone, and the second by 1 up to state 5.
  const Martingale found = with_features(test::walk(9, 1, 1), 1, [](long x) {
    return Weights{x == 1 ? 1 : 0, x * x + (x == 7 ? 1 : 0)};
  });
  CHECK(!found.weights);
  CHECK(found.conflict == std::vector<State>{1, 2, 6});
  CHECK(with_features(test::walk(9, 1, 1), 1, [](long x) { return Weights{x}; }).conflict ==
        std::vector<State>{1});
}

TEST_CASE("with one feature for each state, drift -1 gives the lengths") {
  std::mt19937 random(8);
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    const Chain chain = test::random_chain(random, 15, 4, 15, 3);
    const Martingale found = with_features(chain, -1, [&](long x) {
      Weights one(chain.size());
      one[x] = chain.is_final(static_cast<State>(x)) ? 0 : 1;
      return one;
    });
    const StateValues expected = lengths(chain);
    bool all_finite = true;
    for (State x = 0; x < chain.size(); ++x) {
      all_finite = all_finite && expected.is_finite(x);
      if (found.weights) REQUIRE((*found.weights)[x] == expected[x]);
    }
    REQUIRE(found.weights.has_value() == all_finite);
  }
}

TEST_CASE("too many features are refused") {
  CHECK_THROWS_AS(Features(2, max_features + 1), LimitError);
  CHECK_THROWS_AS(Features(max_feature_cells, 2), LimitError);
}
