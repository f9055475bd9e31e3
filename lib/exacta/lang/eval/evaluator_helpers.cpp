// Helpers: further evaluators that apply a Session's functions on other threads. While they work,
// the Session's own evaluator waits, so they can read what it remembers.
#include "exacta/base/context.hpp"
#include "exacta/lang/eval/evaluator.hpp"

namespace exacta::lang {

Evaluator* Evaluator::helper(std::size_t number) {
  if (leader_ != nullptr) return nullptr;
  while (helpers_.size() <= number) {
    auto added = std::make_unique<Evaluator>(Setup{.cross_check = methods_.cross_checks()});
    added->leader_ = this;
    added->routines_.follow(routines_);
    helpers_.push_back(std::move(added));
  }
  return helpers_[number].get();
}

void Evaluator::require_leader() const {
  if (leader_ != nullptr) throw LimitError("only the Session's own thread may do this");
}

std::optional<Value> Evaluator::remembered_elsewhere(const Memo::Probe& call) const {
  const auto known_to = [&call](const Evaluator& other) {
    const Value* known = other.recursive_results_.peek_call(call);
    return known != nullptr ? known : other.costly_results_.peek_call(call);
  };
  if (leader_ != nullptr) {
    const Value* known = known_to(*leader_);
    return known == nullptr ? std::nullopt : std::optional(known->without_traces());
  }
  // Helpers record no ranges, so their results serve here only to end a deep recursion.
  if (ranges_ && calls_.depth() < 1000) return std::nullopt;
  for (const std::unique_ptr<Evaluator>& each : helpers_) {
    if (const Value* known = known_to(*each)) return *known;
  }
  return std::nullopt;
}

Methods Evaluator::all_methods() const {
  Methods all = methods_;
  for (const std::unique_ptr<Evaluator>& each : helpers_) all.add(each->methods_);
  return all;
}

void Evaluator::forget() {
  recursive_results_.clear();
  costly_results_.clear();
  states_.clear();
  routines_.refresh();
  for (const std::unique_ptr<Evaluator>& each : helpers_) each->forget();
}

void Evaluator::poll() {
  constexpr std::uint64_t work_between_polls = 1024;
  next_poll_ = work_ + work_between_polls;
  throw_if_cancelled();
}

}  // namespace exacta::lang
