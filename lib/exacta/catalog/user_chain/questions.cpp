#include "exacta/catalog/user_chain/questions.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/catalog/user_chain/answers.hpp"
#include "exacta/catalog/user_chain/loops.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/solve/chain/absorption.hpp"

namespace exacta::catalog::user_chain {
namespace {

using lang::Call;
using lang::List;
using lang::Value;
using solve::StateValues;

/// Up to this many final states, `ends` keeps the chance of each from every state.
constexpr std::size_t few_finals = 32;

/// One call's game and start.
class Play {
 public:
  explicit Play(const Call& call)
      : call_(call), known_(game_of(call)), start_(known_->game.number(call["start"])) {}

  KnownGame& known() const { return *known_; }
  Game& game() const { return known_->game; }
  State start() const { return start_; }
  Region whole() const { return game().explore(call_, start_); }
  /// The same, for a question about the end of play.
  Region whole_to_the_end() const {
    Region region = whole();
    note_looping_states(call_, game(), region);
    return region;
  }

  /// What `ask` makes of the start's course, which then has the states within so many moves.
  template <class Ask>
  Value within(std::size_t moves, const Ask& ask) const {
    Course course = known_->courses.take(start_);
    game().deepen(call_, course.near, moves);
    Value value = ask(course);
    known_->courses.put(start_, std::move(course));
    return value;
  }

  /// The answers to a question, which now include the start's. `solve` gets the states that had
  /// none, among final ones that have. Play stops too where `stops` holds.
  template <class Solve>
  std::shared_ptr<Answers> answer(Question question, const Value& subject, const Solve& solve,
                                  const std::function<bool(State)>& stops = {}) const {
    std::shared_ptr<Answers> answers = known_->answers(question, subject);
    if (answers->has(start_)) return answers;
    const Region region = game().explore(
        call_, start_, [&](State state) { return answers->has(state) || (stops && stops(state)); });
    // The chance of reaching a goal is the same whether a state loops or is final.
    if (question != Question::chance) note_looping_states(call_, game(), region);
    StateValues values = solve(region, *answers);
    known_->answer_bytes += answers->add(region, std::move(values));
    return answers;
  }

  std::shared_ptr<Answers> lengths() const {
    return answer(Question::length, {}, [](const Region& region, const Answers& answers) {
      return solve::lengths(region.chain, answers.at_ends(region));
    });
  }

  Expectation mean(Question question, const Value& subject,
                   const std::function<Rational(State)>& payoff,
                   const std::function<bool(State)>& stops = {}) const {
    const auto solve = [&](const Region& region, const Answers& answers) {
      std::vector<std::pair<State, Rational>> payoffs;
      for (State local = 0; local < region.states.size(); ++local) {
        const State state = region.states[local];
        if (region.chain.is_final(local) && !answers.has(state)) {
          payoffs.emplace_back(local, payoff(state));
        }
      }
      StateValues ends = answers.at_ends(region);
      for (const auto& [local, value] : payoffs) ends.set(local, value.get_num(), value.get_den());
      return solve::mean_payoffs(region.chain, std::move(ends));
    };
    return (*answer(question, subject, solve, stops))[start_];
  }

 private:
  const Call& call_;
  std::shared_ptr<KnownGame> known_;
  State start_;
};

/// Sorts [chance, state] pairs by state. States that have no order go by their text.
Value sorted_law(List pairs) {
  const auto sort_by = [&](const auto& less) {
    List sorted = pairs;
    std::stable_sort(sorted.begin(), sorted.end(), [&](const Value& a, const Value& b) {
      return less(a.list().back(), b.list().back());
    });
    return sorted;
  };
  try {
    return sort_by([](const Value& a, const Value& b) { return lang::order(a, b) < 0; });
  } catch (const InputError&) {
    return sort_by(
        [](const Value& a, const Value& b) { return lang::to_text(a) < lang::to_text(b); });
  }
}

Value law_value(const Game& game, const Region& region, std::vector<Rational> law) {
  List pairs;
  for (State local = 0; local < law.size(); ++local) {
    if (sgn(law[local]) == 0) continue;
    pairs.emplace_back(List{std::move(law[local]), game.position(region.states[local])});
  }
  return sorted_law(std::move(pairs));
}

/// The law of the end from the chance of each final state, which later starts use again.
std::optional<Value> remembered_ends(const Play& play) {
  play.mean(Question::reach, {}, [](State) { return Rational(0); });
  const std::vector<State> finals = play.game().finals();
  if (finals.size() > few_finals) return std::nullopt;
  List pairs;
  for (const State end : finals) {
    const Value chance = play.mean(Question::end, end,
                                   [end](State state) { return Rational(state == end ? 1 : 0); });
    if (chance != Value(0)) pairs.emplace_back(List{chance, play.game().position(end)});
  }
  return sorted_law(std::move(pairs));
}

/// The number of moves `t`. Past 10^18 it makes no difference: play is over, or past the limit.
std::size_t move_count(const Call& call) {
  const Integer t = call.integer("t");
  if (sgn(t) < 0) throw InputError("t must be at least 0, not " + lang::abbreviate(call["t"]));
  return std::min(t, Integer(1'000'000'000'000'000'000UL)).get_ui();
}

}  // namespace

Value length(const Call& call) {
  const Play play(call);
  return (*play.lengths())[play.start()];
}

Value variance(const Call& call) {
  const Play play(call);
  auto& first = play.known().first_variance;
  if (!first) first = {play.start(), solve::variance(play.whole_to_the_end().chain, 0)};
  if (first->first == play.start()) return first->second;
  const auto solve = [&](const Region& region, const Answers& answers) {
    return solve::variances(region.chain, play.lengths()->within(region), answers.at_ends(region));
  };
  return (*play.answer(Question::variance, {}, solve))[play.start()];
}

Value chance(const Call& call) {
  const Value& goal = call.function("goal");
  const Play play(call);
  solve::StateIndex<State> goals;
  const auto is_goal = [&](State state) {
    bool holds = false;
    user_states::ask(call, "goal", play.game().position(state),
                     [&](const Value& result) { holds = result.truth(); });
    if (holds) goals.number(state);
    return holds;
  };
  const auto payoff = [&](State state) { return Rational(goals.find(state) ? 1 : 0); };
  return play.mean(Question::chance, goal, payoff, is_goal);
}

Value mean(const Call& call) {
  const Value& function = call.function("payoff");
  const Play play(call);
  return play.mean(Question::mean, function, [&](State state) {
    Rational payoff;
    user_states::ask(call, "payoff", play.game().position(state),
                     [&](const Value& result) { payoff = result.rational(); });
    return payoff;
  });
}

Value ends(const Call& call) {
  const Play play(call);
  auto& first = play.known().first_ends;
  if (first && first->first == play.start()) return first->second;
  if (first) {
    if (std::optional<Value> law = remembered_ends(play)) return std::move(*law);
  }
  const Region region = play.whole_to_the_end();
  first = {play.start(), law_value(play.game(), region, solve::final_law(region.chain, 0))};
  return first->second;
}

Value stationary(const Call& call) {
  const Play play(call);
  const Region region = play.whole();
  return law_value(play.game(), region, solve::stationary_law(region.chain));
}

Value states(const Call& call) {
  const Play play(call);
  const Region region = play.whole();
  List positions;
  positions.reserve(region.states.size());
  for (const State state : region.states.positions()) {
    positions.push_back(play.game().position(state));
  }
  return positions;
}

Value ends_by(const Call& call) {
  const std::size_t t = move_count(call);
  const Play play(call);
  return play.within(t, [&](Course& course) -> Value {
    const Region& region = course.near.region;
    const auto size = static_cast<State>(region.chain.size());
    note_looping_states(call, play.game(), region, std::exchange(course.checked_for_loops, size));
    return course.laws.ends_by(region.chain, t);
  });
}

Value after(const Call& call) {
  const std::size_t t = move_count(call);
  const Play play(call);
  return play.within(t, [&](Course& course) {
    const Region& region = course.near.region;
    List pairs;
    for (auto& [local, chance] : course.laws.after(region.chain, t)) {
      pairs.emplace_back(List{std::move(chance), play.game().position(region.states[local])});
    }
    return sorted_law(std::move(pairs));
  });
}

}  // namespace exacta::catalog::user_chain
