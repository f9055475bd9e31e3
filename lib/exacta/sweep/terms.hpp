// The terms of a sequence that is given as an expression over ranges.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "exacta/lang/session.hpp"

namespace exacta::sweep {

struct Terms {
  std::vector<Rational> values;
  /// Where there is one range, and it is a run of consecutive integers: the first of them.
  std::optional<Integer> first_index;
};

/// The expression at each point. Throws InputError if there is none or a value is not rational,
/// and LimitError at once for more than `most` points.
Terms terms_over(const lang::Setup& setup, const lang::Source& expression,
                 const std::vector<lang::Source>& ranges, std::uint64_t most);

}  // namespace exacta::sweep
