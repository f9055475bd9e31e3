#include "exacta/model/questions/chain_questions.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/model/questions/known_chain.hpp"
#include "exacta/model/questions/laws.hpp"
#include "exacta/model/questions/loops.hpp"
#include "exacta/solve/chain/absorption.hpp"

namespace exacta::model {
namespace {

using lang::Call;
using lang::List;
using lang::Value;
using solve::StateValues;

/// Up to this many final states, `ends` keeps the chance of each from every state.
constexpr std::size_t few_finals = 32;
/// Past this many, `states` forgets the moves of the game.
constexpr std::size_t most_states_kept_with_values = 5'000'000;

enum class Question : std::uint8_t { length, variance, chance, mean, reach, end };

/// One call's game and start.
class Play {
 public:
  explicit Play(const Call& call)
      : call_(call), game_(chain_of(call)), start_(game_->number(call["start"])) {}

  KnownChain& game() const { return *game_; }
  State start() const { return start_; }
  Region whole() const { return game_->whole(call_); }
  /// The same, for a question about the end of play.
  Region whole_to_the_end() const {
    Region region = whole();
    note_looping_states(call_, game(), region);
    return region;
  }

  /// What `ask` makes of play from the start, which then has the states within so many moves.
  template <class Ask>
  Value within(std::size_t moves, const Ask& ask) const {
    // It is taken out while it grows, as the rule may fail, or ask about its own game.
    std::optional<FollowedPlay> followed = game_->followed.take(start_);
    if (!followed) followed.emplace(start_);
    LanguageRules rules = game_->rules(call_);
    game_->graph.deepen(rules, followed->near, moves);
    Value value = ask(*followed);
    const std::size_t bytes = followed->bytes();
    game_->followed.put(start_, *std::move(followed), bytes);
    return value;
  }

  /// The answers to a question, which now include the start's. `solve` gets the states that had
  /// none, among final ones that have. `subject` tells apart the questions of one kind.
  template <class Solve>
  std::shared_ptr<Answers> answer(Question question, const Value& subject,
                                  const Solve& solve) const {
    const Value key = List{static_cast<int>(question), subject};
    const std::shared_ptr<Answers>* known = game_->answers.find(key);
    std::shared_ptr<Answers> answers =
        known != nullptr ? *known : game_->answers.put(key, std::make_shared<Answers>(), 256);
    if (answers->has(start_)) return answers;
    Stops stops{.goals = question == Question::chance};
    if (!answers->is_empty()) stops.solved = [&](State state) { return answers->has(state); };
    LanguageRules rules =
        stops.goals ? game_->rules(call_, StateFunction(call_, "goal")) : game_->rules(call_);
    const Region region = game_->graph.explore(rules, start_, stops);
    // The chance of reaching a goal is the same whether a state loops or is final.
    if (!stops.goals) note_looping_states(call_, game(), region);
    answers->add(region, solve(region, *answers));
    game_->answers.resize(key, answers->bytes());
    return answers;
  }

  std::shared_ptr<Answers> lengths() const {
    return answer(Question::length, {}, [](const Region& region, const Answers& answers) {
      return solve::lengths(region.chain(), answers.at_ends(region));
    });
  }

  Expectation mean(Question question, const Value& subject,
                   const std::function<Rational(State)>& payoff) const {
    const auto solve = [&](const Region& region, const Answers& answers) {
      std::vector<std::pair<State, Rational>> payoffs;
      for (State local = 0; local < region.size(); ++local) {
        const State state = region.state(local);
        if (region.chain().is_final(local) && !answers.has(state)) {
          payoffs.emplace_back(local, payoff(state));
        }
      }
      StateValues ends = answers.at_ends(region);
      for (const auto& [local, value] : payoffs) ends.set(local, value.get_num(), value.get_den());
      return solve::mean_payoffs(region.chain(), std::move(ends));
    };
    return (*answer(question, subject, solve))[start_];
  }

 private:
  const Call& call_;
  std::shared_ptr<KnownChain> game_;
  State start_;
};

Value law_value(const KnownChain& game, const Region& region, std::vector<Rational> law) {
  List pairs;
  for (State local = 0; local < law.size(); ++local) {
    if (sgn(law[local]) == 0) continue;
    pairs.emplace_back(List{std::move(law[local]), game.value(region.state(local))});
  }
  return sorted_law(std::move(pairs));
}

/// The law of the end from the chance of each final state, which later starts use again.
std::optional<Value> remembered_ends(const Play& play) {
  play.mean(Question::reach, {}, [](State) { return Rational(0); });
  const std::vector<State> finals = play.game().graph.finals();
  if (finals.size() > few_finals) return std::nullopt;
  List pairs;
  for (const State end : finals) {
    const Value chance = play.mean(Question::end, end,
                                   [end](State state) { return Rational(state == end ? 1 : 0); });
    if (chance != Value(0)) pairs.emplace_back(List{chance, play.game().value(end)});
  }
  return sorted_law(std::move(pairs));
}

}  // namespace

Value length(const Call& call) {
  const Play play(call);
  return (*play.lengths())[play.start()];
}

Value variance(const Call& call) {
  const Play play(call);
  auto& first = play.game().first_variance;
  if (!first) first = {play.start(), solve::variance(play.whole_to_the_end().chain(), 0)};
  if (first->first == play.start()) return first->second;
  const auto solve = [&](const Region& region, const Answers& answers) {
    return solve::variances(region.chain(), play.lengths()->within(region),
                            answers.at_ends(region));
  };
  return (*play.answer(Question::variance, {}, solve))[play.start()];
}

Value chance(const Call& call) {
  const Value& goal = call.function("goal");
  const Play play(call);
  const auto solve = [](const Region& region, const Answers& answers) {
    StateValues ends = answers.at_ends(region);
    for (const State local : region.goals()) ends.set(local, Integer(1), Integer(1));
    return solve::mean_payoffs(region.chain(), std::move(ends));
  };
  return (*play.answer(Question::chance, goal, solve))[play.start()];
}

Value mean(const Call& call) {
  const StateFunction function(call, "payoff");
  const Play play(call);
  return play.mean(Question::mean, call["payoff"], [&](State state) {
    Rational payoff;
    function.ask(play.game().value(state), [&](const Value& result) {
      if (result.is_symbolic()) throw HasSymbols();
      payoff = result.rational();
    });
    return payoff;
  });
}

Value ends(const Call& call) {
  const Play play(call);
  auto& first = play.game().first_ends;
  if (first && first->first == play.start()) return first->second;
  if (first) {
    if (std::optional<Value> law = remembered_ends(play)) return std::move(*law);
  }
  const Region region = play.whole_to_the_end();
  first = {play.start(), law_value(play.game(), region, solve::final_law(region.chain(), 0))};
  return first->second;
}

Value stationary(const Call& call) {
  const Play play(call);
  const Region region = play.whole();
  return law_value(play.game(), region, solve::stationary_law(region.chain()));
}

Value states(const Call& call) {
  std::shared_ptr<KnownChain> game = chain_of(call);
  std::optional<Region> region = game->whole(call);
  std::vector<State> numbers(region->size());
  for (State local = 0; local < numbers.size(); ++local) numbers[local] = region->state(local);
  region.reset();
  // The values of very many states need the room that the moves between them take.
  if (numbers.size() > most_states_kept_with_values && game.use_count() == 2) {
    forget_chain(call);
    game->graph.drop_moves();
  }
  List values;
  values.reserve(numbers.size());
  for (const State state : numbers) {
    values.push_back(game->value(state));
    throw_if_cancelled();
  }
  return values;
}

Value ends_by(const Call& call) {
  const std::size_t t = move_count(call);
  const Play play(call);
  return play.within(t, [&](FollowedPlay& followed) -> Value {
    const Region& region = followed.near.region;
    const auto size = static_cast<State>(region.chain().size());
    note_looping_states(call, play.game(), region, std::exchange(followed.checked_for_loops, size));
    return followed.laws.ends_by(region.chain(), t);
  });
}

Value after(const Call& call) {
  const std::size_t t = move_count(call);
  const Play play(call);
  return play.within(t, [&](FollowedPlay& followed) {
    const Region& region = followed.near.region;
    List pairs;
    for (auto& [local, chance] : followed.laws.after(region.chain(), t)) {
      pairs.emplace_back(List{std::move(chance), play.game().value(region.state(local))});
    }
    return sorted_law(std::move(pairs));
  });
}

}  // namespace exacta::model
