#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "exacta/base/stack.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/eval/evaluator.hpp"
#include "exacta/lang/lists/fold.hpp"
#include "exacta/lang/lists/list_builder.hpp"
#include "exacta/lang/lists/lists.hpp"
#include "exacta/lang/lists/rope.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {
namespace {

/// The most terms of one range in a sum, product or comprehension.
constexpr std::int64_t max_loop_length = 10'000'000'000;
/// A comprehension's items move to an array of just their size, unless there are more than this.
constexpr std::size_t longest_moved = 1024;

}  // namespace

void Evaluator::bind_parts(const Node& pattern, const Value& value, const Frame& frame) {
  const std::size_t size = pattern.children.size();
  at_ = &pattern;
  if (!value.is_list() || value.length() != size) {
    throw InputError(fmt::format("expected a list of {}, not {}", size, describe(value)));
  }
  for (std::size_t i = 0; i < size; ++i) bind(*pattern.children[i], value.list()[i], frame);
}

const Value& Evaluator::array_of(const Value& joined) {
  const auto holds_it = [&](const std::pair<Value, Value>& entry) {
    return entry.first.is_joined() && &entry.first.halves() == &joined.halves();
  };
  if (!holds_it(arrays_[0])) std::swap(arrays_[0], arrays_[1]);
  if (!holds_it(arrays_[0])) arrays_[0] = {joined, joined.as_one_array()};
  arrays_[0].second.set_trace(joined.trace());
  return arrays_[0].second;
}

[[gnu::noinline]] Value Evaluator::eval_index(const Node& node, const Frame& frame) {
  Value left;
  Value right;
  const Value& list = peek(*node.children[0], frame, left);
  if (node.children[1]->op == Op::range) return eval_slice(node, list, frame);
  const Value& position = peek(*node.children[1], frame, right);
  at_ = &node;
  if (node.from_end) return eval_other_index(list, counted_from_end(list, position));
  if (list.trace() != 0 || list.is_joined() || position.is_list())
    return eval_other_index(list, position);
  const List& items = list.list();
  return items[index_in(items, position)];
}

[[gnu::noinline]] Value Evaluator::eval_other_index(const Value& list, const Value& position) {
  const auto item_at = [&](const Value& place) -> const Value& {
    return list.item(index_within(list, place));
  };
  if (!position.is_list()) {
    Value item = item_at(position);
    if (list.trace() != 0) item.set_trace(ranges_->of_item(list, item));
    return item;
  }
  List chosen;
  chosen.reserve(std::min(list.length(), position.length()));
  for (const Value& each : position.list()) chosen.push_back(item_at(each));
  Value part = std::move(chosen);
  if (list.trace() != 0) part.set_trace(ranges_->of_part(list.trace()));
  return part;
}

/// `v[a..b]`.
[[gnu::noinline]] Value Evaluator::eval_slice(const Node& node, const Value& list,
                                              const Frame& frame) {
  auto [first, last] = eval_ends(*node.children[1], frame);
  at_ = &node;
  if (node.from_end && order(first, last) <= 0 && order(last, 0) < 0) {
    first = counted_from_end(list, first);
    last = counted_from_end(list, last);
  }
  const std::size_t length = list.length();
  Value part = List();
  if (order(first, last) <= 0) {
    const std::size_t begin = index_within(list, first);
    const std::size_t end = index_within(list, order(last, length) > 0 ? length + 1 : last) + 1;
    work_ += (end - begin) / 4;
    if (list.is_joined() || should_share(end - begin)) {
      part = rope::slice(list, begin, end);
    } else {
      part = List(list.list().data() + begin, list.list().data() + end);
    }
  }
  part.set_trace(list.trace() == 0 || part.length() == length ? list.trace()
                                                              : ranges_->of_part(list.trace()));
  return part;
}

[[gnu::noinline]] Value Evaluator::eval_list(const Node& node, const Frame& frame) {
  ListBuilder items(node.children.size());
  Trace some_trace = 0;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    some_trace |= (items[i] = eval(*node.children[i], frame)).trace();
  }
  at_ = &node;
  const Trace trace =
      some_trace == 0 ? 0
                      : ranges_->of_list(node, List(items.items().begin(), items.items().end()));
  Value list = items.finish();
  list.set_trace(trace);
  return list;
}

std::pair<Value, Value> Evaluator::eval_ends(const Node& range, const Frame& frame) {
  std::pair ends{eval(*range.children[0], frame), eval(*range.children[1], frame)};
  at_ = &range;
  for (Value* end : {&ends.first, &ends.second}) {
    end->set_trace(0);
    if (end->is_small() || end->is_integer()) continue;
    if (!range.rounds || !end->is_number()) {
      throw InputError("a range needs whole numbers, not " + describe(*end));
    }
    if (end->is_infinity()) throw InputError("a sum or product cannot be endless");
    *end = end == &ends.first ? negate(floor_value(negate(*end))) : floor_value(*end);
  }
  return ends;
}

[[gnu::noinline]] Value Evaluator::eval_range(const Node& node, const Frame& frame) {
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
void Evaluator::loop(const Node& node, std::size_t clause, const Frame& frame, LoopRun& run,
                     Visit& visit) {
  const auto go_on = [&] {
    count_work();
    if (clause + 1 < node.children.size()) return loop(node, clause + 1, frame, run, visit);
    Value term = eval(*node.children[0], frame);
    at_ = &node;
    ++run.terms.count;
    if (term.trace() != 0) ranges_->add(run.terms, term.trace());
    visit(std::move(term));
  };
  require_stack();
  const Node& step = *node.children[clause];
  const Node& source = *step.children.back();
  if (step.op == Op::filter) {
    const Truth passes = test(source, frame);
    if (clause + 1 == node.children.size()) {
      ++run.filter.count;
      if (passes.trace != 0) ranges_->add(run.filter, passes.trace);
    }
    if (passes.holds) go_on();
  } else if (source.op == Op::range) {
    const auto [first, last] = eval_ends(source, frame);
    const Value span = subtract(last, first);
    if (order(span, 0) < 0) {
      run.runs_backward |= span != -1;
      return;
    }
    if (order(span, max_loop_length) >= 0) throw LimitError("a loop may have 10^10 steps");
    if (node.op == Op::collect && node.children.size() == 2) {
      require_length(static_cast<double>(span.small()) + 1);
    }
    if (clause == last_range_of(node)) run.points += span.small() + 1;
    const bool small = first.is_small() && last.is_small();
    for (std::int64_t i = 0; i <= span.small(); ++i) {
      bind(*step.children[0], small ? Value(first.small() + i) : add(first, i), frame);
      go_on();
    }
  } else {
    Value items = eval(source, frame);
    at_ = &source;
    if (items.is_joined()) items = array_of(items);
    const std::size_t length = items.list().size();
    if (clause == last_range_of(node)) run.points += length;
    run.source = items.trace();
    if (length > ListStock::longest && items.own_bytes() > 0) {
      // Each item is dropped after its turn, so the next lists that are made use its memory.
      ListBuilder taken(items, &items);
      for (Value& item : taken.items()) {
        bind(*step.children[0], std::move(item), frame);
        go_on();
      }
      return;
    }
    for (const Value& item : items.list()) {
      bind(*step.children[0], item, frame);
      go_on();
    }
  }
}

[[gnu::noinline]] Value Evaluator::eval_collect(const Node& node, const Frame& frame) {
  List items;
  if (!spare_arrays_.empty()) {
    items = std::move(spare_arrays_.back());
    spare_arrays_.pop_back();
  }
  const std::uint32_t number = ranges_ ? ranges_->site_of(node) : 0;
  // The statement's own comprehensions can name the point at which it fails.
  RangeSite* site =
      ranges_ && !ranges_->site(number).in_function() ? &ranges_->site(number) : nullptr;
  const std::uint64_t runs_before = site == nullptr ? 0 : site->runs();
  std::array<bool, 2> seen{};
  auto keep = [&](Value item) {
    if (items.size() == max_list_length) require_length(max_list_length + 1);
    if (site != nullptr && item.is_truth() && !std::exchange(seen.at(item.truth() ? 1 : 0), true)) {
      site->keep_point(item.truth(), frame.slots);
    }
    items.push_back(std::move(item));
  };
  LoopRun run;
  loop(node, 1, frame, run, keep);
  at_ = &node;
  Value list;
  if (items.size() > longest_moved) {
    list = std::move(items);
  } else {
    ListBuilder exact(items.size());
    std::ranges::move(items, exact.data());
    list = exact.finish();
    items.clear();
    spare_arrays_.push_back(std::move(items));
  }
  if (site != nullptr && (seen[0] || seen[1]) && site->runs() == runs_before) site->keep_list(list);
  if (!ranges_) return list;
  if (run.points == 0 && site == nullptr && calls_.depth() > 0) {
    ranges_->site(number).count_empty_call(
        Memo::hash_of(nullptr, calls_.at(calls_.depth()).values()));
  }
  list.set_trace(ranges_->of_comprehension(number, run));
  return list;
}

[[gnu::noinline]] Value Evaluator::eval_series(const Node& node, const Frame& frame) {
  Fold fold = node.op == Op::sum ? Fold::sum() : Fold::product();
  LoopRun run;
  Value first;
  bool alike = ranges_ != nullptr;
  auto take = [&](const Value& term) {
    if (alike && run.terms.count == 1) first = term;
    alike = alike && term == first;
    fold.take(term);
  };
  loop(node, 1, frame, run, take);
  at_ = &node;
  Value total = fold.result();
  if (ranges_) total.set_trace(ranges_->of_series(node, run, first, alike));
  return total;
}

}  // namespace exacta::lang
