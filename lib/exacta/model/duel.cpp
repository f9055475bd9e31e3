#include "exacta/model/duel.hpp"

namespace exacta::model {
namespace {

/// Every state of the space, in the order of their numbers.
class DuelSearch final : public Search {
 public:
  DuelSearch(const Rules& rules, const StateSpace& space, solve::DuelGraph& graph)
      : rules_(rules), space_(space), graph_(graph), was_fresh_(graph.size() == 0) {}

  std::size_t size() const override { return space_.size(); }

  Request request(std::size_t place) override {
    return {static_cast<State>(place), {.moves = true}};
  }

  void receive(std::size_t /*place*/, const Expansion& expansion) override {
    options_.clear();
    for (const solve::Move& move : expansion.moves) options_.push_back(move.to);
    graph_.add_position(options_);
    if (space_.extent().within_limits()) return;
    if (!was_fresh_) throw CacheFull();
    refuse(space_.extent(), [this](std::size_t state) {
      return rules_.describe(space_.table()[static_cast<State>(state)]);
    });
  }

 private:
  const Rules& rules_;
  const StateSpace& space_;
  solve::DuelGraph& graph_;
  bool was_fresh_;
  std::vector<State> options_;
};

}  // namespace

State Duel::solve_from(Rules& rules, PackedState start, std::size_t held_bytes) {
  const State number = space_.number(start, hash_of(start), held_bytes);
  DuelSearch search(rules, space_, graph_);
  explore(rules, space_, search, graph_.size());
  graph_.solve();
  return number;
}

std::vector<State> Duel::best_options(State state) const {
  std::vector<State> best;
  for (const State option : graph_.options(state)) {
    if (outcome(option).one_turn_earlier() == outcome(state)) best.push_back(option);
  }
  return best;
}

}  // namespace exacta::model
