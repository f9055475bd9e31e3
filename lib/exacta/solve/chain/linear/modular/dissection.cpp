// A level of a breadth-first search separates the states before it from those after it. If it is
// eliminated last, nothing fills in between the two sides, and each is then cut in the same way.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "exacta/solve/chain/linear/modular/pattern.hpp"

namespace exacta::solve::linear {
namespace {

/// For each state, those that a move joins it to in either direction.
IndexRows neighbours_in(const Block& block) {
  IndexRows out{block.rows.first, {}};
  out.indices.reserve(block.rows.edges.size());
  for (const Edge edge : block.rows.edges) out.indices.push_back(edge.to);
  const IndexRows in = columns_of(out);
  IndexRows both;
  std::vector<State> listed_for(block.size(), no_state);
  for (State state = 0; state < block.size(); ++state) {
    poll_cancellation(state);
    for (const std::span<const State> side : {out[state], in[state]}) {
      for (const State other : side) {
        if (std::exchange(listed_for[other], state) != state) both.indices.push_back(other);
      }
    }
    both.end_row();
  }
  return both;
}

class Dissection {
 public:
  explicit Dissection(const IndexRows& neighbours)
      : neighbours_(neighbours), order_(neighbours.size()), marks_(neighbours.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    // A state that very many others lead to, such as the start of a game with restarts, would bring
    // all within two levels. Such states come last.
    const double many = 10 * std::sqrt(static_cast<double>(order_.size()));
    const auto hubs = std::stable_partition(order_.begin(), order_.end(), [&](State state) {
      return static_cast<double>(neighbours[state].size()) < many;
    });
    for (auto hub = hubs; hub != order_.end(); ++hub) marks_[*hub] = placed;
    uncut_.emplace_back(order_.begin(), hubs);
  }

  std::optional<std::vector<State>> order(double most_steps) {
    // The largest parts come first, as their separators show soonest that the budget is too small.
    std::size_t next = 0;
    while (next < uncut_.size()) {
      throw_if_cancelled();
      cut(uncut_[next++]);
      if (steps_ > most_steps) return std::nullopt;
    }
    return std::move(order_);
  }

 private:
  using Part = std::span<State>;
  static constexpr std::size_t placed = std::numeric_limits<std::size_t>::max();

  /// Appends to `queue_` what a search from the root reaches. Each level gets a new mark, and
  /// states with a mark above `old` count as seen.
  void search(State root, std::size_t old) {
    level_starts_.clear();
    std::size_t next = queue_.size();
    queue_.push_back(root);
    marks_[root] = ++mark_;
    while (next < queue_.size()) {
      level_starts_.push_back(next);
      ++mark_;
      for (const std::size_t end = queue_.size(); next < end; ++next) {
        poll_cancellation(next);
        steps_ += static_cast<double>(neighbours_[queue_[next]].size());
        for (const State other : neighbours_[queue_[next]]) {
          if (marks_[other] > old) continue;
          marks_[other] = mark_;
          queue_.push_back(other);
        }
      }
    }
    level_starts_.push_back(next);
  }

  void cut(Part part) {
    const std::size_t old = mark_;
    queue_.clear();
    std::vector<std::size_t> ends;
    for (const State state : part) {
      if (marks_[state] > old) continue;
      search(state, old);
      ends.push_back(queue_.size());
    }
    std::ranges::copy(queue_, part.begin());
    std::size_t start = 0;
    for (const std::size_t end : ends) {
      cut_connected(part.subspan(start, end - start));
      start = end;
    }
  }

  /// The part is in the order of a search, so its last state lies at its rim.
  void cut_connected(Part part) {
    if (part.size() <= 2) return;
    queue_.clear();
    search(part.back(), mark_);
    const std::size_t level = best_level();
    if (level == 0) return;
    // Only the states that touch the next level are needed to separate the two sides.
    const auto begin = queue_.begin() + static_cast<std::ptrdiff_t>(level_starts_[level]);
    const auto end = queue_.begin() + static_cast<std::ptrdiff_t>(level_starts_[level + 1]);
    const std::size_t beyond = marks_[*end];
    const auto separator = std::partition(begin, end, [&](State state) {
      return std::ranges::none_of(neighbours_[state],
                                  [&](State other) { return marks_[other] == beyond; });
    });
    const auto near_end = std::copy(queue_.begin(), separator, part.begin());
    const auto far_end = std::copy(end, queue_.end(), near_end);
    std::copy(separator, end, far_end);
    for (auto state = separator; state != end; ++state) marks_[*state] = placed;
    steps_ += std::pow(static_cast<double>(end - separator), 3) / 3;
    uncut_.emplace_back(part.begin(), near_end);
    uncut_.emplace_back(near_end, far_end);
  }

  /// The level that is smallest for the number of pairs that it separates, or 0 if none does.
  std::size_t best_level() const {
    std::size_t best = 0;
    double best_score = 0;
    for (std::size_t level = 1; level + 2 < level_starts_.size(); ++level) {
      const auto before = static_cast<double>(level_starts_[level]);
      const auto until = static_cast<double>(level_starts_[level + 1]);
      const double score = before * (static_cast<double>(queue_.size()) - until) / (until - before);
      if (score > best_score) {
        best = level;
        best_score = score;
      }
    }
    return best;
  }

  const IndexRows& neighbours_;
  std::vector<State> order_;
  std::vector<Part> uncut_;
  std::vector<std::size_t> marks_;
  std::size_t mark_ = 0;
  std::vector<State> queue_;
  std::vector<std::size_t> level_starts_;
  /// Those of the searches, and a low estimate of those of the factorisation.
  double steps_ = 0;
};

/// Row k of L holds the paths in the elimination tree from k's earlier neighbours up to k.
std::optional<IndexRows> symmetric_fill(const IndexRows& neighbours,
                                        const std::vector<State>& order,
                                        const FactorBudget& budget) {
  const std::vector<State> places = places_in(order);
  std::vector<State> parents(order.size(), no_state);
  std::vector<State> last_row(order.size());
  std::vector<std::size_t> counts(order.size());
  std::size_t steps = 0;
  IndexRows rows;
  for (State k = 0; k < order.size(); ++k) {
    poll_cancellation(k);
    last_row[k] = k;
    for (const State other : neighbours[order[k]]) {
      for (State j = places[other]; j < k && last_row[j] != k; j = parents[j]) {
        if (parents[j] == no_state) parents[j] = k;
        last_row[j] = k;
        steps += 2 * counts[j]++ + 1;
        rows.indices.push_back(j);
      }
    }
    rows.end_row();
    if (static_cast<double>(steps) > budget.steps ||
        2 * static_cast<double>(rows.indices.size()) > budget.entries) {
      return std::nullopt;
    }
  }
  return rows;
}

}  // namespace

std::optional<FillPattern> dissection_pattern(const Block& block, const FactorBudget& budget) {
  if (static_cast<double>(block.rows.edges.size()) > budget.entries) return std::nullopt;
  const IndexRows neighbours = neighbours_in(block);
  std::optional<std::vector<State>> order = Dissection(neighbours).order(budget.steps);
  if (!order) return std::nullopt;
  std::optional<IndexRows> unsorted = symmetric_fill(neighbours, *order, budget);
  if (!unsorted) return std::nullopt;
  IndexRows upper = columns_of(*unsorted);
  unsorted.reset();
  return FillPattern{std::move(*order), columns_of(upper), std::move(upper)};
}

}  // namespace exacta::solve::linear
