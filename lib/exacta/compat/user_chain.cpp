#include "exacta/compat/user_chain.hpp"

#include <array>

namespace exacta::catalog::user_chain {
namespace {

/// A caller's `stops` may use the Session, which must rest while helpers work.
struct RulesWithoutHelpers : model::LanguageRules {
  using LanguageRules::LanguageRules;
  std::unique_ptr<Rules> helper(std::size_t /*number*/) override { return nullptr; }
};

struct KnownGames {
  Cache<lang::Value, std::shared_ptr<KnownGame>, lang::ValueHash> by_rule{model::kept_bytes};
};

}  // namespace

user_states::Extent Game::extent() const {
  const model::Extent& extent = known_->graph.extent();
  return {extent.states, extent.held_bytes, extent.listed_moves};
}

Region Game::explore(const lang::Call& call, State start, const std::function<bool(State)>& stops,
                     std::size_t depth) {
  RulesWithoutHelpers rules(call, model::LanguageRules::Kind::chain, known_->packer);
  model::Neighbourhood near(start);
  if (depth > 0) known_->graph.deepen(rules, near, depth - 1, {.solved = stops});
  Region region{near.region.chain()};
  const auto size = static_cast<State>(near.region.size());
  for (State local = 0; local < size; ++local) region.states.number(near.region.state(local));
  // The states that are `depth` moves away stay put, unless they are final.
  known_->graph.deepen(rules, near, depth, {.solved = stops});
  for (auto local = static_cast<State>(region.chain.size()); local < size; ++local) {
    const std::array<solve::Move, 1> stay{{{local, 1}}};
    region.chain.add_state(std::span(stay).first(near.region.chain().is_final(local) ? 0 : 1));
  }
  return region;
}

std::size_t Answers::add(const Region& region, solve::StateValues values) {
  const std::size_t before = answers_.bytes();
  answers_.add({region.chain, region.states}, std::move(values));
  return answers_.bytes() - before;
}

std::shared_ptr<Answers> KnownGame::answers(Question question, const lang::Value& subject) {
  const lang::Value key = lang::List{static_cast<int>(question), subject};
  if (const auto found = questions.find(key); found != questions.end()) return found->second;
  if (answer_bytes > model::kept_bytes) {
    questions.clear();
    answer_bytes = 0;
  }
  return questions[key] = std::make_shared<Answers>();
}

std::shared_ptr<KnownGame> game_of(const lang::Call& call) {
  const std::shared_ptr<model::KnownChain> chain = model::chain_of(call);
  auto& games = call.state<KnownGames>().by_rule;
  games.remeasure_newest(
      [](const auto& known) { return known->game.bytes() + known->answer_bytes; });
  const std::shared_ptr<KnownGame>* known = games.find(call.function("moves"));
  if (known != nullptr && (*known)->game.known_ == chain) return *known;
  const auto added = std::make_shared<KnownGame>();
  added->game.known_ = chain;
  return games.put(call.function("moves"), added, sizeof(KnownGame));
}

std::vector<lang::Method> method_with_room(lang::Value (*question)(const lang::Call&),
                                           std::string how) {
  return lang::only(
      [question](const lang::Call& call) { return model::answer_with_room(call, question); },
      std::move(how));
}

}  // namespace exacta::catalog::user_chain
