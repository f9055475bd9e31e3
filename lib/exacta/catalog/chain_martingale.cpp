#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/catalog/user_chain/answers.hpp"
#include "exacta/catalog/user_chain/loops.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/solve/chain/martingale.hpp"
#include "exacta/solve/chain/steps.hpp"

namespace exacta::catalog {
namespace {

using lang::Call;
using lang::Value;
using solve::State;
using user_chain::Game;
using user_chain::Region;

Value drift(const Call& call) {
  call.function("f");
  const auto known = user_chain::game_of(call);
  const Region region = known->game.explore(call, known->game.number(call["start"]));
  user_chain::note_looping_states(call, known->game, region);
  std::vector<Rational> scores;
  scores.reserve(region.states.size());
  for (const State state : region.states.positions()) {
    user_states::ask(call, "f", known->game.position(state),
                     [&](const Value& f) { scores.push_back(f.rational()); });
  }
  return Value::list_of(solve::drifts(region.chain, scores));
}

solve::Features features_of(const Call& call, const Game& game, const Region& region) {
  std::optional<solve::Features> features;
  std::vector<Rational> row;
  for (State local = 0; local < region.states.size(); ++local) {
    user_states::ask(
        call, "features", game.position(region.states[local]), [&](const Value& result) {
          const lang::List& values = result.list();
          if (!features) features.emplace(region.states.size(), values.size());
          if (values.size() != features->count()) {
            throw InputError(fmt::format("the list has length {}, but the start's has length {}",
                                         values.size(), features->count()));
          }
          row.resize(values.size());
          for (std::size_t k = 0; k < row.size(); ++k) {
            if (values[k].is_truth() || values[k].is_small()) {
              row[k] = values[k].is_truth() ? long{values[k].truth()} : values[k].small();
            } else {
              row[k] = values[k].rational();
            }
          }
          features->set(local, row);
        });
  }
  return std::move(*features);
}

/// The states that stand in the way, each with the drifts of its features.
std::string conflict_text(const Game& game, const Region& region, const solve::Features& features,
                          const std::vector<State>& conflict) {
  constexpr std::size_t most_shown = 12;
  std::string text;
  std::vector<Rational> column(features.states());
  for (std::size_t i = 0; i < std::min(conflict.size(), most_shown); ++i) {
    const State state = conflict[i];
    std::vector<Rational> changes;
    for (std::size_t k = 0; k < features.count(); ++k) {
      column[state] = features.value(state, k);
      for (const solve::Edge edge : region.chain.edges(state)) {
        column[edge.to] = features.value(edge.to, k);
      }
      changes.push_back(solve::drift(region.chain, state, column));
    }
    text += fmt::format("\n  in the state {} the features drift by {}",
                        lang::abbreviate(game.position(region.states[state])),
                        lang::abbreviate(Value::list_of(std::move(changes))));
  }
  if (conflict.size() > most_shown) {
    text += fmt::format("\n  and {} more states", conflict.size() - most_shown);
  }
  return text;
}

Value martingale(const Call& call) {
  call.function("features");
  const Rational wanted = call.rational("drift");
  const auto known = user_chain::game_of(call);
  const Region region = known->game.explore(call, known->game.number(call["start"]));
  // A state that loops has drift 0, so it stands in the way of any other.
  if (sgn(wanted) != 0) user_chain::note_looping_states(call, known->game, region);
  const solve::Features features = features_of(call, known->game, region);
  solve::Martingale found = solve::find_martingale(region.chain, features, wanted);
  if (!found.weights) {
    const std::string reason =
        sgn(wanted) != 0 ? fmt::format("no weights give drift {} in every state; these conflict:",
                                       lang::abbreviate(call["drift"]))
        : found.conflict.empty()
            ? "no weights give a score that is not constant"
            : "no weights give drift 0 and a score that is not constant; these states conflict:";
    throw NoAnswerError(reason + conflict_text(known->game, region, features, found.conflict));
  }
  if (!found.free.empty()) {
    for (std::size_t& feature : found.free) ++feature;
    call.note("chain.martingale: the weights are not unique; the free ones, at the places " +
              lang::abbreviate(Value::list_of(found.free)) + ", are set to 0");
  }
  return Value::list_of(std::move(*found.weights));
}

}  // namespace

void add_chain_martingale(lang::Registry& registry) {
  const std::string ruin = "(x -> if(x == 0 or x == 5, [], uniform([x - 1, x + 1])), 2, ";
  registry.add({
      .name = "chain.drift",
      .parameters = {{"moves"}, {"start"}, {"f"}},
      .summary = "The distinct expected changes of f in one move, over the states still in play.",
      .limit = user_states::limit_text,
      .example = "chain.drift" + ruin + "x -> x^2)",
      .refused = {"chain.drift" + ruin + "x -> [x])"},
      .methods = user_chain::method_with_room(drift, "every reachable state"),
  });
  registry.add({
      .name = "chain.martingale",
      .parameters = {{"moves"}, {"start"}, {"features"}, lang::with_default("drift", 0)},
      .summary = "Weights w for which w . features(state) has this drift in every state in play.",
      .limit = std::string(user_states::limit_text) + "; 500 features, and 10^8 values of them",
      .example = "chain.martingale" + ruin + "x -> [x^2, x^3], drift=1)",
      .refused = {"chain.martingale" + ruin + "x -> x)",
                  "chain.martingale" + ruin + "x -> repeat(x, 501))"},
      .methods = user_chain::method_with_room(martingale, "one equation for each reachable state"),
  });
}

}  // namespace exacta::catalog
