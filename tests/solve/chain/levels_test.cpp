// Chains of many components: their levels, shared denominators, cores, and dropped values.
#include <algorithm>
#include <array>

#include "exacta/base/context.hpp"
#include "exacta/solve/chain/absorption.hpp"
#include "exacta/solve/chain/explore.hpp"
#include "exacta/solve/chain/linear/components.hpp"
#include "solve/chain/samples.hpp"
#include "support/catch.hpp"

using namespace exacta;
using namespace exacta::solve;

namespace {

std::vector<bool> reachable_from(const Chain& chain, const std::vector<bool>& stops, State start) {
  std::vector<bool> seen(chain.size());
  seen[start] = true;
  for (std::vector<State> open{start}; !open.empty();) {
    const State state = open.back();
    open.pop_back();
    if (stops[state]) continue;
    for (const Edge edge : chain.edges(state)) {
      if (!seen[edge.to]) open.push_back(edge.to);
      seen[edge.to] = true;
    }
  }
  return seen;
}

/// The part that state 0 reaches, numbered breadth first as games are.
Chain breadth_first(const Chain& chain) {
  const auto rule = [&](State state, const auto& move) {
    for (const Edge edge : chain.edges(state)) move(edge.to, 1U);
  };
  return explore(State{0}, rule, chain.size()).chain;
}

/// Each state may stay put, or go on to one of the next two layers. The weights from a state add up
/// to one of `totals` different numbers, and they are long in a few states if `with_long` is set.
Chain layered_chain(std::mt19937& random, State layers, State width, unsigned totals,
                    bool with_long) {
  Chain chain;
  for (State state = 0; state < layers * width; ++state) {
    std::uint64_t left = 12 + random() % totals;
    if (with_long && random() % 300 == 0) left <<= 35U;
    std::vector<Move> moves;
    for (int k = 0; k < 3; ++k) {
      const State to =
          (state / width + 1) * width + static_cast<State>(random() % (width + width / 4));
      moves.push_back({to, 1 + random() % (left / 3)});
      left -= moves.back().weight;
    }
    moves.push_back({totals > 1 && random() % 4 == 0 ? state : moves.front().to, left});
    chain.add_state(moves);
  }
  for (State state = 0; state < 2 * width; ++state) chain.add_final_state();
  return chain;
}

/// x = c + Px by the textbook recursion in rationals, for a chain whose moves never lead back.
std::vector<Rational> by_recursion(const Chain& chain, std::vector<Rational> x) {
  for (auto state = static_cast<State>(chain.size()); state-- > 0;) {
    Rational leaving = 1;
    for (const Edge edge : chain.edges(state)) {
      const Rational chance = ratio(chain.integer(edge.weight), chain.integer(chain.total(state)));
      edge.to == state ? leaving -= chance : x[state] += chance * x[edge.to];
    }
    x[state] /= leaving;
  }
  return x;
}

/// Cards are drawn until a colour runs out, with chances that `weights(red, black)` gives.
template <class Weights>
Chain two_colours(unsigned n, const Weights& weights) {
  const auto rule = [&](unsigned state, const auto& move) {
    if (state / 1024 == 0 || state % 1024 == 0) return;
    const auto [red, black] = weights(state / 1024, state % 1024);
    move(state - 1024, red);
    move(state - 1, black);
  };
  return explore(1025 * n, rule, 1U << 20U).chain;
}

}  // namespace

TEST_CASE("components are the classes of mutual reach, each one level above what it leads to") {
  std::mt19937 random(13);
  for (int round = 0; round < 400; ++round) {
    CAPTURE(round);
    const int size = 1 + round % 47;
    Chain chain =
        test::random_chain(random, size, 1 + round % 5, std::array{0, 2, size}[round % 3], 1);
    if (round % 2 == 0) chain = breadth_first(chain);
    std::vector<bool> stops(chain.size());
    if (round % 7 < 2) stops[random() % stops.size()] = true;
    const linear::Components components(chain, stops);
    std::vector<std::vector<bool>> reach;
    reach.reserve(chain.size());
    for (State i = 0; i < chain.size(); ++i) reach.push_back(reachable_from(chain, stops, i));
    std::vector<std::size_t> levels(components.size());
    for (std::size_t level = 0; level < components.levels(); ++level) {
      for (std::size_t k = components.level_start(level); k < levels.size(); ++k) levels[k] = level;
    }
    for (State i = 0; i < chain.size(); ++i) {
      const std::size_t index = components.index_of(i);
      REQUIRE(components[index][components.place_of(i)] == i);
      std::size_t level = 0;
      for (State j = 0; j < chain.size(); ++j) {
        REQUIRE((components.index_of(j) == index) == (reach[i][j] && reach[j][i]));
        if (reach[i][j] && !reach[j][i])
          level = std::max(level, levels[components.index_of(j)] + 1);
      }
      REQUIRE(levels[index] == level);
      REQUIRE(components.is_closed(index) == (level == 0));
    }
  }
}

TEST_CASE("wide chains without cycles agree with the plain recursion, on any number of cores") {
  std::mt19937 random(14);
  for (int round = 0; round < 16; ++round) {
    CAPTURE(round);
    Context context;
    context.set_jobs(1 + round % 3);
    const ContextScope scope(&context);
    const bool is_wide = round % 5 == 1;
    const Chain chain = layered_chain(random, is_wide ? 4 : 40, is_wide ? 5000 : 30,
                                      std::array{1U, 3U, 20U, 100'000U}[round % 4], round >= 12);
    std::vector<Rational> ones(chain.size());
    std::vector<Rational> payoffs(chain.size());
    for (State state = 0; state < chain.size(); ++state) {
      if (!chain.is_final(state)) ones[state] = 1;
      if (chain.is_final(state)) payoffs[state] = ratio(random() % 9 - Integer(4), 1 + state % 3);
    }
    const std::vector<Rational> t = by_recursion(chain, ones);
    const std::vector<Rational> paid = by_recursion(chain, payoffs);
    const StateValues found_t = lengths(chain);
    const StateValues found_paid = mean_payoffs(chain, payoffs);
    const std::vector<Rational> law = final_law(chain, 0);
    Rational paid_by_law = 0;
    for (State state = 0; state < chain.size(); ++state) {
      REQUIRE(found_t[state] == t[state]);
      REQUIRE(found_paid[state] == paid[state]);
      paid_by_law += law[state] * payoffs[state];
    }
    REQUIRE(paid_by_law == paid[0]);
  }
}

TEST_CASE("sharing a denominator does not make short values long") {
  constexpr unsigned n = 300;
  const Chain chain =
      two_colours(n, [](unsigned red, unsigned black) { return std::pair(red, black); });
  const StateValues found = lengths(chain);
  // Each card stays in the deck if it comes after all n of the other colour.
  CHECK(found[0] == 2 * n - ratio(2 * n, n + 1));
  std::size_t longest = 0;
  for (State state = 0; state < chain.size(); ++state) {
    longest = std::max(longest, bit_length(found.denominator(state)));
  }
  CHECK(longest <= 256);
}

TEST_CASE("an infinite length spreads through a wide level") {
  constexpr State width = 50;
  Chain chain;
  for (State i = 0; i < width; ++i)
    chain.add_state(std::vector<Move>{{width, 1}, {width + 1, i % 2}});
  chain.add_final_state();
  chain.add_state(std::vector<Move>{{width + 1, 1}});
  const StateValues found = lengths(chain);
  for (State i = 0; i < width; ++i) CHECK(found[i] == (i % 2 == 0 ? Expectation(1) : std::nullopt));
}

TEST_CASE("values that nothing needs are dropped, once they pass their room") {
  std::mt19937 random(15);
  const std::array chains{
      two_colours(150, [](unsigned red, unsigned black) { return std::pair(black, red); }),
      layered_chain(random, 200, 10, 20, true)};
  for (const Chain& chain : chains) {
    const StateValues all = lengths(chain);
    for (const State wanted : {State{0}, static_cast<State>(chain.size() / 2)}) {
      const StateValues few = lengths(chain, StateValues(chain.size()), {wanted, 0});
      REQUIRE(few[wanted] == all[wanted]);
      State dropped = 0;
      std::size_t kept = 0;
      for (State state = 0; state < chain.size(); ++state) {
        if (!few.has(state)) dropped = state;
        if (few.has(state)) REQUIRE(few[state] == all[state]);
        kept += few.has(state) ? 1 : 0;
      }
      CHECK(kept < chain.size() / 4);
      CHECK_THROWS_AS(few[dropped], InputError);
      CHECK_THROWS_AS(mean_payoffs(chain, few), InputError);
      CHECK_THROWS_AS(variances(chain, few, StateValues(chain.size())), InputError);
    }
    CHECK_NOTHROW(lengths(chain, StateValues(chain.size()), {0, 100'000'000}).require_all());
  }
}

TEST_CASE("dropping values leaves the chances of chains with cycles as they are") {
  std::mt19937 random(16);
  int with_drops = 0;
  for (int round = 0; round < 40; ++round) {
    CAPTURE(round);
    const Chain chain = test::random_chain(random, 120, 4, round % 4, 30);
    StateValues ends(chain.size());
    for (State state = 0; state < chain.size(); ++state) {
      if (chain.is_final(state)) ends.set(state, state, 3);
    }
    const auto wanted = static_cast<State>(random() % chain.size());
    const StateValues few = mean_payoffs(chain, ends, {wanted, 0});
    const StateValues all = mean_payoffs(chain, ends);
    REQUIRE(few.has(wanted));
    bool has_all = true;
    for (State state = 0; state < chain.size(); ++state) {
      if (few.has(state)) REQUIRE(few[state] == all[state]);
      has_all = has_all && few.has(state);
    }
    with_drops += has_all ? 0 : 1;
  }
  CHECK(with_drops > 10);
}
