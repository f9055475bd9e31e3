#include "exacta/model/questions/known_chain.hpp"

namespace exacta::model {
namespace {

constexpr std::size_t max_answer_bytes = 3'000'000'000;

struct KnownChains {
  Cache<lang::Value, std::shared_ptr<KnownChain>, lang::ValueHash> by_rule{kept_bytes};
};

}  // namespace

std::size_t FollowedPlay::bytes() const {
  const Region& region = near.region;
  return 512 + 48 * region.size() + sizeof(solve::Edge) * region.chain().edge_count() +
         laws.bytes();
}

State KnownChain::number(const lang::Value& state) {
  StatePacker::Buffer buffer;
  const auto [packed, held_bytes] = packer.pack(state, buffer);
  return graph.number(packed, held_bytes);
}

Region KnownChain::whole(const lang::Call& call) {
  LanguageRules moves = rules(call);
  return graph.explore(moves, number(call["start"]));
}

std::shared_ptr<KnownChain> chain_of(const lang::Call& call) {
  auto& chains = call.state<KnownChains>().by_rule;
  const lang::Value& moves = call.function("moves");
  chains.remeasure_newest([](const std::shared_ptr<KnownChain>& known) { return known->bytes(); });
  // A game that has grown too large with start after start begins again.
  if (const std::shared_ptr<KnownChain>* known = chains.find(moves);
      known != nullptr && (*known)->graph.extent().within_limits() &&
      (*known)->answers.bytes() <= max_answer_bytes) {
    return *known;
  }
  return chains.put(moves, std::make_shared<KnownChain>(), sizeof(KnownChain));
}

void forget_chain(const lang::Call& call) {
  call.state<KnownChains>().by_rule.take(call.function("moves"));
}

lang::Value answer_with_room(const lang::Call& call, lang::Value (*question)(const lang::Call&)) {
  try {
    return question(call);
  } catch (const CacheFull&) {
    forget_chain(call);
  }
  return question(call);
}

}  // namespace exacta::model
