#include "exacta/model/language/language_rules.hpp"

#include "exacta/lang/print.hpp"
#include "exacta/model/language/move_list.hpp"

namespace exacta::model {

LanguageRules::LanguageRules(const lang::Call& call, Kind kind, StatePacker& packer,
                             std::optional<StateFunction> goal)
    : call_(call),
      kind_(kind),
      packer_(packer),
      rule_(call, kind == Kind::chain ? "moves" : "options"),
      goal_(std::move(goal)) {}

LanguageRules::LanguageRules(const LanguageRules& leader, const lang::Call& helper)
    : call_(helper),
      kind_(leader.kind_),
      packer_(leader.packer_),
      rule_(leader.rule_.in_helper(helper)) {
  if (leader.goal_) goal_.emplace(leader.goal_->in_helper(helper));
}

std::unique_ptr<Rules> LanguageRules::helper(std::size_t number) {
  const std::optional<lang::Call> call = call_.in_helper(number);
  return call ? std::make_unique<LanguageRules>(*this, *call) : nullptr;
}

bool LanguageRules::expand(PackedState state, Wanted wanted, Successors& successors) {
  const lang::Value value = packer_.unpack(state);
  bool is_goal = false;
  if (wanted.goal && goal_) {
    goal_->ask(value, [&is_goal](const lang::Value& holds) { is_goal = holds.truth(); });
  }
  if (is_goal || !wanted.moves) return is_goal;
  require_comparable(value);
  rule_.ask(value, [&](const lang::Value& listed) {
    kind_ == Kind::chain ? add_moves(listed, successors) : add_options(listed, successors);
  });
  return false;
}

StatePacker::Packed LanguageRules::pack(const lang::Value& state) {
  const StatePacker::Packed packed = packer_.pack(state, buffer_);
  packing_steps_ += packed.state.size() / 2;
  return packed;
}

void LanguageRules::add_moves(const lang::Value& moves, Successors& successors) {
  const std::optional<std::int64_t> common = check_moves(moves);
  const bool has_symbols = !common && has_symbolic_share(moves.list());
  for (const lang::Value& move : moves.list()) {
    const lang::Value& chance = move.list().front();
    if (chance == lang::Value(0)) continue;
    const auto [next, held_bytes] = pack(move.list().back());
    if (common) {
      const std::int64_t denominator = chance.small_denominator();
      const std::int64_t scale = denominator == *common ? 1 : *common / denominator;
      successors.add(next, chance.small_numerator() * scale, held_bytes);
    } else if (has_symbols) {
      successors.add_symbolic(next, chance.rational_function(), held_bytes);
      packing_steps_ += 500 + chance.bytes();
    } else {
      successors.add_long(next, chance.rational(), held_bytes);
      // Adding up a long chance, and storing it, takes about as long as this many steps.
      packing_steps_ += 200 + chance.bytes();
    }
  }
}

void LanguageRules::add_options(const lang::Value& options, Successors& successors) {
  if (!options.is_list()) {
    throw InputError("it gives " + lang::describe(options) +
                     ", but must give a list of next states, empty where the mover has lost");
  }
  for (const lang::Value& option : options.list()) {
    const auto [next, held_bytes] = pack(option);
    successors.add(next, 1, held_bytes);
  }
}

std::string LanguageRules::describe(PackedState state) const {
  return describe_state(packer_.unpack(state));
}

}  // namespace exacta::model
