// The list built-ins on the short lists of plain numbers that states are made of. Each declines
// whatever else it is given, errors included, and lists.cpp then has the last word.
#include <algorithm>
#include <array>
#include <cstdint>

#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/lists/list_builder.hpp"

namespace exacta::lang {
namespace {

/// A longer list may be worth sharing instead of copying (see Call::should_share).
constexpr std::size_t longest_copied = 127;

bool is_short_array(const Value& list) {
  return ListBuilder::is_array(list) && ListBuilder::items_of(list).size() <= longest_copied;
}

bool is_short_and_flat(const Value& list) {
  return ListBuilder::is_flat(list) && ListBuilder::items_of(list).size() <= longest_copied;
}

bool is_position_in(const Value& list, const Value& position) {
  return position.is_small() &&
         static_cast<std::size_t>(position.small()) - 1 < ListBuilder::items_of(list).size();
}

bool is_in_place(const Value& x) { return x.kind() < Value::Kind::big && x.trace() == 0; }

bool all_small(std::span<const Value> items) {
  return std::ranges::all_of(items, [](const Value& x) { return x.is_small_without_trace(); });
}

bool quick_length(Operands& given, Value& result) {
  if (!given[0].is_list()) return false;
  result = given[0].length();
  return true;
}

bool quick_put(Operands& given, Value& result) {
  if (!is_short_array(given[0]) || !is_position_in(given[0], given[1])) return false;
  const bool flat = ListBuilder::is_flat(given[0]) && is_in_place(given[2]);
  ListBuilder list(given[0], given.owned(0));
  list[given[1].small() - 1] = given[2];
  result = flat ? list.finish_flat() : list.finish();
  return true;
}

bool quick_drop(Operands& given, Value& result) {
  if (!is_short_and_flat(given[0]) || !is_position_in(given[0], given[1])) return false;
  const auto position = static_cast<std::size_t>(given[1].small());
  ListBuilder list(given[0], given.owned(0));
  ListBuilder::copy_flat(list.items().subspan(position), &list[position - 1]);
  list.drop_last();
  result = list.finish_flat();
  return true;
}

bool quick_concat(Operands& given, Value& result) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < given.count; ++i) {
    if (!is_short_and_flat(given[i])) return false;
    size += ListBuilder::items_of(given[i]).size();
  }
  ListBuilder list(size);
  Value* end = list.data();
  for (std::size_t i = 0; i < given.count; ++i) {
    end = ListBuilder::copy_flat(ListBuilder::items_of(given[i]), end);
  }
  result = list.finish_flat();
  return true;
}

bool quick_repeat(Operands& given, Value& result) {
  if (!is_in_place(given[0]) || !given[1].is_small() ||
      static_cast<std::size_t>(given[1].small()) > longest_copied) {
    return false;
  }
  ListBuilder list(given[1].small());
  for (Value& item : list.items()) ListBuilder::set_flat(item, given[0]);
  result = list.finish_flat();
  return true;
}

/// Insertion is quickest on a short list, and on a sorted state that one move has disturbed.
bool quick_sort(Operands& given, Value& result) {
  if (!given.is_left_out[1] || !is_short_and_flat(given[0])) return false;
  const std::span<const Value> items = ListBuilder::items_of(given[0]);
  if (!all_small(items)) return false;
  std::array<std::int64_t, longest_copied> numbers;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::int64_t number = items[i].small();
    std::size_t place = i;
    for (; place > 0 && numbers[place - 1] > number; --place) numbers[place] = numbers[place - 1];
    numbers[place] = number;
  }
  ListBuilder list(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) ListBuilder::set_flat(list[i], numbers[i]);
  result = list.finish_flat();
  return true;
}

template <bool counts>
bool quick_search(Operands& given, Value& result) {
  if (!is_short_and_flat(given[0]) || !is_in_place(given[1])) return false;
  const auto found = std::ranges::count(ListBuilder::items_of(given[0]), given[1]);
  result = counts ? Value(found) : Value(found > 0);
  return true;
}

bool quick_sum(Operands& given, Value& result) {
  if (!is_short_and_flat(given[0])) return false;
  std::int64_t sum = 0;
  for (const Value& item : ListBuilder::items_of(given[0])) {
    if (!item.is_small() || __builtin_add_overflow(sum, item.small(), &sum)) return false;
  }
  result = sum;
  return true;
}

template <bool greatest>
bool quick_extreme(Operands& given, Value& result) {
  std::int64_t best = greatest ? INT64_MIN : INT64_MAX;
  const auto take = [&best](const Value& x) {
    best = greatest ? std::max(best, x.small()) : std::min(best, x.small());
    return x.is_small();
  };
  if (given.count == 1 && is_short_and_flat(given[0])) {
    const std::span<const Value> items = ListBuilder::items_of(given[0]);
    if (items.empty() || !std::ranges::all_of(items, take)) return false;
  } else {
    for (std::size_t i = 0; i < given.count; ++i) {
      if (!take(given[i])) return false;
    }
  }
  result = best;
  return true;
}

}  // namespace

void add_list_shortcuts(Registry& registry) {
  registry.add_shortcut("len", quick_length);
  registry.add_shortcut("put", quick_put);
  registry.add_shortcut("drop", quick_drop);
  registry.add_shortcut("concat", quick_concat);
  registry.add_shortcut("repeat", quick_repeat);
  registry.add_shortcut("sort", quick_sort);
  registry.add_shortcut("contains", quick_search<false>);
  registry.add_shortcut("count", quick_search<true>);
  registry.add_shortcut("sum", quick_sum);
  registry.add_shortcut("min", quick_extreme<false>);
  registry.add_shortcut("max", quick_extreme<true>);
}

}  // namespace exacta::lang
