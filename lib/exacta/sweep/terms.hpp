// The terms of a sequence that is given as an expression over ranges.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exacta/lang/session.hpp"

namespace exacta::sweep {

struct Terms {
  std::vector<Rational> values;
  /// Where there is one range, and it is a run of consecutive integers: the first of them.
  std::optional<Integer> first_index;
  /// Otherwise, if all the ranges hold rationals: their names, and each point.
  std::vector<std::string> names{};
  std::vector<std::vector<Rational>> points{};
  /// Where the expression's values are lists: the length of each. `values` has all their items.
  std::vector<std::size_t> row_lengths{};
};

/// The expression at each point. Throws InputError if there is none or a value is not rational
/// or a list of rationals, and LimitError for more than `most` points or items.
Terms terms_over(const lang::Setup& setup, const lang::Source& expression,
                 const std::vector<lang::Source>& ranges, std::uint64_t most);

}  // namespace exacta::sweep
