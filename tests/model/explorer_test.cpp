// The explorer on rules in C++, beside the plain one in solve/chain/explore.hpp.
#include <atomic>
#include <random>
#include <string>

#include "exacta/base/context.hpp"
#include "exacta/model/chain_graph.hpp"
#include "exacta/solve/chain/explore.hpp"
#include "support/catch.hpp"

namespace exacta::model {
namespace {

/// A random graph on the numbers below `size`. Some states are final, and some have many moves.
struct RandomGame {
  std::uint32_t size;
  std::uint32_t seed;

  template <class Move>
  void operator()(std::uint32_t state, const Move& move) const {
    std::minstd_rand random(state * 7919 + seed + 1);
    random.discard(3);
    const auto count = state == 0 ? 3 : random() % 40 == 0 ? 200 : random() % 5;
    for (std::size_t i = 0; i < count; ++i) {
      const auto next = static_cast<std::uint32_t>((state + random() % 150) % size);
      move(next, 1 + random() % 3);
    }
  }
};

class RandomRules : public Rules {
 public:
  /// Helpers throw on multiples of `refused`, and all rules on the state `faulty`.
  RandomRules(RandomGame game, std::uint64_t steps_a_state, std::uint32_t refused,
              std::uint32_t faulty = UINT32_MAX)
      : game_(game), steps_a_state_(steps_a_state), refused_(refused), faulty_(faulty) {}

  bool expand(PackedState packed, Wanted /*wanted*/, Successors& successors) override {
    const auto state = static_cast<std::uint32_t>(std::stoul(std::string(packed)));
    // A rare state costs far more than its batch was planned for.
    steps_ += state % 97 == 0 ? 100'000 * steps_a_state_ : steps_a_state_;
    game_(state, [&](std::uint32_t next, std::uint64_t weight) {
      successors.add(std::to_string(next), weight);
    });
    if (state >= faulty_ || (is_helper_ && state % refused_ == 0))
      throw InputError(describe(packed));
    return false;
  }
  std::unique_ptr<Rules> helper(std::size_t /*number*/) override {
    auto helper = std::make_unique<RandomRules>(game_, steps_a_state_, refused_, faulty_);
    helper->is_helper_ = true;
    ++helpers;
    return helper;
  }
  std::uint64_t steps() const override { return steps_; }
  std::string describe(PackedState state) const override { return std::string(state); }

  int helpers = 0;

 private:
  RandomGame game_;
  std::uint64_t steps_a_state_;
  std::uint32_t refused_;
  std::uint32_t faulty_;
  bool is_helper_ = false;
  std::uint64_t steps_ = 0;
};

std::vector<std::uint64_t> written_out(const solve::Chain& chain) {
  std::vector<std::uint64_t> numbers;
  for (State state = 0; state < chain.size(); ++state) {
    numbers.push_back(chain.edges(state).size());
    for (const solve::Edge edge : chain.edges(state)) {
      numbers.insert(numbers.end(), {edge.to, edge.weight});
    }
  }
  return numbers;
}

TEST_CASE("any number of threads gives the chain and the numbering of the plain explorer") {
  const int threads = GENERATE(1, 2, 5);
  const std::uint64_t steps_a_state = GENERATE(1, 300, 50'000);
  const std::uint32_t refused = GENERATE(2500, UINT32_MAX);
  CAPTURE(threads, steps_a_state, refused);
  Context context;
  context.set_jobs(threads);
  const ContextScope scope(&context);
  const RandomGame game{6000, static_cast<std::uint32_t>(threads + steps_a_state)};
  RandomRules rules(game, steps_a_state, refused);
  ChainGraph graph;
  for (const std::uint32_t start : {0, 4321, 0}) {
    const auto plain = solve::explore(start, game, game.size);
    const Region region = graph.explore(rules, graph.number(std::to_string(start)));
    REQUIRE(written_out(region.chain()) == written_out(plain.chain));
    std::vector<std::uint32_t> states;
    for (State local = 0; local < region.size(); ++local) {
      states.push_back(
          static_cast<State>(std::stoul(std::string(graph.packed(region.state(local))))));
    }
    REQUIRE(states == plain.states.positions());
  }
  CHECK(graph.extent().states > 5000);
  if (steps_a_state > 1) CHECK(rules.helpers >= std::min(threads, 2));
}

TEST_CASE("the error is that of the first faulty state, for any number of threads") {
  const RandomGame game{6000, 1};
  const auto plain = solve::explore(std::uint32_t{0}, game, game.size);
  const auto first =
      std::ranges::find_if(plain.states.positions(), [](auto x) { return x >= 3000; });
  Context context;
  context.set_jobs(GENERATE(1, 2, 5));
  const ContextScope scope(&context);
  RandomRules rules(game, 5000, UINT32_MAX, 3000);
  ChainGraph graph;
  CHECK_THROWS_WITH(graph.explore(rules, graph.number("0")), std::to_string(*first));
}

TEST_CASE("steps limit only a game that is large already") {
  CHECK(Extent{.states = small_game_states, .steps = 2 * max_steps}.within_limits());
  CHECK(Extent{.states = max_states, .steps = max_steps}.within_limits());
  const Extent costly{.states = small_game_states + 1, .steps = max_steps + 1};
  CHECK_FALSE(costly.within_limits());
  CHECK_THROWS_WITH(refuse(costly, [](std::size_t i) { return std::to_string(i); }),
                    test::has("steps of its rule") && test::has("state 1500001: 1500000"));
}

}  // namespace
}  // namespace exacta::model
