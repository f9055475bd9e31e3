#include "exacta/lang/coverage.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace exacta::lang {

void Coverage::add(const Coverage& other) {
  held |= other.held;
  tested |= other.tested;
  std::vector<RangeUse> all = std::exchange(ranges, {});
  all.insert(all.end(), other.ranges.begin(), other.ranges.end());
  const auto key = [](const RangeUse& use) {
    return std::tuple<bool, std::size_t, const std::string&, const std::string&>(
        !use.definition.empty(), use.offset, use.definition, use.text);
  };
  std::stable_sort(all.begin(), all.end(),
                   [&](const RangeUse& a, const RangeUse& b) { return key(a) < key(b); });
  for (RangeUse& use : all) {
    if (ranges.empty() || key(ranges.back()) != key(use)) {
      ranges.push_back(std::move(use));
      continue;
    }
    RangeUse& same = ranges.back();
    same.least = std::min(same.least, use.least);
    same.most = std::max(same.most, use.most);
    same.checked |= use.checked;
    same.partly |= use.partly;
    if (use.was_empty)
      same.empty_as_value = use.empty_as_value && (same.empty_as_value || !same.was_empty);
    same.was_empty |= use.was_empty;
    same.relied_on |= use.relied_on;
    same.base_case |= use.base_case;
    same.ran_backward |= use.ran_backward;
  }
}

}  // namespace exacta::lang
