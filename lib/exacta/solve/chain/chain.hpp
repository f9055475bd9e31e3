// A finite Markov chain with rational chances, in eight bytes a move.
// States are numbered from 0. A state with no moves is final.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::solve {

using State = std::uint32_t;

/// A move whose chance is its share of the weight of all moves from the same state.
struct Move {
  State to;
  std::uint64_t weight;
};

struct RationalMove {
  State to;
  Rational weight;
};

/// A positive integer: itself if below `long_weight`, and otherwise that plus a place in a table.
using Weight = std::uint32_t;
inline constexpr Weight long_weight = Weight{1} << 31U;

struct Edge {
  State to;
  Weight weight;
};

/// Edges in rows, one row after another.
struct EdgeRows {
  std::vector<std::size_t> first{0};
  std::vector<Edge> edges;

  std::span<const Edge> operator[](std::size_t row) const {
    return {edges.data() + first[row], edges.data() + first[row + 1]};
  }
  void end_row() { first.push_back(edges.size()); }
};

class Chain {
 public:
  using Edge = solve::Edge;

  /// Adds the next state. Moves of weight 0 are dropped, and moves to one state add up. A move may
  /// lead to a state that is added later. Throws InputError for a negative weight.
  void add_state(std::span<const Move> moves);
  void add_state(std::span<const RationalMove> moves);
  void add_final_state() { add_state(std::span<const Move>()); }
  /// Makes room for this many states and moves in all. Without it, a growing chain takes up to
  /// twice its size for a moment.
  void reserve(std::size_t states, std::size_t edges);

  std::size_t size() const { return totals_.size(); }
  std::size_t edge_count() const { return rows_.edges.size(); }
  /// Throws InputError unless every state that a move leads to has been added.
  void require_closed() const;
  /// The same, and unless `state` has been added too.
  void require_state(State state) const;
  bool is_final(State state) const { return rows_[state].empty(); }

  /// One edge for each next state. Its chance is its weight over `total(state)`.
  std::span<const Edge> edges(State state) const { return rows_[state]; }
  const EdgeRows& rows() const { return rows_; }
  /// The sum of the weights from a state, and 1 for a final state.
  Weight total(State state) const { return totals_[state]; }
  Integer integer(Weight weight) const;
  /// sum += weight * x.
  void add_product(Integer& sum, Weight weight, const Integer& x) const {
    if (weight < long_weight) {
      mpz_addmul_ui(sum.get_mpz_t(), x.get_mpz_t(), weight);
    } else {
      sum += long_weights_[weight - long_weight] * x;
    }
  }
  /// sum -= weight * x, for a long weight.
  void subtract_long_product(Integer& sum, Weight weight, std::int64_t x) const {
    const mpz_srcptr factor = long_weights_[weight - long_weight].get_mpz_t();
    x < 0 ? mpz_addmul_ui(sum.get_mpz_t(), factor, -x) : mpz_submul_ui(sum.get_mpz_t(), factor, x);
  }

 private:
  Weight store(const Integer& weight);
  void close_state(Weight total);
  /// The edge from the state being added, which has at most `moves` of them.
  Edge& edge_to(State to, std::size_t moves);

  EdgeRows rows_;
  std::vector<Weight> totals_;
  std::vector<Integer> long_weights_;
  /// For each state, where among the moves being added the one to it may stand. Only states with
  /// many moves use it.
  std::vector<std::uint32_t> place_;
  std::size_t reach_ = 0;
};

}  // namespace exacta::solve
