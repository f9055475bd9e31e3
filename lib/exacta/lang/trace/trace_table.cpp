#include "exacta/lang/trace/trace_table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "exacta/base/errors.hpp"

namespace exacta::lang {
namespace {

constexpr std::size_t most_traces = 1'000'000;
/// A trace has every range of the statement itself, but only so many from inside functions.
constexpr std::size_t most_origins_in_functions = 16;

/// Sorts the origins, and makes one of those that are the same range used in the same way.
std::vector<Origin> normalized(std::vector<Origin> origins) {
  constexpr Origin::Flags use = Origin::reduced | Origin::by_items | Origin::checked;
  constexpr Origin::Flags of_every_run = Origin::no_points | Origin::no_items | Origin::padded;
  const auto key = [](const Origin& origin) {
    return std::tuple(!origin.has(Origin::checked), origin.site, origin.flags & use);
  };
  std::sort(origins.begin(), origins.end(),
            [&](const Origin& a, const Origin& b) { return key(a) < key(b); });
  std::vector<Origin> result;
  std::size_t in_functions = 0;
  for (const Origin& origin : origins) {
    if (!result.empty() && key(result.back()) == key(origin)) {
      Origin::Flags& flags = result.back().flags;
      flags = (flags & origin.flags) | ((flags | origin.flags) & ~of_every_run);
    } else if (!origin.in_function || ++in_functions <= most_origins_in_functions) {
      result.push_back(origin);
    }
  }
  return result;
}

}  // namespace

Trace TraceTable::number_of(Entry entry) {
  entry.origins = normalized(std::move(entry.origins));
  if (const auto known = numbers_.find(entry); known != numbers_.end()) return known->second;
  if (entries_.size() == most_traces) {
    throw LimitError("the statement combines its ranges in over a million ways");
  }
  Origin::Flags flags = 0;
  for (const Origin& origin : entry.origins) flags |= origin.flags;
  const auto trace = static_cast<Trace>(2 * entries_.size());
  entries_.push_back({&numbers_.emplace(std::move(entry), trace).first->first, flags});
  return trace;
}

}  // namespace exacta::lang
