// An order of pivots for a block, and where its LU factors then have entries. The pattern is found
// without arithmetic, so it tells the cost of a factorisation beforehand, and serves every prime.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "exacta/solve/chain/linear/block.hpp"

namespace exacta::solve::linear {

/// Lists of indices, one after another.
struct IndexRows {
  std::vector<std::size_t> first{0};
  std::vector<State> indices;

  std::size_t size() const { return first.size() - 1; }
  std::span<const State> operator[](std::size_t row) const {
    return {indices.data() + first[row], indices.data() + first[row + 1]};
  }
  void end_row() { first.push_back(indices.size()); }
};

/// The columns of a square pattern, each in increasing order.
IndexRows columns_of(const IndexRows& rows);

/// Where each state stands in an order of all states.
std::vector<State> places_in(const std::vector<State>& order);

/// Rows and columns are numbered by their place in `order`, and the diagonal is left out.
struct FillPattern {
  std::vector<State> order;
  /// Each row is in increasing order.
  IndexRows lower;
  IndexRows upper;

  std::size_t entries() const { return lower.indices.size() + upper.indices.size(); }
  /// The multiplications of a factorisation.
  double steps() const;
};

struct FactorBudget {
  double steps;
  /// Entries in the factors.
  double entries;
};

/// About a gigabyte, and minutes of work.
inline constexpr FactorBudget max_factor_budget{1e11, 7e7};

// Each of these gives nothing as soon as it is clear that the budget is too small.

/// The states from last to first, with all of the envelope filled. Breadth-first numbering makes
/// this the reverse Cuthill-McKee order, which suits a narrow chain such as a walk on a line.
std::optional<FillPattern> band_pattern(const Block& block, const FactorBudget& budget);

/// George's nested dissection, which suits a grid in the plane: n log n entries and n^1.5 steps.
std::optional<FillPattern> dissection_pattern(const Block& block, const FactorBudget& budget);

/// Always the pivot whose row and column can fill in least. It suits any shape, but the search
/// costs several times as much as the factorisation. Its steps are the entries that it reads.
std::optional<FillPattern> markowitz_pattern(const Block& block, const FactorBudget& budget);

}  // namespace exacta::solve::linear
