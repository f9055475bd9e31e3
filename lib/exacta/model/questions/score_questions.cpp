#include "exacta/model/questions/score_questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "exacta/base/errors.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/model/questions/loops.hpp"
#include "exacta/model/questions/symbolic_questions.hpp"
#include "exacta/solve/chain/martingale.hpp"
#include "exacta/solve/chain/steps.hpp"
#include "exacta/solve/chain/symbolic/martingale.hpp"

namespace exacta::model {
namespace {

using lang::Call;
using lang::Value;

void require_feature_count(std::size_t count, std::size_t at_the_start) {
  if (count == at_the_start) return;
  throw InputError(
      fmt::format("the list has length {}, but the start's has length {}", count, at_the_start));
}

solve::Features features_of(const Call& call, const KnownChain& game, const Region& region) {
  const StateFunction function(call, "features");
  std::optional<solve::Features> features;
  std::vector<Rational> row;
  for (State local = 0; local < region.size(); ++local) {
    function.ask(game.value(region.state(local)), [&](const Value& result) {
      const lang::List& values = result.list();
      if (!features) features.emplace(region.size(), values.size());
      require_feature_count(values.size(), features->count());
      row.resize(values.size());
      for (std::size_t k = 0; k < row.size(); ++k) {
        if (values[k].is_truth() || values[k].is_small()) {
          row[k] = values[k].is_truth() ? long{values[k].truth()} : values[k].small();
        } else {
          if (values[k].is_symbolic()) throw HasSymbols();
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
                          const std::vector<State>& conflict,
                          const std::function<Value(State)>& drifts_in) {
  constexpr std::size_t most_shown = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(conflict.size(), most_shown); ++i) {
    text += fmt::format("\n  in the state {} the features drift by {}",
                        lang::abbreviate(game.value(region.state(conflict[i]))),
                        lang::abbreviate(drifts_in(conflict[i])));
  }
  if (conflict.size() > most_shown) {
    text += fmt::format("\n  and {} more states", conflict.size() - most_shown);
  }
  return text;
}

/// The weights that were found, or else the error that says why there are none.
template <class Martingale>
Value weights_or_conflict(const Call& call, const KnownChain& game, const Region& region,
                          Martingale found, const std::function<Value(State)>& drifts_in) {
  if (!found.weights) {
    const std::string reason =
        call["drift"] != Value(0)
            ? fmt::format("no weights give drift {} in every state; these conflict:",
                          lang::abbreviate(call["drift"]))
        : found.conflict.empty()
            ? "no weights give a score that is not constant"
            : "no weights give drift 0 and a score that is not constant; these states conflict:";
    throw NoAnswerError(reason + conflict_text(game, region, found.conflict, drifts_in));
  }
  if (!found.free.empty()) {
    for (std::size_t& feature : found.free) ++feature;
    call.note("chain.martingale: the weights are not unique; the free ones, at the places " +
              lang::abbreviate(Value::list_of(found.free)) + ", are set to 0");
  }
  return Value::list_of(std::move(*found.weights));
}

/// Each feature's value in every state.
std::vector<std::vector<RationalFunction>> symbolic_features(const Call& call,
                                                             const KnownChain& game,
                                                             const Region& region) {
  const StateFunction function(call, "features");
  std::vector<std::vector<RationalFunction>> features;
  for (State local = 0; local < region.size(); ++local) {
    function.ask(game.value(region.state(local)), [&](const Value& result) {
      const lang::List& values = result.list();
      if (local == 0) features.resize(values.size());
      require_feature_count(values.size(), features.size());
      if (values.size() > solve::max_features ||
          values.size() * region.size() > solve::max_symbolic_feature_cells) {
        throw LimitError(fmt::format(
            "{} features in {} states are past the limit with symbols: 500 features, and "
            "2,000,000 values in all",
            values.size(), region.size()));
      }
      for (std::size_t k = 0; k < values.size(); ++k) {
        const Value& value = values[k];
        features[k].push_back((value.is_truth() ? int{value.truth()} : value).rational_function());
      }
    });
  }
  return features;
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
    f.ask(known->value(region.state(local)), [&](const Value& score) {
      if (score.is_symbolic()) throw HasSymbols();
      scores.push_back(score.rational());
    });
  }
  return Value::list_of(solve::drifts(region.chain(), scores));
}

Value martingale(const Call& call) {
  call.function("features");
  if (call["drift"].is_symbolic()) throw HasSymbols();
  const Rational wanted = call.rational("drift");
  const auto known = chain_of(call);
  const Region region = known->whole(call);
  // A state that loops has drift 0, so it stands in the way of any other.
  if (sgn(wanted) != 0) note_looping_states(call, *known, region);
  const solve::Features features = features_of(call, *known, region);
  const solve::Chain& chain = region.chain();
  const auto drifts_in = [&](State state) {
    std::vector<Rational> column(features.states());
    std::vector<Rational> changes;
    for (std::size_t k = 0; k < features.count(); ++k) {
      column[state] = features.value(state, k);
      for (const solve::Edge edge : chain.edges(state))
        column[edge.to] = features.value(edge.to, k);
      changes.push_back(solve::drift(chain, state, column));
    }
    return Value::list_of(std::move(changes));
  };
  return weights_or_conflict(call, *known, region, solve::find_martingale(chain, features, wanted),
                             drifts_in);
}

Value symbolic::drift(const Call& call) {
  const StateFunction f(call, "f");
  const auto known = chain_of(call);
  const Region region = known->whole(call);
  note_looping_states(call, *known, region);
  std::vector<RationalFunction> scores;
  for (State local = 0; local < region.size(); ++local) {
    f.ask(known->value(region.state(local)),
          [&](const Value& score) { scores.push_back(score.rational_function()); });
  }
  return Value::list_of(solve::drifts(noted_chain(call, *known, region), scores));
}

Value symbolic::martingale(const Call& call) {
  const RationalFunction wanted = call["drift"].rational_function();
  const auto known = chain_of(call);
  const Region region = known->whole(call);
  if (!wanted.is_zero()) note_looping_states(call, *known, region);
  const auto features = symbolic_features(call, *known, region);
  const solve::SymbolicChain chain = noted_chain(call, *known, region);
  const auto drifts_in = [&](State state) {
    lang::List changes;
    for (const auto& feature : features) changes.emplace_back(solve::drift(chain, state, feature));
    return Value(std::move(changes));
  };
  return weights_or_conflict(call, *known, region, solve::find_martingale(chain, features, wanted),
                             drifts_in);
}

}  // namespace exacta::model
