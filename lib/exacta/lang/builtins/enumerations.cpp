// Built-ins that list all objects of a kind. Each counts them before it starts.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/base/stack.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/lists/list_builder.hpp"

namespace exacta::lang {
namespace {

constexpr std::string_view enumeration_limit = "5 million lists, with 100 million items in all";

void require_enumeration(double lists, double mean_length) {
  if (lists <= 5e6 && lists * mean_length <= 1e8) return;
  throw LimitError("the result would pass the limit of " + std::string(enumeration_limit));
}

Value list_with(const List& items) {
  ListBuilder list(items.size());
  std::ranges::copy(items, list.data());
  return list.finish();
}

/// Appends each way to extend `chosen` to k items with items from position `from` on.
void extend_subset(const List& items, std::size_t from, std::size_t k, List& chosen, List& found) {
  require_stack();
  if (chosen.size() == k) return found.push_back(list_with(chosen));
  for (std::size_t i = from; i + k <= items.size() + chosen.size(); ++i) {
    chosen.push_back(items[i]);
    extend_subset(items, i + 1, k, chosen, found);
    chosen.pop_back();
  }
}

Value subsets(const Call& call) {
  const List& items = call.list("v");
  const auto n = static_cast<double>(items.size());
  std::size_t least = 0;
  std::size_t most = items.size();
  if (is_given(call[1])) {
    least = most = call.size("k", 0);
    double count = least > items.size() ? 0 : 1;
    for (std::size_t i = 0; i < least && i + least < items.size() && count < 1e9; ++i) {
      count *= (n - static_cast<double>(i)) / static_cast<double>(i + 1);
    }
    require_enumeration(count, static_cast<double>(least));
  } else {
    require_enumeration(std::exp2(n), n / 2);
  }
  List chosen;
  List found;
  for (std::size_t k = least; k <= most; ++k) extend_subset(items, 0, k, chosen, found);
  return found;
}

Value tuples(const Call& call) {
  const List& items = call.list("v");
  const int k = call.size("k", 0, max_list_length);
  const double count = std::pow(static_cast<double>(items.size()), k);
  require_enumeration(count, k);
  List found(static_cast<std::size_t>(std::llround(count)));
  const bool flat = ListBuilder::is_flat(call[0]);
  std::vector<std::size_t> places(k);
  for (Value& each : found) {
    ListBuilder tuple(k);
    for (int i = 0; i < k; ++i) tuple[i] = items[places[i]];
    each = flat ? tuple.finish_flat() : tuple.finish();
    for (int i = k - 1; i >= 0 && ++places[i] == items.size(); --i) places[i] = 0;
  }
  return found;
}

/// Appends each way to extend `chosen` to k items with those of `rest`, which it leaves as it was.
void extend_permutation(List& rest, std::size_t k, List& chosen, List& found) {
  if (chosen.size() == k) return found.push_back(list_with(chosen));
  // The items before `first` are chosen. Each swap brings the next to the front, and keeps the
  // others in their order.
  const std::size_t first = chosen.size();
  for (std::size_t i = first; i < rest.size(); ++i) {
    std::swap(rest[first], rest[i]);
    chosen.push_back(rest[first]);
    extend_permutation(rest, k, chosen, found);
    chosen.pop_back();
  }
  const auto front = rest.begin() + static_cast<std::ptrdiff_t>(first);
  std::rotate(front, front + 1, rest.end());
}

Value permutations(const Call& call) {
  const std::size_t n =
      call[0].is_number() ? call.size("v", 0, max_list_length) : call.list("v").size();
  const std::size_t k = is_given(call[1]) ? call.size("k", 0) : n;
  List found;
  if (k > n) return found;
  double count = 1;
  for (std::size_t i = 0; i < k && count < 1e9; ++i) count *= static_cast<double>(n - i);
  require_enumeration(count, static_cast<double>(k));
  List items = call[0].is_list() ? call[0].list() : List();
  while (items.size() < n) items.emplace_back(items.size() + 1);
  List chosen;
  found.reserve(static_cast<std::size_t>(count));
  extend_permutation(items, k, chosen, found);
  return found;
}

/// Appends each way to end `parts` with `count` more parts, at least `least`, that add up to n.
void extend_partition(int n, int count, int least, List& parts, List& found) {
  if (count == 0) {
    if (n == 0) found.push_back(list_with(parts));
    return;
  }
  for (int part = count == 1 ? n : least; part * count <= n; ++part) {
    parts.emplace_back(part);
    extend_partition(n - part, count - 1, part, parts, found);
    parts.pop_back();
  }
}

Value partitions(const Call& call) {
  const int n = call.size("n", 0, 70);
  List parts;
  List found;
  for (int count = 0; count <= n; ++count) extend_partition(n, count, 1, parts, found);
  return found;
}

}  // namespace

void add_enumeration_builtins(Registry& registry) {
  add_general(registry,
              {{"subsets(v, k=all)", "Every sublist, shorter ones first; or those of k items.",
                "subsets([1, 2, 3])", "subsets(1..23)", subsets, enumeration_limit},
               {"tuples(v, k)", "Every list of k items of v, the last place changing fastest.",
                "tuples([0, 1], 2)", "tuples(1..10, 7)", tuples, enumeration_limit},
               {"permutations(v, k=all)",
                "Every order of the items of v, or of k of them. A number n stands for 1..n.",
                "permutations([1, 2, 3])", "permutations(11)", permutations, enumeration_limit},
               {"partitions(n)", "Every partition of n with its parts rising, shorter ones first.",
                "partitions(4)", "partitions(71)", partitions, "n up to 70"}});
}

}  // namespace exacta::lang
