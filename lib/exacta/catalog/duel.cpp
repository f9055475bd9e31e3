#include "exacta/catalog/outcome_values.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/model/limits.hpp"
#include "exacta/model/questions/duel_questions.hpp"

namespace exacta::catalog {
namespace {

using lang::Call;
using lang::Value;

lang::Builtin duel_name(const std::string& name, const char* summary, Value (*run)(const Call&)) {
  return {.name = name,
          .parameters = {{"options"}, {"start"}},
          .summary = summary,
          .limit = model::limit_text,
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
      [](const Call& call) { return Value(model::duel_outcome(call).winner()); }));
  registry.add(duel_name(
      "duel.turns", "How many moves are made if the winner hurries and the loser stalls, or oo.",
      [](const Call& call) { return turns_of(model::duel_outcome(call)); }));
  registry.add(duel_name("duel.best", "The options that win soonest, lose latest or keep a tie.",
                         model::best_options));
}

}  // namespace exacta::catalog
