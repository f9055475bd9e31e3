#include "exacta/audit/check/inner_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"

namespace exacta::audit {
namespace {

constexpr std::size_t most_ranges_named = 8;

std::string emptiness_phrase(const lang::RangeUse& use) {
  return fmt::format("the {} `{}`{} is empty", use.is_call ? "list in" : "range",
                     code(use.text, Medium::terminal),
                     use.definition.empty() ? "" : " in the definition of " + use.definition);
}

bool is_always_empty(const lang::RangeUse& use) {
  return use.was_empty && use.most == 0 && !use.base_case;
}

std::string inner_range_phrase(const InnerRange& range, std::string_view noun, Medium medium) {
  const std::string text = (range.is_call ? "the items in " : "") + code(range.text, medium);
  if (!range.definition.empty()) {
    return fmt::format("{} (in the definition of {})", text, code(range.definition, medium));
  }
  const std::string_view extent = range.partly ? "some of " : range.varies ? "up to " : "";
  return fmt::format("{} ({}{})", text, extent, counted(range.size, noun));
}

}  // namespace

std::vector<InnerRange> covered_ranges(const lang::Coverage& coverage) {
  std::vector<InnerRange> ranges;
  std::set<std::tuple<std::string, std::uint64_t, std::string>> seen;
  for (const lang::RangeUse& use : coverage.ranges) {
    if (!use.checked || (use.most == 0 && !use.base_case)) continue;
    const std::size_t size = use.definition.empty() ? use.most : 0;
    if (!seen.emplace(use.text, size, use.definition).second) continue;
    ranges.push_back({.text = use.text,
                      .size = size,
                      .definition = use.definition,
                      .varies = size > use.least,
                      .partly = use.partly,
                      .is_call = use.is_call});
  }
  return ranges;
}

std::string lack_of_evidence(const lang::Coverage& coverage) {
  bool tested = coverage.tested || !coverage.held;
  for (const lang::RangeUse& use : coverage.ranges) {
    if (!use.relied_on) continue;
    tested |= use.empty_as_value;
    // A function may meet an empty range by right, as a test for primes does at 2.
    const bool untested_part = (!use.in_function || use.ran_backward) && is_always_empty(use);
    if (untested_part || (!coverage.tested && !use.empty_as_value)) return emptiness_phrase(use);
  }
  return tested ? "" : "a range inside the statement is empty";
}

void refuse_for_lack(const std::string& lack) {
  if (!lack.empty()) throw InputError(lack + ", and checking nothing confirms nothing");
}

std::vector<std::string> empty_range_remarks(const lang::Coverage& coverage) {
  std::vector<std::string> remarks;
  for (const lang::RangeUse& use : coverage.ranges) {
    if (is_always_empty(use) && remarks.size() < most_ranges_named) {
      remarks.push_back(emptiness_phrase(use));
    }
  }
  return remarks;
}

std::string inner_ranges_phrase(const std::vector<InnerRange>& ranges, std::string_view noun,
                                Medium medium) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min(ranges.size(), most_ranges_named); ++i) {
    parts.push_back(inner_range_phrase(ranges[i], noun, medium));
  }
  if (parts.size() < ranges.size()) {
    parts.push_back("and " + counted(ranges.size() - parts.size(), "more range"));
  }
  return join(parts, ", ");
}

}  // namespace exacta::audit
