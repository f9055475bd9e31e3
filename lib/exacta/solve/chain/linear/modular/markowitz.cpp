// Elimination on the pattern alone. Pivots are taken from the diagonal in Markowitz's order: always
// the one with the least product of the entries in its row and in its column.
#include <algorithm>
#include <queue>
#include <utility>

#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/linear/modular/pattern.hpp"

namespace exacta::solve::linear {
namespace {

std::vector<std::uint32_t> column_counts(const Block& block) {
  std::vector<std::uint32_t> counts(block.size());
  for (const Edge edge : block.rows.edges) ++counts[edge.to];
  return counts;
}

/// A low estimate of the steps of a factorisation, from the block as it stands.
double least_steps(const Block& block) {
  const std::vector<std::uint32_t> counts = column_counts(block);
  double steps = 0;
  for (std::size_t i = 0; i < block.size(); ++i) {
    steps += static_cast<double>(std::min(block.rows[i].size() * counts[i], block.size()));
  }
  return steps;
}

class Elimination {
 public:
  explicit Elimination(const Block& block)
      : rows_(block.size()),
        columns_(block.size()),
        counts_(column_counts(block)),
        queued_(block.size()),
        places_(block.size(), no_state),
        entries_(block.rows.edges.size()) {
    for (State i = 0; i < block.size(); ++i) columns_[i].reserve(counts_[i]);
    for (State i = 0; i < block.size(); ++i) {
      poll_cancellation(i);
      rows_[i].reserve(block.rows[i].size());
      for (const Edge edge : block.rows[i]) {
        rows_[i].push_back(edge.to);
        columns_[edge.to].push_back(i);
      }
      enqueue(i);
    }
  }

  std::optional<FillPattern> run(const FactorBudget& budget) {
    Progress progress("ordering the equations", 0);
    for (std::size_t left = rows_.size(); left > 0; --left) {
      const State pivot = next_pivot();
      // Later pivots cost no less, until the rest is dense and costs a third of this.
      const double ahead = static_cast<double>(cost(pivot)) * static_cast<double>(left) / 3;
      if (static_cast<double>(steps_) + ahead > budget.steps ||
          static_cast<double>(entries_) > budget.entries) {
        return std::nullopt;
      }
      // In a large block, the first pivots show what the others will cost at the least.
      if (order_.size() > 256 && order_.size() == rows_.size() / 32 &&
          32 * static_cast<double>(steps_) > budget.steps) {
        return std::nullopt;
      }
      eliminate(pivot);
      progress.advance();
    }
    const std::vector<State> places = places_in(order_);
    for (IndexRows* part : {&lower_columns_, &upper_}) {
      for (State& index : part->indices) index = places[index];
    }
    return FillPattern{std::move(order_), columns_of(lower_columns_), std::move(upper_)};
  }

 private:
  static constexpr std::uint64_t eliminated = ~std::uint64_t{0};

  std::uint64_t cost(State i) const { return rows_[i].size() * counts_[i]; }

  void enqueue(State i) {
    queued_[i] = cost(i);
    queue_.emplace(queued_[i], i);
  }

  /// A cost that has fallen is queued at once, and one that has risen when it comes up.
  State next_pivot() {
    while (true) {
      const auto [queued_cost, i] = queue_.top();
      queue_.pop();
      if (queued_cost != queued_[i]) continue;
      if (queued_cost >= cost(i)) return i;
      enqueue(i);
    }
  }

  void eliminate(State pivot) {
    queued_[pivot] = eliminated;
    const std::vector<State> row = std::exchange(rows_[pivot], {});
    for (State k = 0; k < row.size(); ++k) {
      places_[row[k]] = k;
      --counts_[row[k]];
    }
    met_.assign(row.size() + 1, no_state);
    for (const State i : std::exchange(columns_[pivot], {})) {
      if (queued_[i] == eliminated) continue;
      *std::ranges::find(rows_[i], pivot) = rows_[i].back();
      rows_[i].pop_back();
      lower_columns_.indices.push_back(i);
      add_row(i, row);
      if (cost(i) < queued_[i]) enqueue(i);
    }
    for (const State column : row) {
      places_[column] = no_state;
      if (cost(column) < queued_[column]) enqueue(column);
    }
    upper_.indices.insert(upper_.indices.end(), row.begin(), row.end());
    upper_.end_row();
    lower_columns_.end_row();
    order_.push_back(pivot);
  }

  void add_row(State i, const std::vector<State>& source) {
    std::vector<State>& row = rows_[i];
    steps_ += row.size() + source.size();
    // A column that the source lacks marks the spare last place, which saves a branch.
    const auto spare = static_cast<State>(source.size());
    for (const State column : row) met_[std::min(places_[column], spare)] = i;
    met_[std::min(places_[i], spare)] = i;
    for (State k = 0; k < spare; ++k) {
      if (met_[k] == i) continue;
      row.push_back(source[k]);
      columns_[source[k]].push_back(i);
      ++counts_[source[k]];
      ++entries_;
    }
  }

  std::vector<State> order_;
  IndexRows lower_columns_;
  IndexRows upper_;
  std::vector<std::vector<State>> rows_;
  /// The rows with an entry in each column, eliminated ones included, and how many are not.
  std::vector<std::vector<State>> columns_;
  std::vector<std::uint32_t> counts_;
  using Candidate = std::pair<std::uint64_t, State>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  std::vector<std::uint64_t> queued_;
  /// Each column's place in the pivot's row, and for each place the last row found to have it.
  std::vector<State> places_;
  std::vector<State> met_;
  std::size_t entries_;
  std::size_t steps_ = 0;
};

}  // namespace

std::optional<FillPattern> markowitz_pattern(const Block& block, const FactorBudget& budget) {
  if (static_cast<double>(block.rows.edges.size()) > budget.entries ||
      least_steps(block) > budget.steps) {
    return std::nullopt;
  }
  return Elimination(block).run(budget);
}

}  // namespace exacta::solve::linear
