// Elimination fills nothing to the left of a row's first entry, or above a column's first entry.
#include <algorithm>
#include <numeric>

#include "exacta/solve/chain/linear/modular/pattern.hpp"

namespace exacta::solve::linear {
namespace {

/// Row k has every index from starts[k] up to k - 1.
IndexRows envelope(const std::vector<State>& starts, std::size_t entries) {
  IndexRows rows;
  rows.first.reserve(starts.size() + 1);
  rows.indices.reserve(entries);
  for (State k = 0; k < starts.size(); ++k) {
    poll_cancellation(k);
    for (State index = starts[k]; index < k; ++index) rows.indices.push_back(index);
    rows.end_row();
  }
  return rows;
}

std::size_t envelope_size(const std::vector<State>& starts) {
  std::size_t entries = 0;
  for (State k = 0; k < starts.size(); ++k) entries += k - starts[k];
  return entries;
}

}  // namespace

std::optional<FillPattern> band_pattern(const Block& block, const FactorBudget& budget) {
  const auto last = static_cast<State>(block.size() - 1);
  std::vector<State> row_starts(block.size());
  std::iota(row_starts.begin(), row_starts.end(), 0);
  std::vector<State> column_starts = row_starts;
  for (State row = 0; row <= last; ++row) {
    poll_cancellation(row);
    for (const Edge edge : block.rows[last - row]) {
      const State column = last - edge.to;
      row_starts[row] = std::min(row_starts[row], column);
      column_starts[column] = std::min(column_starts[column], row);
    }
  }
  const std::size_t below = envelope_size(row_starts);
  const std::size_t above = envelope_size(column_starts);
  if (static_cast<double>(below + above) > budget.entries) return std::nullopt;
  FillPattern pattern{std::vector<State>(block.size()), envelope(row_starts, below),
                      columns_of(envelope(column_starts, above))};
  if (pattern.steps() > budget.steps) return std::nullopt;
  std::iota(pattern.order.rbegin(), pattern.order.rend(), 0);
  return pattern;
}

}  // namespace exacta::solve::linear
