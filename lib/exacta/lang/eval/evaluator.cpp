#include "exacta/lang/eval/evaluator.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "exacta/base/stack.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {
namespace {

bool related(Relation relation, const Value& x, const Value& y) {
  const bool small = x.is_small() && y.is_small();
  if (relation == Relation::equal) return small ? x.small() == y.small() : equal(x, y);
  if (relation == Relation::unequal) return small ? x.small() != y.small() : !equal(x, y);
  const int sign = small ? int{x.small() > y.small()} - int{x.small() < y.small()} : order(x, y);
  if (relation == Relation::less) return sign < 0;
  if (relation == Relation::at_most) return sign <= 0;
  return relation == Relation::greater ? sign > 0 : sign >= 0;
}

[[noreturn, gnu::noinline]] void fail_unresolved() {
  throw InputError("this belongs to a definition that could not be read");
}

Value value_of(Truth truth) {
  Value value = truth.holds;
  value.set_trace(truth.trace);
  return value;
}

}  // namespace

Value Evaluator::eval_operation(const Node& node, const Frame& frame) {
  require_stack();
  ++operations_;
  switch (node.op) {
    case Op::captured:
      return frame.captured[node.slot];
    case Op::global:
      return constant_of(node);
    case Op::list:
      return eval_list(node, frame);
    case Op::range:
      return eval_range(node, frame);
    case Op::collect:
      return eval_collect(node, frame);
    case Op::sum:
    case Op::product:
      return eval_series(node, frame);
    case Op::negate:
    case Op::factorial:
    case Op::double_factorial:
      return eval_unary(node, frame);
    case Op::add:
      return eval_binary<Op::add>(node, frame);
    case Op::subtract:
      return eval_binary<Op::subtract>(node, frame);
    case Op::multiply:
      return eval_binary<Op::multiply>(node, frame);
    case Op::divide:
      return eval_binary<Op::divide>(node, frame);
    case Op::floor_divide:
      return eval_binary<Op::floor_divide>(node, frame);
    case Op::modulo:
      return eval_binary<Op::modulo>(node, frame);
    case Op::power:
      return eval_binary<Op::power>(node, frame);
    case Op::index:
      return eval_index(node, frame);
    case Op::compare:
    case Op::logical_and:
    case Op::logical_or:
    case Op::logical_not:
      return eval_truth(node, frame);
    case Op::choose:
      return eval_choice(node, frame);
    case Op::let:
      return eval_let(node, frame);
    case Op::lambda:
      return eval_lambda(node, frame);
    case Op::call:
      return eval_call(node, frame);
    case Op::direct_call:
      if (node.routine->shortcut != nullptr && node.children.size() <= Operands::most) {
        return eval_shortcut(node, frame);
      }
      return call_with(node, *node.routine, node.children, frame, nullptr);
    case Op::scaled:
      return eval_scaled(node, frame);
    default:
      at_ = &node;
      fail_unresolved();
  }
}

template <class Test>
Truth Evaluator::test_connective(const Node& node, const Test& test_operand) {
  const bool decisive = node.op == Op::logical_or;
  const Node& left = *node.children[0];
  const Node& right = *node.children[1];
  const Truth first = test_operand(left);
  if (first.holds == decisive) return first;
  const Truth second = test_operand(right);
  if (second.holds == decisive || (first.trace | second.trace) == 0) return second;
  return {second.holds,
          ranges_->of_both(first.trace, left.written_out, second.trace, right.written_out)};
}

Truth Evaluator::test(const Node& node, const Frame& frame) {
  if (node.op == Op::compare) return eval_compare(node, frame, nullptr);
  require_stack();
  if (node.op == Op::logical_and || node.op == Op::logical_or) {
    return test_connective(node,
                           [this, &frame](const Node& operand) { return test(operand, frame); });
  }
  if (node.op == Op::logical_not) {
    const Truth truth = test(*node.children[0], frame);
    return {!truth.holds, truth.trace};
  }
  const Value value = eval(node, frame);
  at_ = &node;
  return {value.truth(), value.trace()};
}

Truth Evaluator::eval_compare(const Node& node, const Frame& frame,
                              std::optional<Judgement::Comparison>* last) {
  std::array<Value, 2> scratch;
  Trace trace = 0;
  const Value* left = &peek(*node.children[0], frame, scratch[0]);
  for (std::size_t i = 1; i < node.children.size(); ++i) {
    const Value* right = &peek(*node.children[i], frame, scratch[i % 2]);
    const Relation relation = node.relations[i - 1];
    at_ = &node;
    if (last != nullptr) *last = {*left, std::string(spelling(relation)), *right};
    const bool holds = related(relation, *left, *right);
    if ((left->trace() | right->trace() | trace) != 0) [[unlikely]] {
      const bool written = node.children[i - 1]->written_out || node.children[i]->written_out;
      const Trace link = ranges_->of_comparison(*left, relation, *right, written);
      trace = i == 1 || !holds ? link : ranges_->of_both(trace, false, link, false);
    }
    if (!holds) return {false, trace};
    left = right;
  }
  return {true, trace};
}

Truth Evaluator::settle(const Node& node, const Frame& frame,
                        std::optional<Judgement::Comparison>& last) {
  require_stack();
  if (node.op == Op::compare) return eval_compare(node, frame, &last);
  if (node.op == Op::let) return settle(body_of_let(node, frame), frame, last);
  if (node.op == Op::choose) {
    const Branch branch = branch_of(node, frame);
    const Truth truth = settle(*branch.node, frame, last);
    if (branch.conditions == 0) return truth;
    return {truth.holds,
            ranges_->of_branch(node, branch.conditions, *branch.node, value_of(truth))};
  }
  if (node.op == Op::logical_and || node.op == Op::logical_or) {
    return test_connective(node, [&](const Node& operand) { return settle(operand, frame, last); });
  }
  last.reset();
  return test(node, frame);
}

Evaluator::Branch Evaluator::branch_of(const Node& node, const Frame& frame) {
  const std::vector<Node*>& parts = node.children;
  Trace conditions = 0;
  for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
    const Truth truth = test(*parts[i], frame);
    if ((conditions | truth.trace) != 0)
      conditions = ranges_->of_conditions(conditions, truth.trace);
    if (truth.holds) return {parts[i + 1], conditions};
  }
  return {parts.back(), conditions};
}

[[gnu::noinline]] Value Evaluator::eval_truth(const Node& node, const Frame& frame) {
  return value_of(test(node, frame));
}

[[gnu::noinline]] Value Evaluator::eval_choice(const Node& node, const Frame& frame) {
  const Branch branch = branch_of(node, frame);
  if (branch.conditions == 0) return eval(*branch.node, frame);
  Value value = eval(*branch.node, frame);

  value.set_trace(ranges_->of_branch(node, branch.conditions, *branch.node, value));
  return value;
}

[[gnu::noinline]] Value Evaluator::eval_let(const Node& node, const Frame& frame) {
  return eval(body_of_let(node, frame), frame);
}

const Node& Evaluator::body_of_let(const Node& node, const Frame& frame) {
  bind(*node.children[0], eval(*node.children[1], frame), frame);
  return *node.children[2];
}

inline Value Evaluator::traced(Value result, const Value& x, const Value& y) {
  if ((x.trace() | y.trace()) != 0) [[unlikely]] {
    result.set_trace(ranges_->of_arithmetic(result, ranges_->of_arithmetic(result, 0, x), y));
  }
  return result;
}

[[gnu::noinline]] Value Evaluator::eval_unary(const Node& node, const Frame& frame) {
  const Value x = eval(*node.children[0], frame);
  at_ = &node;
  if (node.op == Op::negate) return traced(negate(x), x, 0);
  Value result = node.op == Op::factorial ? factorial(x) : double_factorial(x);
  work_ += result.bytes();
  return traced(std::move(result), x, 0);
}

template <Op op>
[[gnu::noinline]] Value Evaluator::eval_binary(const Node& node, const Frame& frame) {
  Value left;
  Value right;
  const Value& x = peek(*node.children[0], frame, left);
  const Value& y = peek(*node.children[1], frame, right);
  if (x.is_small_without_trace() && y.is_small_without_trace()) {
    std::int64_t z = 0;
    if (op == Op::add && !__builtin_add_overflow(x.small(), y.small(), &z)) return z;
    if (op == Op::subtract && !__builtin_sub_overflow(x.small(), y.small(), &z)) return z;
    if (op == Op::multiply && !__builtin_mul_overflow(x.small(), y.small(), &z)) return z;
  }
  return operate<op>(node, x, y);
}

template <Op op>
[[gnu::noinline]] Value Evaluator::operate(const Node& node, const Value& x, const Value& y) {
  constexpr auto operation = op == Op::add            ? add
                             : op == Op::subtract     ? subtract
                             : op == Op::multiply     ? multiply
                             : op == Op::divide       ? divide
                             : op == Op::floor_divide ? floor_divide
                             : op == Op::modulo       ? modulo
                                                      : raise;
  at_ = &node;
  Value result = operation(x, y);
  if (!result.is_small()) work_ += result.bytes() / 64;
  if ((x.trace() | y.trace()) != 0) result = traced(std::move(result), x, y);
  return result;
}

[[gnu::noinline]] Value Evaluator::eval_lambda(const Node& node, const Frame& frame) {
  return function_value(*node.routine, node.children.empty() ? Value() : eval_list(node, frame));
}

[[gnu::noinline]] Value Evaluator::eval_scaled(const Node& node, const Frame& frame) {
  Value& factor = frame.slots[node.slot];
  factor = false;
  Value value = eval(*node.children[0], frame);
  at_ = &node;
  return factor.is_truth() ? value : traced(multiply(factor, value), factor, value);
}

/// `x(...)` where x is not a function.
Value Evaluator::eval_product(const Node& node, const Value& factor, const Frame& frame) {
  at_ = &node;
  const bool is_factor = factor.is_number() || factor.is_symbolic() || factor.is_series();
  if (!is_factor || node.children.size() != 2 || node.children[1]->op == Op::named) {
    throw InputError(fmt::format("{} is not a function{}", describe(factor),
                                 factor.is_list() ? "; an item is written v[i]" : ""));
  }
  if (node.guarded) throw InputError(two_readings);
  if (node.deferred) {
    Value& waiting = frame.slots[node.slot];
    waiting = waiting.is_truth() ? factor : traced(multiply(waiting, factor), waiting, factor);
    return eval(*node.children[1], frame);
  }
  const Value bracket = eval(*node.children[1], frame);
  at_ = &node;
  return traced(multiply(factor, bracket), factor, bracket);
}

}  // namespace exacta::lang
