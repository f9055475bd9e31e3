#include "exacta/model/questions/duel_questions.hpp"

#include <memory>

#include "exacta/model/duel.hpp"
#include "exacta/model/questions/known_chain.hpp"

namespace exacta::model {
namespace {

struct KnownDuel {
  State solve(const lang::Call& call) {
    LanguageRules rules(call, LanguageRules::Kind::duel, packer);
    StatePacker::Buffer buffer;
    const auto [start, held_bytes] = packer.pack(call["start"], buffer);
    return duel.solve_from(rules, start, held_bytes);
  }

  StatePacker packer;
  Duel duel;
};

struct KnownDuels {
  Cache<lang::Value, std::unique_ptr<KnownDuel>, lang::ValueHash> by_rule{kept_bytes};
};

/// The call's duel, solved from its start. It lasts until the next one is asked for.
std::pair<const KnownDuel&, State> solved_duel(const lang::Call& call) {
  const lang::Value& options = call.function("options");
  auto& duels = call.state<KnownDuels>().by_rule;
  // A duel is taken out while it grows, as its rule may fail, or ask about duels itself.
  std::unique_ptr<KnownDuel> known = duels.take(options).value_or(nullptr);
  if (!known) known = std::make_unique<KnownDuel>();
  State start = 0;
  try {
    start = known->solve(call);
  } catch (const CacheFull&) {
    known = std::make_unique<KnownDuel>();
    start = known->solve(call);
  }
  const std::size_t bytes = known->duel.bytes();
  return {*duels.put(options, std::move(known), bytes), start};
}

}  // namespace

solve::Outcome duel_outcome(const lang::Call& call) {
  const auto [known, start] = solved_duel(call);
  return known.duel.outcome(start);
}

lang::Value best_options(const lang::Call& call) {
  const auto [known, start] = solved_duel(call);
  lang::List best;
  for (const State option : known.duel.best_options(start)) {
    best.push_back(known.packer.unpack(known.duel.packed(option)));
  }
  return best;
}

}  // namespace exacta::model
