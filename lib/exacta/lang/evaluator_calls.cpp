#include <fmt/format.h>

#include <algorithm>

#include "exacta/exact/stack.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/eval/clause_index.hpp"
#include "exacta/lang/evaluator.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {
namespace {

/// A function that is not recursive is remembered only where it took this many steps.
constexpr std::uint64_t worth_remembering = 100;
/// Stops a recursion whose arguments grow long before its depth does.
constexpr std::size_t max_held_bytes = std::size_t{4} << 30U;

const Value* captured_by(const Function& function) {
  return function.captured.is_list() ? function.captured.list().data() : nullptr;
}

[[noreturn]] void fail_uncovered(const Routine& routine) {
  throw InputError(fmt::format("no clause of {} covers these arguments", routine.name));
}

/// Names the first call of the cycle that leads from the call at `depth` to the top of the stack.
[[noreturn]] void fail_circular(const CallStack& calls, std::size_t depth) {
  const std::size_t period = calls.depth() + 1 - depth;
  const auto repeats = [&](std::size_t at) {
    return calls.at(at).routine == calls.at(at + period).routine &&
           std::ranges::equal(calls.at(at).values(), calls.at(at + period).values());
  };
  std::size_t first = depth;
  for (; depth > 1 && repeats(depth - 1); --depth) {
    if (!calls.at(depth - 1).routine->name.empty()) first = depth - 1;
  }
  throw LimitError(fmt::format("{} depends on itself, so the recursion never ends",
                               call_text(*calls.at(first).routine, calls.at(first).values())));
}

}  // namespace

[[gnu::noinline]] Value Evaluator::eval_global(const Node& node) {
  Routine& routine = *node.routine;
  if (!routine.constant) {
    at_ = &node;
    if (routine.active > 0) throw InputError(routine.name + " is defined by its own value");
    routine.constant = call_with(node, routine, {}, {}, nullptr);
  }
  return *routine.constant;
}

[[gnu::noinline]] Value Evaluator::eval_call(const Node& node, Frame frame) {
  const Value callee = eval(*node.children[0], frame);
  if (!callee.is_function()) return eval_product(node, callee, frame);
  Routine& routine = *callee.function().routine;
  const Value* captured = captured_by(callee.function());
  const std::span<Node* const> arguments = std::span(node.children).subspan(1);
  if (arguments.size() == routine.parameters.size() && node.children.back()->op != Op::named) {
    return call_with(node, routine, arguments, frame, captured);
  }
  at_ = &node;
  return call_with(node, routine, arrange(routine, arguments), frame, captured);
}

[[gnu::noinline]] Value Evaluator::call_with(const Node& site, Routine& routine,
                                             std::span<Node* const> arguments, Frame caller,
                                             const Value* captured) {
  const Frames::Mark mark = frames_.mark();
  const Frame frame{frames_.push(std::max(routine.frame_size, arguments.size())), captured};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    frame.slots[i] =
        arguments[i] != nullptr ? eval(*arguments[i], caller) : eval(*routine.defaults[i], frame);
  }
  Value result = invoke(&site, routine, arguments.size(), frame);
  frames_.release(mark);
  return result;
}

inline Value Evaluator::invoke(const Node* site, Routine& routine, std::size_t count, Frame frame) {
  at_ = site;
  if (routine.builtin != nullptr) return run_builtin(routine, {frame.slots, count});
  if (routine.native) return routine.native(frame.slots[0]);
  return run_definition(site, routine, frame);
}

Value Evaluator::run_builtin(const Routine& routine, std::span<const Value> arguments) {
  const Call call(*routine.builtin, arguments, *this);
  in_builtin_ = &routine;
  Value result = routine.plain ? routine.method->run(call) : methods_.run(routine, call);
  in_builtin_ = nullptr;
  work_ += routine.plain ? 1 + result.own_bytes() / 64 : worth_remembering;
  return result;
}

Value Evaluator::run_definition(const Node* site, Routine& routine, Frame frame) {
  const std::span<const Value> arguments(frame.slots, routine.parameters.size());
  routine.recursive |= routine.active > 0;
  // A lambda's result depends on what it captured, and a constant keeps its own.
  const bool may_remember = !routine.name.empty() && !routine.is_constant;
  const bool hashed = may_remember && (routine.recursive || routine.has_remembered);
  const std::size_t hash = hashed ? Memo::hash_of(&routine, arguments) : 0;
  if (routine.has_remembered) {
    Memo& memo = routine.recursive ? recursive_results_ : costly_results_;
    if (std::optional<Value> known = memo.find_hashed(hash, &routine, arguments))
      return *std::move(known);
  }
  CallStack::Activation call{&routine, frame.slots, site, calls_.held_bytes(), 0};
  if (hashed && routine.recursive) call.hash = static_cast<std::uint32_t>(hash) | 1U << 31U;
  for (const Value& argument : arguments) {
    call.held_bytes += argument.is_small() ? 0 : argument.own_bytes();
  }
  if (routine.recursive || calls_.depth() >= max_call_depth) require_progress(call);
  calls_.push(call);
  const std::uint64_t work_before = work_++;
  Value result = routine.index ? run_indexed_clauses(routine, frame) : run_clauses(routine, frame);
  calls_.pop();
  if (!may_remember) return result;
  if (routine.recursive ||
      (work_ - work_before >= worth_remembering &&
       (once_argument_ == nullptr || std::ranges::count(arguments, *once_argument_) == 0))) {
    Memo& memo = routine.recursive ? recursive_results_ : costly_results_;
    memo.store_hashed(hashed ? hash : Memo::hash_of(&routine, arguments), &routine, arguments,
                      result);
    routine.has_remembered = true;
  }
  return result;
}

inline void Evaluator::require_progress(const CallStack::Activation& call) {
  if (const std::size_t depth = call.hash == 0 ? 0 : calls_.find(call))
    fail_circular(calls_, depth);
  const bool too_deep = calls_.depth() >= max_call_depth;
  if (!too_deep && call.held_bytes <= max_held_bytes) return;
  throw DepthError(std::string("the recursion passed the limit of ") +
                   (too_deep ? "100,000 nested calls" : "4 GB of arguments") +
                   "; does it reach a base case?");
}

inline Value Evaluator::run_clauses(const Routine& routine, Frame frame) {
  const auto fits = [&](const Clause& clause) { return applies(clause, frame.slots); };
  const auto chosen = std::ranges::find_if(routine.clauses, fits);
  if (chosen == routine.clauses.end()) fail_uncovered(routine);
  Value result = eval(*chosen->body, frame);
  for (auto other = chosen + 1;
       other != routine.clauses.end() && other->conditions.size() == chosen->conditions.size();
       ++other) {
    if (fits(*other)) require_agreement(*chosen, result, *other, frame);
  }
  return result;
}

[[gnu::noinline]] Value Evaluator::run_indexed_clauses(const Routine& routine, Frame frame) {
  const std::vector<const Clause*> best = routine.index->best_for(frame.slots);
  if (best.empty()) fail_uncovered(routine);
  Value result = eval(*best[0]->body, frame);
  for (std::size_t i = 1; i < best.size(); ++i)
    require_agreement(*best[0], result, *best[i], frame);
  return result;
}

/// Base cases hold in any order, so those that overlap must agree.
[[gnu::noinline]] void Evaluator::require_agreement(const Clause& chosen, const Value& result,
                                                    const Clause& other, Frame frame) {
  if (equal(result, eval(*other.body, frame))) return;
  at_ = other.head;
  throw InputError(fmt::format("this base case and the one at {} both apply, and they differ",
                               place(*chosen.head->source, chosen.head->offset)));
}

template <class Body>
auto Evaluator::enter(Body body) {
  struct Restore {
    Evaluator& self;
    Frames::Mark mark = self.frames_.mark();
    std::size_t calls = self.calls_.depth();
    const Node* at = self.at_;
    const Routine* in_builtin = std::exchange(self.in_builtin_, nullptr);
    const Value* once_argument = self.once_argument_;

    ~Restore() {
      while (self.calls_.depth() > calls) self.calls_.pop();
      self.frames_.release(mark);
      self.at_ = at;
      self.in_builtin_ = in_builtin;
      self.once_argument_ = once_argument;
    }
  } const restore{*this};
  explained_ = nullptr;
  try {
    return body();
  } catch (Error& error) {
    explain(error, restore.calls);
    throw;
  }
}

template <class Body>
auto Evaluator::enter(const Compiled& formula, std::span<const Value> variables, Body body) {
  if (variables.size() != formula.variables) {
    throw InputError(fmt::format("the formula has {} variables, but is given {} values",
                                 formula.variables, variables.size()));
  }
  return enter([&] {
    const Frame frame{frames_.push(formula.frame_size), nullptr};
    std::ranges::copy(variables, frame.slots);
    at_ = formula.root;
    return body(frame);
  });
}

void Evaluator::explain(Error& error, std::size_t outer_calls) {
  if (std::exchange(explained_, &error) != &error) {
    if (in_builtin_ != nullptr) error.prepend(in_builtin_->name + ": ");
    if (at_ != nullptr && at_->source != nullptr) error.append(point_at(*at_->source, at_->offset));
  }
  // The innermost and outermost calls are shown, however many ways in lie between them.
  constexpr std::size_t shown = 4;
  const auto inner =
      static_cast<std::size_t>(std::ranges::count(std::string_view(error.what()), '\n'));
  for (std::size_t depth = calls_.depth(), lines = inner; depth > outer_calls; --depth) {
    const CallStack::Activation& call = calls_.at(depth);
    if (depth > shown && lines >= 4 + shown) {
      if (depth == shown + 1) error.append("\n  ...");
      continue;
    }
    error.append("\n  in " + call_text(*call.routine, call.values()));
    if (call.site != nullptr) {
      error.append(", called at " + place(*call.site->source, call.site->offset));
    }
    ++lines;
  }
}

Value Evaluator::evaluate(const Compiled& formula, std::span<const Value> variables) {
  return enter(formula, variables, [&](Frame frame) { return eval(*formula.root, frame); });
}

Judgement Evaluator::judge(const Compiled& formula, std::span<const Value> variables) {
  return enter(formula, variables, [&](Frame frame) {
    Judgement judgement;
    judgement.holds = settle(*formula.root, frame, judgement.comparison);
    return judgement;
  });
}

std::pair<Integer, Integer> Evaluator::range_ends(const Compiled& formula,
                                                  std::span<const Value> variables) {
  return enter(formula, variables, [&](Frame frame) {
    const auto [first, last] = eval_ends(*formula.root, frame);
    return std::pair(first.integer(), last.integer());
  });
}

Value Evaluator::apply(const Value& function, std::span<const Value> arguments, bool once) {
  Routine& routine = *function.function().routine;
  require_arity(routine, arguments.size());
  return enter([&] {
    const Node* site = at_;
    const std::size_t count = std::max(arguments.size(), routine.parameters.size());
    const Frame frame{frames_.push(std::max(routine.frame_size, count)),
                      captured_by(function.function())};
    std::ranges::copy(arguments, frame.slots);
    for (std::size_t i = arguments.size(); i < count; ++i) {
      frame.slots[i] = eval(*routine.defaults[i], frame);
    }
    if (once) once_argument_ = arguments.data();
    return invoke(site, routine, count, frame);
  });
}

void Evaluator::note(const std::string& text) {
  methods_.note_side_effect();
  if (on_note_ && notes_.insert(text).second) on_note_(text);
}

}  // namespace exacta::lang
