#include <cmath>

#include "exacta/base/errors.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/games/josephus/circle.hpp"
#include "exacta/games/josephus/favourite.hpp"
#include "exacta/games/josephus/fixed_step.hpp"
#include "exacta/games/josephus/recent_circles.hpp"
#include "exacta/games/josephus/symbolic.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/solve/chain/symbolic/validity.hpp"

namespace exacta::catalog {
namespace {

using josephus::Distribution;
using josephus::StepLaw;
using lang::Call;
using lang::Value;

Value equal_weights() { return std::string("equal"); }

std::vector<Integer> steps_of(const Call& call) {
  std::vector<Integer> steps;
  for (const Rational& step : call.rationals("steps")) {
    if (!is_integer(step)) throw InputError("steps must be whole numbers");
    steps.push_back(step.get_num());
  }
  return steps;
}

josephus::SymbolicStepLaw symbolic_law(const Call& call) {
  std::vector<RationalFunction> weights;
  for (const Value& weight : call.list("weights")) {
    if (!weight.is_rational() && !weight.is_symbolic()) {
      throw InputError("weights must be rationals or formulas, not " + lang::describe(weight));
    }
    weights.push_back(weight.rational_function());
  }
  return {steps_of(call), weights};
}

/// Whether the chances of the steps hold symbols, which those of the weights [p, 2p] do not.
bool has_symbols(const Call& call) {
  return call["weights"].holds_symbol() && !symbolic_law(call).as_numbers();
}

StepLaw law_of(const Call& call) {
  if (call["weights"] == equal_weights()) return StepLaw(steps_of(call));
  if (!call["weights"].holds_symbol()) return {steps_of(call), call.rationals("weights")};
  if (std::optional<StepLaw> law = symbolic_law(call).as_numbers()) return std::move(*law);
  throw InputError(
      "which seat is likeliest depends on the symbols in weights. Give them values, or ask for "
      "josephus.chances");
}

Value symbolic_chances(const Call& call,
                       std::vector<RationalFunction> (*method)(int,
                                                               const josephus::SymbolicStepLaw&)) {
  const josephus::SymbolicStepLaw law = symbolic_law(call);
  Value chances = Value::list_of(method(call.size("n", 1), law));
  if (const auto note = solve::validity_note(law.chances())) call.note(*note);
  return chances;
}

const Distribution& circle_of(const Call& call) {
  const int n = call.size("n", 1, josephus::max_distribution);
  return call.state<josephus::RecentCircles>().of(n, law_of(call));
}

int played_size(const Call& call) { return call.size("n", 1, josephus::max_played_circle); }

std::vector<int> played_order(const Call& call) {
  return josephus::order_by_rules(played_size(call), call.integer("step"));
}

std::vector<Rational> played_chances(const Call& call) {
  return josephus::chances_by_rules(played_size(call), law_of(call));
}

bool small_circle(const Call& call) { return call.integer("n") <= 2000; }

bool few_games(const Call& call) {
  if (!small_circle(call)) return false;
  if (has_symbols(call)) {
    const auto steps = static_cast<double>(call.list("steps").size());
    return std::pow(steps, call.size("n", 1) - 1) <= 1 << 13;
  }
  const StepLaw law = law_of(call);
  return law.bits_a_move() <= 64 && bit_length(law.steps().back().length) <= 256 &&
         josephus::game_count(call.size("n", 1), law) <= 1 << 19;
}

void add_fixed_step(lang::Registry& registry) {
  const std::vector<lang::Parameter> parameters{{"n"}, lang::with_default("step", 2)};
  const std::string playing = "playing the game on a list";
  registry.add({
      .name = "josephus.winner",
      .parameters = parameters,
      .summary = "The last of n players in a circle, when every step-th is removed.",
      .limit = "fast: with L = step * (1 + ln(n/step)), or L = n if n <= step: L <= 5*10^9 where "
               "both are below 2^62, and else L * (300 + the digits of the larger) <= 3.1*10^11; n "
               "of at most 1,000 digits for a step from 10^5 on. That allows n of 1,000 digits "
               "with a step of 10^5, n < 2^62 with a step of 10^8, and n = 10^8 with a step of "
               "1,000 digits; rules: n <= 200,000",
      .example = "josephus.winner(41, step=3)",
      .refused = {"josephus.winner(0)", "josephus.winner(5, step=0)", "josephus.winner(5/2)",
                  "josephus.winner(10^30, step=10^20)", "josephus.winner(10^1000, step=10^7)",
                  "josephus.winner(10^1000, step=10^5)"},
      .methods = {{"fast", "the recursion on the size of the circle, many laps at a time",
                   [](const Call& call) -> Value {
                     return josephus::winner(call.integer("n"), call.integer("step"));
                   },
                   small_circle},
                  {"rules", playing,
                   [](const Call& call) -> Value { return played_order(call).back(); },
                   small_circle}},
  });
  registry.add({
      .name = "josephus.order",
      .parameters = parameters,
      .summary = "All n players in the order they leave the circle, the winner last.",
      .limit = "fast: n <= 20,000,000, and n times the bits of the step at most 10^12; rules: n <= "
               "200,000",
      .example = "josephus.order(7, step=3)",
      .refused = {"josephus.order(0)", "josephus.order(5, step=-1)", "josephus.order(20000001)"},
      .methods = {{"fast", "counting the players left in a Fenwick tree",
                   [](const Call& call) {
                     const int n = call.size("n", 1, josephus::max_order);
                     return Value::list_of(josephus::order(n, call.integer("step")));
                   },
                   small_circle},
                  {"rules", playing,
                   [](const Call& call) { return Value::list_of(played_order(call)); },
                   small_circle}},
      .remembered = true,
  });
  registry.add({
      .name = "josephus.circle",
      .parameters = {{"n"}, {"steps"}},
      .summary = "The players left after moves of these steps, clockwise from the last gap.",
      .limit = "n <= 200,000",
      .example = "josephus.circle(6, [2, 3])",
      .refused = {"josephus.circle(2, [2, 2])", "josephus.circle(5, [0])",
                  "josephus.circle(200001, [])"},
      .methods = {{"rules", playing,
                   [](const Call& call) {
                     return Value::list_of(
                         josephus::circle_after(played_size(call), steps_of(call)));
                   }}},
  });
}

void add_random_steps(lang::Registry& registry) {
  const std::vector<lang::Parameter> parameters{
      {"n"}, lang::with_default("steps", lang::List{2, 3}), {"weights", "equal", equal_weights()}};
  const std::string limit =
      "fast: n <= 100,000, less for many steps or long weights (70,000 for three equal steps, "
      "50,000 for six); rules: 2^26 sequences of steps, which is n <= 27 for two steps";
  const std::string recursion = "the recursion on the size of the circle";
  const std::string playing = "playing every sequence of steps";
  registry.add({
      .name = "equal",
      .parameters = {},
      .summary = "As the weights of a Josephus game: every step is equally likely.",
      .limit = "none",
      .example = "josephus.chances(3, weights=equal)",
      .methods = lang::only([](const Call&) { return equal_weights(); }),
  });
  registry.add({
      .name = "josephus.chances",
      .parameters = parameters,
      .summary = "Each seat's chance of winning, when every move draws its step at random.",
      .limit = limit + "; with symbols, fast: n <= 500, less for several; rules: 2^20 sequences",
      .example = "josephus.chances(6, steps=[1, 4], weights=[1, 2])",
      .refused = {"josephus.chances(0)", "josephus.chances(100001)", "josephus.chances(5, [])",
                  "josephus.chances(5, [0, 1])", "josephus.chances(5, [3/2])",
                  "josephus.chances(5, weights=[1])", "josephus.chances(5, weights=[0, 0])",
                  "josephus.chances(5, weights=[2, -1])", "josephus.chances(50000, 1..100)",
                  "josephus.chances(10000, weights=[1, 10^100])",
                  R"(josephus.chances(501, weights=[1, symbol("p")]))"},
      .methods = {{"fast", recursion,
                   [](const Call& call) {
                     if (has_symbols(call)) return symbolic_chances(call, josephus::chances);
                     return Value::list_of(circle_of(call).chances());
                   },
                   few_games},
                  {"rules", playing,
                   [](const Call& call) {
                     if (has_symbols(call))
                       return symbolic_chances(call, josephus::chances_by_rules);
                     return Value::list_of(played_chances(call));
                   },
                   few_games}},
      .remembered = true,
  });
  registry.add({
      .name = "josephus.favourite",
      .parameters = parameters,
      .summary = "The seat that is likeliest to win with random steps; the lowest, in a tie.",
      .limit = limit,
      .example = "josephus.favourite(12)",
      .refused = {"josephus.favourite(0)", "josephus.favourite(100001)",
                  R"(josephus.favourite(5, weights=[1, symbol("p")]))"},
      .methods = {{"fast", recursion,
                   [](const Call& call) -> Value { return circle_of(call).favourite(); },
                   few_games},
                  {"rules", playing,
                   [](const Call& call) -> Value {
                     return josephus::favourite_by_rules(played_size(call), law_of(call));
                   },
                   few_games}},
      .remembered = true,
  });
}

}  // namespace

void add_josephus(lang::Registry& registry) {
  add_fixed_step(registry);
  add_random_steps(registry);
}

}  // namespace exacta::catalog
