#include "exacta/solve/chain/linear/floating/aggregation.hpp"

#include <algorithm>
#include <numeric>

#include "exacta/solve/chain/linear/block.hpp"

namespace exacta::solve::linear {
namespace {

constexpr int smoothing_moves = 6;
/// A move is strong if it has this share of the weight of the strongest from its state.
constexpr double strong_share = 0.25;
/// Of moves that are nearly equal the first is taken, which keeps the groups of a grid regular.
constexpr double clearly_stronger = 1.2;

/// Sets each state's group, and returns how many there are.
State pair_up(const UnitMatrix& matrix, const Vector& right, std::vector<State>& groups) {
  groups.assign(matrix.size(), no_state);
  std::vector<std::uint8_t> sizes;
  for (State i = 0; i < matrix.size(); ++i) {
    poll_cancellation(i);
    if (groups[i] != no_state) continue;
    struct Choice {
      State state = no_state;
      double strength = 0;
    };
    Choice free;
    Choice paired;
    double strongest = 0;
    matrix.for_row(i, [&](State j, double value) {
      const double strength = value * right[j];
      strongest = std::max(strongest, strength);
      if (groups[j] != no_state && sizes[groups[j]] > 2) return;
      Choice& best = groups[j] == no_state ? free : paired;
      if (strength > clearly_stronger * best.strength) best = {j, strength};
    });
    const bool has_partner = free.strength > strong_share * strongest;
    if (!has_partner && paired.strength > strong_share * strongest) {
      groups[i] = groups[paired.state];
      ++sizes[groups[i]];
      continue;
    }
    groups[i] = static_cast<State>(sizes.size());
    if (has_partner) groups[free.state] = groups[i];
    sizes.push_back(has_partner ? 2 : 1);
  }
  return static_cast<State>(sizes.size());
}

Aggregation pairs_of(const UnitMatrix& matrix, const NullVectors& vectors) {
  Aggregation result;
  const State count = pair_up(matrix, vectors.right, result.groups);
  // The members of each group, as linked lists.
  std::vector<State> heads(count, no_state);
  std::vector<State> next(matrix.size());
  for (auto i = static_cast<State>(matrix.size()); i-- > 0;) {
    next[i] = std::exchange(heads[result.groups[i]], i);
  }
  result.vectors = {Vector(count), Vector(count, 1)};
  Vector sums(count);
  std::vector<State> last_row(count, no_state);
  std::vector<State> met;
  for (State group = 0; group < count; ++group) {
    poll_cancellation(group);
    double diagonal = 0;
    met.clear();
    last_row[group] = group;
    for (State i = heads[group]; i != no_state; i = next[i]) {
      diagonal += vectors.left[i] * vectors.right[i];
      matrix.for_row(i, [&](State j, double value) {
        const State other = result.groups[j];
        if (std::exchange(last_row[other], group) != group) met.push_back(other);
        sums[other] += vectors.left[i] * value * vectors.right[j];
      });
    }
    diagonal -= std::exchange(sums[group], 0);
    result.vectors.left[group] = diagonal;
    for (const State other : met)
      result.matrix.add(other, std::exchange(sums[other], 0) / diagonal);
    result.matrix.end_row();
  }
  return result;
}

}  // namespace

NullVectors null_vectors(const UnitMatrix& matrix, Vector column_weights) {
  const bool is_transposed = !column_weights.empty();
  NullVectors vectors{std::move(column_weights), Vector(matrix.size(), 1)};
  vectors.left.resize(matrix.size(), 1);
  Vector& unknown = is_transposed ? vectors.right : vectors.left;
  for (std::size_t i = 0; i < matrix.size(); ++i) unknown[i] = 1 / vectors.left[i];
  Vector next;
  for (int move = 0; move < smoothing_moves; ++move) {
    throw_if_cancelled();
    // Half of each share stays put, so that none falls to 0 and none swings to and fro.
    next = unknown;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      if (is_transposed) {
        next[i] += matrix.lower.row_times(i, unknown) + matrix.upper.row_times(i, unknown);
      } else {
        matrix.for_row(i, [&](State j, double value) { next[j] += value * unknown[i]; });
      }
    }
    unknown.swap(next);
  }
  return vectors;
}

Aggregation aggregate(const UnitMatrix& matrix, const NullVectors& vectors) {
  Aggregation pairs = pairs_of(matrix, vectors);
  Aggregation fours = pairs_of(pairs.matrix, pairs.vectors);
  for (State& group : pairs.groups) group = fours.groups[group];
  fours.groups = std::move(pairs.groups);
  return fours;
}

}  // namespace exacta::solve::linear
