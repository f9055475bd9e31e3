#include "exacta/model/questions/score_questions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/model/questions/loops.hpp"
#include "exacta/solve/chain/martingale.hpp"
#include "exacta/solve/chain/steps.hpp"

namespace exacta::model {
namespace {

using lang::Call;
using lang::Value;

solve::Features features_of(const Call& call, const KnownChain& game, const Region& region) {
  const StateFunction function(call, "features");
  std::optional<solve::Features> features;
  std::vector<Rational> row;
  for (State local = 0; local < region.size(); ++local) {
    function.ask(game.value(region.state(local)), [&](const Value& result) {
      const lang::List& values = result.list();
      if (!features) features.emplace(region.size(), values.size());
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
std::string conflict_text(const KnownChain& game, const Region& region,
                          const solve::Features& features, const std::vector<State>& conflict) {
  constexpr std::size_t most_shown = 12;
  std::string text;
  std::vector<Rational> column(features.states());
  for (std::size_t i = 0; i < std::min(conflict.size(), most_shown); ++i) {
    const State state = conflict[i];
    std::vector<Rational> changes;
    for (std::size_t k = 0; k < features.count(); ++k) {
      column[state] = features.value(state, k);
      for (const solve::Edge edge : region.chain().edges(state)) {
        column[edge.to] = features.value(edge.to, k);
      }
      changes.push_back(solve::drift(region.chain(), state, column));
    }
    text += fmt::format("\n  in the state {} the features drift by {}",
                        lang::abbreviate(game.value(region.state(state))),
                        lang::abbreviate(Value::list_of(std::move(changes))));
  }
  if (conflict.size() > most_shown) {
    text += fmt::format("\n  and {} more states", conflict.size() - most_shown);
  }
  return text;
}

}  // namespace

Value drift(const Call& call) {
  const StateFunction f(call, "f");
  const auto known = chain_of(call);
  const Region region = known->whole(call);
  note_looping_states(call, *known, region);
  std::vector<Rational> scores;
  scores.reserve(region.size());
  for (State local = 0; local < region.size(); ++local) {
    f.ask(known->value(region.state(local)),
          [&](const Value& score) { scores.push_back(score.rational()); });
  }
  return Value::list_of(solve::drifts(region.chain(), scores));
}

Value martingale(const Call& call) {
  call.function("features");
  const Rational wanted = call.rational("drift");
  const auto known = chain_of(call);
  const Region region = known->whole(call);
  // A state that loops has drift 0, so it stands in the way of any other.
  if (sgn(wanted) != 0) note_looping_states(call, *known, region);
  const solve::Features features = features_of(call, *known, region);
  solve::Martingale found = solve::find_martingale(region.chain(), features, wanted);
  if (!found.weights) {
    const std::string reason =
        sgn(wanted) != 0 ? fmt::format("no weights give drift {} in every state; these conflict:",
                                       lang::abbreviate(call["drift"]))
        : found.conflict.empty()
            ? "no weights give a score that is not constant"
            : "no weights give drift 0 and a score that is not constant; these states conflict:";
    throw NoAnswerError(reason + conflict_text(*known, region, features, found.conflict));
  }
  if (!found.free.empty()) {
    for (std::size_t& feature : found.free) ++feature;
    call.note("chain.martingale: the weights are not unique; the free ones, at the places " +
              lang::abbreviate(Value::list_of(found.free)) + ", are set to 0");
  }
  return Value::list_of(std::move(*found.weights));
}

}  // namespace exacta::model
