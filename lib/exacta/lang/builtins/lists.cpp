// Built-ins that measure and rearrange lists.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/lists/fold.hpp"
#include "exacta/lang/lists/lists.hpp"
#include "exacta/lang/lists/rope.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {
namespace {

bool comes_before(const Value& x, const Value& y) {
  return x.is_small() && y.is_small() ? x.small() < y.small() : order(x, y) < 0;
}

auto equal_to(const Value& x) {
  return [&x](const Value& item) {
    return x.is_small() && item.is_small() ? x.small() == item.small() : equal(x, item);
  };
}

Value folded(Fold fold, const List& items) {
  for (const Value& item : items) fold.take(item);
  return fold.result();
}

std::span<const Value> some_operands(const Call& call) {
  const std::span<const Value> items = operands(call);
  if (items.empty()) throw InputError("the list is empty");
  return items;
}

Value sorted(const Call& call) {
  List items = call.list("v");
  if (!is_given(call[1])) {
    std::sort(items.begin(), items.end(), comes_before);
    return items;
  }
  List keys;
  for (const Value& item : items) keys.push_back(call.apply(call.function("key"), item));
  std::vector<std::size_t> places(items.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, [&](auto i, auto j) { return comes_before(keys[i], keys[j]); });
  List result;
  for (const std::size_t i : places) result.push_back(items[i]);
  return result;
}

/// The position of the first greatest item, or with a key the item itself. Sign -1 gives the least.
template <int sign>
Value where_extreme(const Call& call) {
  const List& items = call.list("v");
  if (items.empty()) throw InputError("the list is empty");
  const bool has_key = is_given(call[1]);
  const auto key_at = [&](std::size_t i) {
    return has_key ? call.apply(call.function("key"), items[i]) : items[i];
  };
  std::size_t best = 0;
  Value best_key = key_at(0);
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (Value key = key_at(i); order(key, best_key) == sign) {
      best = i;
      best_key = std::move(key);
    }
  }
  return has_key ? items[best] : Value(best + 1);
}

Value without_repeats(const Call& call) {
  const List& items = call.list("v");
  const bool hashed = call[0].is_exact() && items.size() > 32;
  std::unordered_set<Value, ValueHash> seen;
  List result;
  for (const Value& item : items) {
    if (hashed ? seen.insert(item).second : std::ranges::none_of(result, equal_to(item))) {
      result.push_back(item);
    }
  }
  return result;
}

/// Every item must be a truth value, even after the answer is known.
std::size_t count_true(const Call& call) {
  return static_cast<std::size_t>(std::ranges::count_if(call.list("v"), &Value::truth));
}

/// Nothing is saved by sharing with a list that nobody else holds.
bool is_worth_sharing(const Call& call, const Value& list) {
  return list.is_list() &&
         (list.is_joined() || (call.should_share(list.length()) && list.own_bytes() == 0));
}

Value joined(const Call& call) {
  std::size_t size = 0;
  bool shares = false;
  for (const Value& part : call.arguments()) {
    size += call[0].is_text() ? part.text().size() : part.length();
    shares = shares || is_worth_sharing(call, part);
  }
  require_length(static_cast<double>(size));
  if (call[0].is_text()) {
    std::string text;
    for (const Value& part : call.arguments()) text += part.text();
    return text;
  }
  if (shares) {
    Value whole = List();
    for (const Value& part : call.arguments()) whole = rope::concat(whole, part);
    return whole;
  }
  List items;
  items.reserve(size);
  for (const Value& part : call.arguments()) {
    items.insert(items.end(), part.list().begin(), part.list().end());
  }
  return items;
}

/// Of the first parameter, which is v.
std::size_t length_of_list(const Call& call) {
  return call[0].is_list() ? call[0].length() : call.list("v").size();
}

Value replaced(const Call& call) {
  if (is_worth_sharing(call, call[0])) {
    return rope::put(call[0], index_within(call[0], call[1]), call[2]);
  }
  List items = call.list("v");
  items[index_in(items, call[1])] = call[2];
  return items;
}

Value dropped(const Call& call) {
  const std::size_t length = length_of_list(call);
  const std::span<const Value> positions =
      call[1].is_list() ? call[1].list() : std::span(&call[1], 1);
  thread_local std::vector<std::size_t> gone;
  gone.clear();
  for (const Value& position : positions) gone.push_back(index_within(call[0], position));
  std::ranges::sort(gone);
  if (const auto twice = std::ranges::adjacent_find(gone); twice != gone.end()) {
    throw InputError(fmt::format("position {} is named twice", *twice + 1));
  }
  constexpr std::size_t most_cuts = 16;
  const std::size_t span = gone.empty() ? 0 : gone.back() + 1 - gone.front();
  const bool in_one_cut = span == gone.size();
  if (is_worth_sharing(call, call[0]) && (in_one_cut || gone.size() <= most_cuts)) {
    Value rest = List();
    std::size_t begin = 0;
    gone.push_back(length);
    for (const std::size_t end : gone) {
      if (begin < end) rest = rope::concat(rest, rope::slice(call[0], begin, end));
      begin = end + 1;
    }
    return rest;
  }
  List items = call[0].as_one_array().list();
  std::size_t passed = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (passed < gone.size() && gone[passed] == i) {
      ++passed;
    } else if (passed > 0) {
      items[i - passed] = std::move(items[i]);
    }
  }
  items.resize(items.size() - passed);
  return items;
}

}  // namespace

void add_list_builtins(Registry& registry) {
  add_general(
      registry,
      {{"len(v)", "The number of items, or of a string's characters.", "len([5, 7])", "len(5)",
        [](const Call& call) -> Value {
          return call[0].is_text() ? character_count(call[0].text()) : length_of_list(call);
        }},
       {"sum(v)", "The sum of the items.", "sum(1..10)", "sum([true])",
        [](const Call& call) { return folded(Fold::sum(), call.list("v")); }},
       {"prod(v)", "The product of the items.", "prod(1..5)", "prod([[1]])",
        [](const Call& call) { return folded(Fold::product(), call.list("v")); }},
       {"min(x, ...)", "The least of the arguments, or of one list.", "min(3, 1, 2)", "min([])",
        [](const Call& call) { return std::ranges::min(some_operands(call), comes_before); }},
       {"max(x, ...)", "The greatest of the arguments, or of one list.", "max([3, 1, 2])",
        "max(1, [2])",
        [](const Call& call) { return std::ranges::max(some_operands(call), comes_before); }},
       {"argmax(v, key=none)",
        "The position of the first greatest item; or the first item whose key(item) is greatest.",
        "argmax([3, 9, 2])", "argmax([])", where_extreme<1>},
       {"argmin(v, key=none)",
        "The position of the first least item; or the first item whose key(item) is least.",
        "argmin([3, 9, 2])", "argmin([])", where_extreme<-1>},
       {"sort(v, key=none)", "The items in rising order, or in that of key(item).",
        "sort([3, 1, 2])", "sort([1, [2]])", sorted},
       {"reverse(v)", "The items from last to first.", "reverse(1..3)", "reverse(1)",
        [](const Call& call) -> Value {
          return List(call.list("v").rbegin(), call.list("v").rend());
        }},
       {"unique(v)", "The first of each set of equal items, in their order.", "unique([2, 1, 2])",
        "unique(1)", without_repeats},
       {"all(v)", "Whether every item is true.", "all([k > 0 for k in 1..3])", "all([1])",
        [](const Call& call) -> Value { return count_true(call) == call.list("v").size(); }},
       {"any(v)", "Whether some item is true.", "any([k > 2 for k in 1..3])", "any([1])",
        [](const Call& call) -> Value { return count_true(call) > 0; }},
       {"contains(v, x)", "Whether x is an item of v.", "contains([1, 2], 2)", "contains(1, 1)",
        [](const Call& call) -> Value {
          return std::ranges::any_of(call.list("v"), equal_to(call[1]));
        }},
       {"count(v, x)", "How many items equal x.", "count([2, 1, 2], 2)", "count(1, 1)",
        [](const Call& call) -> Value {
          return std::ranges::count_if(call.list("v"), equal_to(call[1]));
        }},
       {"concat(a, ...)", "Lists, or strings, joined end to end.", "concat([1], [2, 3])",
        "concat([1], 2)", joined},
       {"repeat(x, k)", "A list of k copies of x.", "repeat(0, 3)", "repeat(0, 10^9)",
        [](const Call& call) -> Value {
          return List(call.size("k", 0, max_list_length), call[0]);
        }},
       {"put(v, i, x)", "v with x in place of item i.", "put([1, 2, 3], 2, 9)", "put([1], 2, 9)",
        replaced},
       {"drop(v, i)", "v without item i, or without each position in a list i.",
        "drop([5, 6, 7], [1, 3])", "drop([5], 0)", dropped}});
  add_list_shortcuts(registry);
}

}  // namespace exacta::lang
