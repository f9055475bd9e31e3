#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/stack.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/eval/evaluator.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/program/clause_index.hpp"

namespace exacta::lang {
namespace {

/// A function that is not recursive is remembered only where it took this many steps.
constexpr std::uint64_t worth_remembering = 100;
/// Stops a recursion whose arguments grow long before its depth does.
constexpr std::size_t max_held_bytes = std::size_t{4} << 30U;

const Value* captured_by(const Function& function) {
  return function.captured.is_list() ? function.captured.list().data() : nullptr;
}

/// Results for vacuous arguments are remembered apart from those for the same values otherwise.
const void* owner_of_result(const Routine& routine, std::span<const Value> arguments) {
  for (const Value& argument : arguments) {
    if (is_vacuous(argument.trace())) return &routine.clauses;
  }
  return &routine;
}

/// A lambda's result depends on what it captured, and a constant keeps its own.
bool may_be_remembered(const Routine& routine) {
  return !routine.name.empty() && !routine.is_constant;
}

[[noreturn]] void fail_too_deep(std::string_view limit) {
  throw DepthError(
      fmt::format("the recursion passed the limit of {}; does it reach a base case?", limit));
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
  const std::optional<Value>& constant = node.routine->constant;
  return constant ? *constant : compute_constant(node);
}

[[gnu::noinline]] const Value& Evaluator::compute_constant(const Node& node) {
  Routine& routine = *node.routine;
  at_ = &node;
  if (routine.active > 0) throw InputError(routine.name + " is defined by its own value");
  changed_routines_.push_back(&routine);
  return routine.constant.emplace(call_with(node, routine, {}, {}, nullptr).as_one_array());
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
  if (routine.builtin != nullptr) return run_builtin(site, routine, {frame.slots, count});
  if (routine.native) return routine.native(frame.slots[0].without_traces());
  if (routine.active > 0 && !std::exchange(routine.recursive, true)) {
    changed_routines_.push_back(&routine);
  }
  const bool may_be_known =
      (routine.recursive || routine.has_remembered) && may_be_remembered(routine);
  return may_be_known ? run_remembered(site, routine, frame) : run_definition(site, routine, frame);
}

inline Value Evaluator::run_builtin(const Node* site, const Routine& routine,
                                    std::span<Value> arguments) {
  for (Value& argument : arguments) {
    if (argument.is_joined() && !takes_joined_lists(routine.list_use))
      argument = array_of(argument);
  }
  const Call call(*routine.builtin, arguments, *this);
  in_builtin_ = &routine;
  Value result = routine.plain ? routine.method->run(call) : methods_.run(routine, call);
  in_builtin_ = nullptr;
  work_ += routine.plain ? 1 + result.own_bytes() / 64 : worth_remembering;
  if (ranges_) trace_builtin(site, routine.list_use, arguments, result);
  return result;
}

[[gnu::noinline]] void Evaluator::trace_builtin(const Node* site, ListUse use,
                                                std::span<const Value> arguments, Value& result) {
  if (use == ListUse::opaque) {
    result = result.without_traces();
    return;
  }
  Trace some_trace = 0;
  for (const Value& argument : arguments) some_trace |= argument.trace();
  if ((some_trace != 0 || tests_items(use)) && site != nullptr) {
    result.set_trace(ranges_->of_builtin(use, *site, arguments, result));
  }
}

[[gnu::always_inline]] inline Value Evaluator::run_body(const Node* site, Routine& routine,
                                                        Frame frame, std::uint32_t hash) {
  CallStack::Activation call(&routine, frame.slots, site, calls_.held_bytes(), hash);
  for (const Value& argument : call.values()) {
    call.held_bytes += argument.is_small() ? 0 : argument.own_bytes();
  }
  if (hash != 0) {
    if (const std::size_t depth = calls_.find(call)) fail_circular(calls_, depth);
  }
  if (calls_.depth() >= max_call_depth) fail_too_deep("100,000 nested calls");
  if (call.held_bytes > max_held_bytes && routine.recursive) fail_too_deep("4 GB of arguments");
  calls_.push(call);
  ++work_;
  Value result = routine.index ? run_indexed_clauses(routine, frame) : run_clauses(routine, frame);
  calls_.pop();
  return result;
}

[[gnu::noinline]] Value Evaluator::run_definition(const Node* site, Routine& routine, Frame frame) {
  const std::uint64_t work_before = work_;
  Value result = run_body(site, routine, frame, 0);
  if ((routine.recursive || work_ - work_before >= worth_remembering) &&
      may_be_remembered(routine)) {
    const std::span<const Value> arguments(frame.slots, routine.parameters.size());
    remember(Memo::hash_of(owner_of_result(routine, arguments), arguments), routine, frame, result);
  }
  return result;
}

[[gnu::noinline]] Value Evaluator::run_remembered(const Node* site, Routine& routine, Frame frame) {
  const std::span<const Value> arguments(frame.slots, routine.parameters.size());
  const void* owner = owner_of_result(routine, arguments);
  const std::size_t hash = Memo::hash_of(owner, arguments);
  Memo& memo = routine.recursive ? recursive_results_ : costly_results_;
  if (std::optional<Value> known = memo.find_hashed(hash, owner, arguments))
    return *std::move(known);
  const std::uint64_t work_before = work_;
  Value result = run_body(site, routine, frame,
                          routine.recursive ? static_cast<std::uint32_t>(hash) | 1U << 31U : 0);
  if (routine.recursive || work_ - work_before >= worth_remembering)
    remember(hash, routine, frame, result);
  return result;
}

[[gnu::noinline]] void Evaluator::remember(std::size_t hash, Routine& routine, Frame frame,
                                           const Value& result) {
  const std::span<const Value> arguments(frame.slots, routine.parameters.size());
  if (!routine.recursive && once_argument_ != nullptr &&
      std::ranges::count(arguments, *once_argument_) > 0)
    return;
  Memo& memo = routine.recursive ? recursive_results_ : costly_results_;
  memo.store_hashed(hash, owner_of_result(routine, arguments), arguments, result);
  if (!std::exchange(routine.has_remembered, true)) changed_routines_.push_back(&routine);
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
  return enter(formula, variables, [&](Frame frame) {
    Value value = eval(*formula.root, frame);
    return ranges_ ? value.without_traces() : value;
  });
}

Value Evaluator::evaluate_figure(const Compiled& formula) {
  return enter(formula, {}, [&](Frame frame) {
    Value value = eval(*formula.root, frame);
    if (!ranges_) return value;
    Value figure = value.without_traces();
    ranges_->conclude(ranges_->of_comparison(value, Relation::equal, figure, true));
    return figure;
  });
}

Judgement Evaluator::judge(const Compiled& formula, std::span<const Value> variables) {
  return enter(formula, variables, [&](Frame frame) {
    Judgement judgement;
    const Truth truth = settle(*formula.root, frame, judgement.comparison);
    judgement.holds = truth.holds;
    if (!ranges_) return judgement;
    if (truth.holds) ranges_->conclude(truth.trace);
    if (std::optional<Judgement::Comparison>& sides = judgement.comparison) {
      for (Value* side : {&sides->left, &sides->right}) {
        if (!side->is_small_without_trace()) *side = side->without_traces();
      }
    } else if (!truth.holds) {
      judgement.cause = ranges_->cause_of_failure(truth.trace);
    }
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

void Evaluator::reset_routines() {
  for (Routine* routine : std::exchange(changed_routines_, {})) {
    routine->constant.reset();
    routine->recursive = routine->has_remembered = false;
  }
}

void Evaluator::note(const std::string& text) {
  methods_.note_side_effect();
  if (on_note_ && notes_.insert(text).second) on_note_(text);
}

}  // namespace exacta::lang
