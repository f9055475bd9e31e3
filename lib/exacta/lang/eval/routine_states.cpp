#include "exacta/lang/eval/routine_states.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/stack.hpp"

namespace exacta::lang {
namespace {

Value holding(const Value& value, const std::shared_ptr<const ProgramSnapshot>& snapshot) {
  require_stack();
  if (value.is_function()) {
    const Function& function = value.function();
    if (function.program) return value;
    return Value(std::make_unique<const Function>(
        Function{function.routine, holding(function.captured, snapshot), snapshot}));
  }
  if (!value.holds_function()) return value;
  List items = value.list();
  for (Value& item : items) item = holding(item, snapshot);
  return items;
}

}  // namespace

RoutineState& RoutineStates::find(const Routine& routine) {
  const Routine& original = original_of(routine);
  const auto [entry, is_new] = states_.try_emplace(&original, RoutineState{&original, &routine});
  RoutineState& state = entry->second;
  if (!is_new) return state;
  if (const Routine* copy = latest(original)) state.routine = copy;
  if (const RoutineState* known = leader_ == nullptr ? nullptr : leader_->peek(original)) {
    state.recursive = known->recursive;
    state.has_remembered = known->has_remembered;
  }
  return state;
}

const RoutineState* RoutineStates::peek(const Routine& original) const {
  const auto found = states_.find(&original);
  return found == states_.end() ? nullptr : &found->second;
}

const Routine* RoutineStates::latest(const Routine& original) const {
  for (const Extensions* extensions :
       {program_ ? &program_->extensions() : nullptr, &imported_extensions_}) {
    if (extensions != nullptr && extensions->contains(&original)) return extensions->at(&original);
  }
  return leader_ == nullptr ? nullptr : leader_->latest(original);
}

void RoutineStates::refresh() {
  snapshot_.reset();
  for (auto& [original, state] : states_) {
    state.constant.reset();
    if (const Routine* copy = latest(*original)) state.routine = copy;
  }
}

void RoutineStates::require_same_clauses(const ProgramSnapshot& snapshot) const {
  const Program& theirs = *snapshot.program;
  const auto clashes = [&](const Program& other, bool extends_base) {
    return &other != &theirs && other.base() == theirs.base() &&
           (extends_base || snapshot.extends_base);
  };
  bool clash = program_ && clashes(*program_, program_->extends_base());
  for (const auto& other : imported_) clash |= clashes(*other->program, other->extends_base);
  if (clash) {
    throw InputError(
        "this function comes from another Session, and one of the two has added clauses to the "
        "definitions that they share");
  }
  if (leader_ != nullptr) leader_->require_same_clauses(snapshot);
}

void RoutineStates::import(const std::shared_ptr<const ProgramSnapshot>& snapshot) {
  if (snapshot->program == program_ ||
      (leader_ != nullptr && snapshot->program == leader_->program_)) {
    return;
  }
  require_same_clauses(*snapshot);
  if (std::ranges::count(imported_, snapshot) > 0) return;
  for (const auto& earlier : snapshot->imported) import(earlier);
  Extensions newer;
  for (const auto& [original, copy] : snapshot->extensions) {
    const Routine* known = latest(*original);
    if (known != nullptr && known->clauses.size() >= copy->clauses.size()) continue;
    if (peek(*original) != nullptr || (leader_ != nullptr && leader_->peek(*original) != nullptr)) {
      throw InputError(original->name +
                       " comes from another Session, which has added clauses since it ran here");
    }
    newer[original] = copy;
  }
  for (const auto& [original, copy] : newer) imported_extensions_[original] = copy;
  imported_.push_back(snapshot);
  snapshot_.reset();
}

Value RoutineStates::exported(const Value& value) {
  if (!value.holds_function() || !program_) return value;
  program_->freeze();
  if (!snapshot_) {
    snapshot_ = std::make_shared<ProgramSnapshot>(
        ProgramSnapshot{program_, program_->extensions(), program_->extends_base(), imported_});
  }
  return holding(value, snapshot_);
}

}  // namespace exacta::lang
