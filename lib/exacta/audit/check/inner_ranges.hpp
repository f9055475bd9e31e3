// What a verdict says of the ranges inside a statement, as in `all([f(n) > 0 for n in 1..30])`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "exacta/audit/check/check_result.hpp"
#include "exacta/audit/evidence/phrases.hpp"

namespace exacta::audit {

/// The ranges on whose points the statement was checked, without repeats.
std::vector<InnerRange> covered_ranges(const lang::Coverage& coverage);

/// Says which range was empty, if that is the only reason why the statement held, or why a
/// conjunct with a range of the statement's own did. Otherwise it is empty.
std::string lack_of_evidence(const lang::Coverage& coverage);

/// Throws InputError unless `lack` is empty.
void refuse_for_lack(const std::string& lack);

/// Names the ranges that were empty wherever they were reached, beside others that were not.
std::vector<std::string> empty_range_remarks(const lang::Coverage& coverage);

/// `n in 1..30 (30 points), k in 1..n (up to 30 points)`, where the noun is `point`.
std::string inner_ranges_phrase(const std::vector<InnerRange>& ranges, std::string_view noun,
                                Medium medium);

}  // namespace exacta::audit
