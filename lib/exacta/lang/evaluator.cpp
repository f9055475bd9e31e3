#include "exacta/lang/evaluator.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "exacta/exact/stack.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/fold.hpp"
#include "exacta/lang/lists.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {
namespace {

/// The most terms of one range in a sum, product or comprehension.
constexpr std::int64_t max_loop_length = 10'000'000'000;

bool related(Relation relation, const Value& x, const Value& y) {
  const bool small = x.is_small() && y.is_small();
  if (relation == Relation::equal) return small ? x.small() == y.small() : equal(x, y);
  if (relation == Relation::unequal) return small ? x.small() != y.small() : !equal(x, y);
  const int sign = small ? int{x.small() > y.small()} - int{x.small() < y.small()} : order(x, y);
  if (relation == Relation::less) return sign < 0;
  if (relation == Relation::at_most) return sign <= 0;
  return relation == Relation::greater ? sign > 0 : sign >= 0;
}

}  // namespace

Value Evaluator::eval(const Node& node, Frame frame) {
  if (node.op == Op::local) return frame.slots[node.slot];
  if (node.op == Op::constant) return node.value;
  require_stack();
  switch (node.op) {
    case Op::captured:
      return frame.captured[node.slot];
    case Op::global:
      return eval_global(node);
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
      return test(node, frame);
    case Op::choose:
    case Op::let:
      return eval(tail_of(node, frame), frame);
    case Op::lambda:
      return eval_lambda(node, frame);
    case Op::call:
      return eval_call(node, frame);
    case Op::direct_call:
      return call_with(node, *node.routine, node.children, frame, nullptr);
    case Op::scaled:
      return eval_scaled(node, frame);
    default:
      at_ = &node;
      throw InputError("this belongs to a definition that could not be read");
  }
}

bool Evaluator::test(const Node& node, Frame frame) {
  if (node.op == Op::compare) return eval_compare(node, frame, nullptr);
  require_stack();
  const std::vector<Node*>& parts = node.children;
  if (node.op == Op::logical_and) return test(*parts[0], frame) && test(*parts[1], frame);
  if (node.op == Op::logical_or) return test(*parts[0], frame) || test(*parts[1], frame);
  if (node.op == Op::logical_not) return !test(*parts[0], frame);
  const Value value = eval(node, frame);
  at_ = &node;
  return value.truth();
}

bool Evaluator::eval_compare(const Node& node, Frame frame,
                             std::optional<Judgement::Comparison>* last) {
  std::array<Value, 2> scratch;
  const Value* left = &peek(*node.children[0], frame, scratch[0]);
  for (std::size_t i = 1; i < node.children.size(); ++i) {
    const Value* right = &peek(*node.children[i], frame, scratch[i % 2]);
    const Relation relation = node.relations[i - 1];
    at_ = &node;
    if (last != nullptr) *last = {*left, std::string(spelling(relation)), *right};
    if (!related(relation, *left, *right)) return false;
    left = right;
  }
  return true;
}

bool Evaluator::settle(const Node& node, Frame frame, std::optional<Judgement::Comparison>& last) {
  require_stack();
  if (node.op == Op::compare) return eval_compare(node, frame, &last);
  if (node.op == Op::choose || node.op == Op::let) return settle(tail_of(node, frame), frame, last);
  if (node.op == Op::logical_and || node.op == Op::logical_or) {
    const bool first = settle(*node.children[0], frame, last);
    return first == (node.op == Op::logical_or) ? first : settle(*node.children[1], frame, last);
  }
  last.reset();
  return test(node, frame);
}

const Node& Evaluator::tail_of(const Node& node, Frame frame) {
  const std::vector<Node*>& parts = node.children;
  if (node.op == Op::let) {
    bind(*parts[0], eval(*parts[1], frame), frame);
  } else {
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      if (test(*parts[i], frame)) return *parts[i + 1];
    }
  }
  return *parts.back();
}

void Evaluator::bind(const Node& pattern, Value value, Frame frame) {
  if (pattern.op == Op::local) {
    frame.slots[pattern.slot] = std::move(value);
    return;
  }
  const std::size_t size = pattern.children.size();
  at_ = &pattern;
  if (!value.is_list() || value.list().size() != size) {
    throw InputError(fmt::format("expected a list of {}, not {}", size, describe(value)));
  }
  for (std::size_t i = 0; i < size; ++i) bind(*pattern.children[i], value.list()[i], frame);
}

[[gnu::noinline]] Value Evaluator::eval_unary(const Node& node, Frame frame) {
  const Value x = eval(*node.children[0], frame);
  at_ = &node;
  if (node.op == Op::negate) return negate(x);
  Value result = node.op == Op::factorial ? factorial(x) : double_factorial(x);
  work_ += result.bytes();
  return result;
}

template <Op op>
[[gnu::noinline]] Value Evaluator::eval_binary(const Node& node, Frame frame) {
  Value left;
  Value right;
  const Value& x = peek(*node.children[0], frame, left);
  const Value& y = peek(*node.children[1], frame, right);
  if (x.is_small() && y.is_small()) {
    std::int64_t z = 0;
    if (op == Op::add && !__builtin_add_overflow(x.small(), y.small(), &z)) return z;
    if (op == Op::subtract && !__builtin_sub_overflow(x.small(), y.small(), &z)) return z;
    if (op == Op::multiply && !__builtin_mul_overflow(x.small(), y.small(), &z)) return z;
  }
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
  return result;
}

[[gnu::noinline]] Value Evaluator::eval_index(const Node& node, Frame frame) {
  Value left;
  Value right;
  const Value& list = peek(*node.children[0], frame, left);
  const Value& position = peek(*node.children[1], frame, right);
  at_ = &node;
  const List& items = list.list();
  if (!position.is_list()) return items[index_in(items, position)];
  List chosen;
  chosen.reserve(position.list().size());
  for (const Value& each : position.list()) chosen.push_back(items[index_in(items, each)]);
  return chosen;
}

[[gnu::noinline]] Value Evaluator::eval_list(const Node& node, Frame frame) {
  List items;
  items.reserve(node.children.size());
  for (const Node* item : node.children) items.push_back(eval(*item, frame));
  at_ = &node;
  return items;
}

std::pair<Value, Value> Evaluator::eval_ends(const Node& range, Frame frame) {
  std::pair ends{eval(*range.children[0], frame), eval(*range.children[1], frame)};
  at_ = &range;
  for (Value* end : {&ends.first, &ends.second}) {
    if (end->is_small() || end->is_integer()) continue;
    if (!range.rounds || !end->is_number()) {
      throw InputError("a range needs whole numbers, not " + describe(*end));
    }
    if (end->is_infinity()) throw InputError("a sum or product cannot be endless");
    *end = end == &ends.first ? negate(floor_value(negate(*end))) : floor_value(*end);
  }
  return ends;
}

[[gnu::noinline]] Value Evaluator::eval_range(const Node& node, Frame frame) {
  const auto [first, last] = eval_ends(node, frame);
  const Value span = subtract(last, first);
  if (order(span, 0) < 0) return List();
  require_length(span.is_small() ? static_cast<double>(span.small()) + 1 : HUGE_VAL);
  List items;
  items.reserve(span.small() + 1);
  for (std::int64_t i = 0; i <= span.small(); ++i) items.push_back(add(first, i));
  work_ += items.size() / 4;
  return items;
}

template <class Visit>
void Evaluator::loop(const Node& node, std::size_t clause, Frame frame, Visit& visit) {
  const auto go_on = [&] {
    ++work_;
    if (clause + 1 < node.children.size()) return loop(node, clause + 1, frame, visit);
    Value term = eval(*node.children[0], frame);
    at_ = &node;
    visit(std::move(term));
  };
  require_stack();
  const Node& step = *node.children[clause];
  const Node& source = *step.children.back();
  if (step.op == Op::filter) {
    if (test(source, frame)) go_on();
  } else if (source.op == Op::range) {
    const auto [first, last] = eval_ends(source, frame);
    const Value span = subtract(last, first);
    if (order(span, 0) < 0) return;
    if (order(span, max_loop_length) >= 0) throw LimitError("a loop may have 10^10 steps");
    if (node.op == Op::collect && node.children.size() == 2) {
      require_length(static_cast<double>(span.small()) + 1);
    }
    const bool small = first.is_small() && last.is_small();
    for (std::int64_t i = 0; i <= span.small(); ++i) {
      bind(*step.children[0], small ? Value(first.small() + i) : add(first, i), frame);
      go_on();
    }
  } else {
    const Value items = eval(source, frame);
    at_ = &source;
    for (const Value& item : items.list()) {
      bind(*step.children[0], item, frame);
      go_on();
    }
  }
}

[[gnu::noinline]] Value Evaluator::eval_collect(const Node& node, Frame frame) {
  List items;
  items.reserve(8);
  auto keep = [&](Value item) {
    if (items.size() == max_list_length) require_length(max_list_length + 1);
    items.push_back(std::move(item));
  };
  loop(node, 1, frame, keep);
  at_ = &node;
  return items;
}

[[gnu::noinline]] Value Evaluator::eval_series(const Node& node, Frame frame) {
  Fold fold = node.op == Op::sum ? Fold::sum() : Fold::product();
  auto take = [&](const Value& term) { fold.take(term); };
  loop(node, 1, frame, take);
  at_ = &node;
  return fold.result();
}

[[gnu::noinline]] Value Evaluator::eval_lambda(const Node& node, Frame frame) {
  return function_value(*node.routine, node.children.empty() ? Value() : eval_list(node, frame));
}

[[gnu::noinline]] Value Evaluator::eval_scaled(const Node& node, Frame frame) {
  Value& factor = frame.slots[node.slot];
  factor = false;
  Value value = eval(*node.children[0], frame);
  at_ = &node;
  return factor.is_truth() ? value : multiply(factor, value);
}

/// `x(...)` where x is not a function.
Value Evaluator::eval_product(const Node& node, const Value& factor, Frame frame) {
  at_ = &node;
  if (!factor.is_number() || node.children.size() != 2 || node.children[1]->op == Op::named) {
    throw InputError(fmt::format("{} is not a function{}", describe(factor),
                                 factor.is_list() ? "; an item is written v[i]" : ""));
  }
  if (node.guarded) throw InputError(two_readings);
  if (node.deferred) {
    Value& waiting = frame.slots[node.slot];
    waiting = waiting.is_truth() ? factor : multiply(waiting, factor);
    return eval(*node.children[1], frame);
  }
  const Value bracket = eval(*node.children[1], frame);
  at_ = &node;
  return multiply(factor, bracket);
}

}  // namespace exacta::lang
