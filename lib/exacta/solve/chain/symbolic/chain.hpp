// A finite Markov chain whose chances are rational functions of some symbols.
// A chance counts as positive unless it is identically 0. So an answer is the chain's true value at
// every point where all its chances are positive.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/solve/chain/chain.hpp"

namespace exacta::solve {

struct SymbolicMove {
  State to;
  RationalFunction chance;
};

/// Rules use few different chances, so each is stored once, and an edge's weight is its place.
class SymbolicChain {
 public:
  /// Adds the next state, whose chances must add up to 1 unless it has none. Moves to one state add
  /// up, and those of chance 0 are dropped.
  void add_state(std::span<const SymbolicMove> moves);
  /// The same for edges to different states, with places from `place_of` as their weights.
  void add_state(std::span<const Edge> edges);
  Weight place_of(const RationalFunction& chance);

  std::size_t size() const { return rows_.first.size() - 1; }
  bool is_final(State state) const { return rows_[state].empty(); }
  std::span<const Edge> edges(State state) const { return rows_[state]; }
  const RationalFunction& chance(Edge edge) const { return chances_[edge.weight]; }
  const std::vector<RationalFunction>& chances() const { return chances_; }
  std::size_t chance_bytes() const { return chance_bytes_; }
  std::size_t bytes() const { return chance_bytes_ + 8 * (rows_.edges.size() + size()); }
  /// Throws InputError unless this state, and every state that a move leads to, has been added.
  void require_state(State state) const;

  /// The same moves, all equally likely.
  Chain shape() const;
  // These two are matrices, whose rows need not add up to 1.
  SymbolicChain transposed() const;
  SymbolicChain times(const RationalFunction& factor) const;

 private:
  EdgeRows rows_;
  std::vector<RationalFunction> chances_;
  std::unordered_map<RationalFunction, Weight> places_;
  std::size_t chance_bytes_ = 0;
};

/// A move of weight constant + slope * u.
struct AffineMove {
  State to;
  std::int64_t constant;
  std::int64_t slope;
};

/// Builds a chain whose weights are linear in one parameter u, with integer arithmetic alone for
/// all but the different chances.
class AffineChain {
 public:
  explicit AffineChain(RationalFunction u) : u_(std::move(u)) {}

  /// A move's chance is its share of the weights. This sorts the moves.
  void add_state(std::span<AffineMove> moves);
  SymbolicChain finish() { return std::move(chain_); }

 private:
  RationalFunction u_;
  SymbolicChain chain_;
  /// By the weight and the total.
  std::map<std::array<std::int64_t, 4>, Weight> places_;
};

}  // namespace exacta::solve
