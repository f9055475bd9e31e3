#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/lang/eval/evaluator.hpp"
#include "exacta/lang/eval/note_subject.hpp"

namespace exacta::lang {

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
  throw_if_cancelled();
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
    error.append("\n  in " + call_text(call.routine(), call.values()));
    if (call.site != nullptr) {
      error.append(", called at " + place(*call.site->source, call.site->offset));
    }
    ++lines;
  }
}

Value Evaluator::evaluate(const Compiled& formula, std::span<const Value> variables) {
  return enter(formula, variables, [&](const Frame& frame) {
    Value value = eval(*formula.root, frame);
    if (ranges_) value = value.without_traces();
    return value.holds_function() ? routines_.exported(value) : value;
  });
}

Value Evaluator::evaluate_figure(const Compiled& formula) {
  return enter(formula, {}, [&](const Frame& frame) {
    Value value = eval(*formula.root, frame);
    if (!ranges_) return routines_.exported(value);
    Value figure = value.without_traces();
    ranges_->conclude(ranges_->of_comparison(value, Relation::equal, figure, true));
    return routines_.exported(figure);
  });
}

Judgement Evaluator::judge(const Compiled& formula, std::span<const Value> variables) {
  return enter(formula, variables, [&](const Frame& frame) {
    Judgement judgement;
    const Truth truth = settle(*formula.root, frame, judgement.comparison);
    judgement.holds = truth.holds;
    if (ranges_ && truth.holds) ranges_->conclude(truth.trace);
    if (std::optional<Judgement::Comparison>& sides = judgement.comparison) {
      for (Value* side : {&sides->left, &sides->right}) {
        if (!side->is_small_without_trace()) *side = routines_.exported(side->without_traces());
      }
    } else if (ranges_ && !truth.holds) {
      judgement.cause = ranges_->cause_of_failure(truth.trace);
    }
    return judgement;
  });
}

std::pair<Integer, Integer> Evaluator::range_ends(const Compiled& formula,
                                                  std::span<const Value> variables) {
  return enter(formula, variables, [&](const Frame& frame) {
    const auto [first, last] = eval_ends(*formula.root, frame);
    return std::pair(first.integer(), last.integer());
  });
}

Value Evaluator::apply(const Value& function, std::span<const Value> arguments, bool once) {
  require_arity(routine_of(function.function()), arguments.size());
  return enter([&] {
    if (once) once_argument_ = arguments.data();
    return run_function(function.function(), arguments);
  });
}

void Evaluator::note(const std::string& text) {
  require_leader();
  methods_.note_side_effect();
  if (on_note_ && notes_.insert(subject_of(text)).second) on_note_(text);
}

}  // namespace exacta::lang
