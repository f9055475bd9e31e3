// What the headers in catalog/user_chain/ offered, as adapters over model/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "exacta/compat/user_states.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/model/language/move_list.hpp"
#include "exacta/model/questions/chain_questions.hpp"
#include "exacta/model/questions/known_chain.hpp"

namespace exacta::catalog::user_chain {

using model::after;
using model::chance;
using model::check_moves;
using model::ends;
using model::ends_by;
using model::length;
using model::mean;
using model::states;
using model::stationary;
using model::uniform;
using model::variance;
using model::weighted;
using solve::State;
using Crowded = model::CacheFull;

struct Region {
  solve::Chain chain;
  solve::StateIndex<State> states;
};

class Game {
 public:
  State number(const lang::Value& position) { return known_->number(position); }
  lang::Value position(State state) const { return known_->value(state); }
  const std::vector<State>& finals() const { return known_->graph.finals(); }
  std::size_t bytes() const { return known_->bytes(); }
  user_states::Extent extent() const;
  Region explore(const lang::Call& call, State start, const std::function<bool(State)>& stops = {},
                 std::size_t depth = std::numeric_limits<std::size_t>::max());

 private:
  friend std::shared_ptr<struct KnownGame> game_of(const lang::Call& call);

  /// Copies of a Game share their states, whose numbers never change.
  std::shared_ptr<model::KnownChain> known_ = std::make_shared<model::KnownChain>();
};

class Answers {
 public:
  bool has(State state) const { return answers_.has(state); }
  Expectation operator[](State state) const { return answers_[state]; }
  solve::StateValues within(const Region& region) const {
    return answers_.within({region.chain, region.states});
  }
  solve::StateValues at_ends(const Region& region) const {
    return answers_.at_ends({region.chain, region.states});
  }
  std::size_t add(const Region& region, solve::StateValues values);

 private:
  model::Answers answers_;
};

enum class Question : std::uint8_t { length, variance, chance, mean, reach, end };

struct KnownGame {
  std::shared_ptr<Answers> answers(Question question, const lang::Value& subject = {});

  Game game;
  std::unordered_map<lang::Value, std::shared_ptr<Answers>, lang::ValueHash> questions;
  std::size_t answer_bytes = 0;
  std::optional<std::pair<State, Expectation>> first_variance;
  std::optional<std::pair<State, lang::Value>> first_ends;
};

std::shared_ptr<KnownGame> game_of(const lang::Call& call);

std::vector<lang::Method> method_with_room(lang::Value (*question)(const lang::Call&),
                                           std::string how);

}  // namespace exacta::catalog::user_chain
