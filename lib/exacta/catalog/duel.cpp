#include <unordered_map>
#include <unordered_set>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/catalog/outcome_values.hpp"
#include "exacta/catalog/user_states/states.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/solve/chain/state_index.hpp"
#include "exacta/solve/retrograde/duel_graph.hpp"

namespace exacta::catalog {
namespace {

using lang::Call;
using lang::Value;
using solve::State;

/// The states of one `options` function that have been solved so far.
class Duel {
 public:
  /// Solves all that the call's start can reach, and returns the start's number. Nothing, and the
  /// duel is spoilt, if the states of earlier calls leave no room.
  std::optional<State> solve_from(const Call& call) {
    const bool is_fresh = states_.size() == 0;
    const State start = number(call["start"]);
    if (graph_.size() == states_.size()) return start;
    Progress progress("listing states", 0);
    while (graph_.size() < states_.size()) {
      const Value state = states_.positions()[graph_.size()];
      user_states::require_comparable(state);
      user_states::ask(call, "options", state, [this](const Value& listed) { add(listed); });
      if (!extent().within_limits()) {
        if (!is_fresh) return std::nullopt;
        user_states::refuse(extent(), [this](std::size_t i) { return states_.positions()[i]; });
      }
      progress.advance();
    }
    graph_.solve();
    return start;
  }

  solve::Outcome outcome(State state) const { return graph_.outcome(state); }

  lang::List best_options(State state) const {
    lang::List best;
    std::unordered_set<State> seen;
    for (const State option : graph_.options(state)) {
      if (outcome(option).one_turn_earlier() == outcome(state) && seen.insert(option).second) {
        best.push_back(states_[option]);
      }
    }
    return best;
  }

  /// About how much memory it holds.
  std::size_t bytes() const {
    return 1024 + state_bytes_ + 64 * states_.size() + 8 * graph_.move_count();
  }

 private:
  user_states::Extent extent() const { return {states_.size(), state_bytes_, graph_.move_count()}; }

  State number(const Value& state) {
    const std::size_t known = states_.size();
    const State found = states_.number(state);
    if (found == known) state_bytes_ += state.bytes();
    return found;
  }

  void add(const Value& listed) {
    if (!listed.is_list()) {
      throw InputError("it gives " + lang::describe(listed) +
                       ", but must give a list of next states, empty where the mover has lost");
    }
    options_.clear();
    for (const Value& option : listed.list()) options_.push_back(number(option));
    graph_.add_position(options_);
  }

  solve::StateIndex<Value, lang::ValueHash> states_;
  solve::DuelGraph graph_;
  std::size_t state_bytes_ = 0;
  std::vector<State> options_;
};

/// A duel is taken out while it is in use, as its rule may fail, or ask about duels itself.
class KeptDuels {
 public:
  Duel take(const Value& options) {
    auto entry = duels_.extract(options);
    if (entry.empty()) return {};
    bytes_ -= entry.mapped().bytes();
    return std::move(entry.mapped());
  }

  void keep(const Value& options, Duel duel) {
    take(options);
    if (bytes_ > max_bytes) *this = {};
    bytes_ += duel.bytes();
    duels_.emplace(options, std::move(duel));
  }

 private:
  static constexpr std::size_t max_bytes = 200'000'000;
  std::unordered_map<Value, Duel, lang::ValueHash> duels_;
  std::size_t bytes_ = 0;
};

lang::Builtin duel_name(const std::string& name, const char* summary,
                        Value (*answer)(const Duel&, State)) {
  const auto run = [answer](const Call& call) {
    const Value& options = call.function("options");
    Duel duel = call.state<KeptDuels>().take(options);
    std::optional<State> start;
    while (!(start = duel.solve_from(call))) duel = {};
    Value found = answer(duel, *start);
    call.state<KeptDuels>().keep(options, std::move(duel));
    return found;
  };
  return {.name = name,
          .parameters = {{"options"}, {"start"}},
          .summary = summary,
          .limit = user_states::limit_text,
          .example = name + "(x -> [x - k for k in 1..3 if k <= x], 10)",
          .refused = {name + "(x -> x - 1, 3)", name + "([1, 2], 3)"},
          .methods = lang::only(run, "retrograde analysis of every state that play can reach")};
}

}  // namespace

void add_duel(lang::Registry& registry) {
  registry.add(duel_name(
      "duel.winner",
      "Who wins if players alternate, options(state) lists the next states, and one who cannot "
      "move loses: 1, 2, or 0 for a tie.",
      [](const Duel& duel, State start) { return Value(duel.outcome(start).winner()); }));
  registry.add(duel_name(
      "duel.turns", "How many moves are made if the winner hurries and the loser stalls, or oo.",
      [](const Duel& duel, State start) { return turns_of(duel.outcome(start)); }));
  registry.add(
      duel_name("duel.best", "The options that win soonest, lose latest or keep a tie.",
                [](const Duel& duel, State start) { return Value(duel.best_options(start)); }));
}

}  // namespace exacta::catalog
