// What a Session remembers of users' chains: each game's states, and each question's answers.
// A new start costs only the states that no earlier start could reach.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "exacta/catalog/user_chain/game.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/solve/chain/law_over_time.hpp"
#include "exacta/solve/chain/state_values.hpp"

namespace exacta::catalog::user_chain {

/// The answers to one question, from the states that have been solved.
class Answers {
 public:
  bool has(State state) const { return state < places_.size() && places_[state].solve != none; }
  Expectation operator[](State state) const {
    return solves_[places_[state].solve][places_[state].state];
  }
  /// The known answers for a region's states, or for its final ones, and 0 for the others.
  solve::StateValues within(const Region& region) const { return copy(region, false); }
  solve::StateValues at_ends(const Region& region) const { return copy(region, true); }
  /// Returns how many bytes that took.
  std::size_t add(const Region& region, solve::StateValues values);

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  struct Place {
    std::uint32_t solve = none;
    State state = 0;
  };
  solve::StateValues copy(const Region& region, bool only_ends) const;

  std::vector<Place> places_;
  std::vector<solve::StateValues> solves_;
};

/// Play from one start, followed move by move as far as it has been asked about.
struct Course {
  explicit Course(State start) : near(start) {}
  std::size_t bytes() const;

  Neighbourhood near;
  solve::LawOverTime laws{0};
  /// How many of its states have been looked at for a note on loops.
  State checked_for_loops = 0;
};

/// The courses of a game by their start. Others are forgotten once they hold much memory.
class Courses {
 public:
  /// Hands the course over, since a rule may ask about its own game while the course grows.
  Course take(State start);
  void put(State start, Course course);
  std::size_t bytes() const { return bytes_; }

 private:
  std::unordered_map<State, Course> by_start_;
  std::size_t bytes_ = 0;
};

enum class Question : std::uint8_t { length, variance, chance, mean, reach, end };

struct KnownGame {
  /// `subject` tells apart the questions of one kind: a goal, a payoff or a final state.
  std::shared_ptr<Answers> answers(Question question, const lang::Value& subject = {});

  Game game;
  std::unordered_map<lang::Value, std::shared_ptr<Answers>, lang::ValueHash> questions;
  std::size_t answer_bytes = 0;
  /// The first start that each was asked from, as one start alone has a quicker way.
  std::optional<std::pair<State, Expectation>> first_variance;
  std::optional<std::pair<State, lang::Value>> first_ends;
  Courses courses{};
};

/// The game of the call's `moves`. Others are forgotten once they hold much memory.
std::shared_ptr<KnownGame> game_of(const lang::Call& call);

/// The one method of a name that asks about `game_of(call)`. Remembered states count towards the
/// limits, and where they leave no room the question is asked afresh. So whether the states fit
/// never depends on earlier calls.
std::vector<lang::Method> method_with_room(lang::Value (*question)(const lang::Call&),
                                           std::string how);

}  // namespace exacta::catalog::user_chain
