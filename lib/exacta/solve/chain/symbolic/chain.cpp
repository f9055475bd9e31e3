#include "exacta/solve/chain/symbolic/chain.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"

namespace exacta::solve {

void SymbolicChain::add_state(std::span<const SymbolicMove> moves) {
  std::map<State, RationalFunction> merged;
  for (const SymbolicMove& move : moves) {
    const auto [place, is_new] = merged.try_emplace(move.to, move.chance);
    if (!is_new) place->second = place->second + move.chance;
  }
  for (const auto& [to, chance] : merged) {
    if (!chance.is_zero()) rows_.edges.push_back({to, place_of(chance)});
  }
  rows_.end_row();
}

void SymbolicChain::add_state(std::span<const Edge> edges) {
  rows_.edges.insert(rows_.edges.end(), edges.begin(), edges.end());
  rows_.end_row();
}

Weight SymbolicChain::place_of(const RationalFunction& chance) {
  const auto [place, is_new] = places_.try_emplace(chance, static_cast<Weight>(chances_.size()));
  if (is_new) {
    chances_.push_back(chance);
    chance_bytes_ += 200 + chance.bytes();
  }
  return place->second;
}

void SymbolicChain::require_state(State state) const {
  if (std::ranges::any_of(rows_.edges, [&](Edge edge) { return edge.to >= size(); })) {
    throw InputError("a move leads to a state that is not in the chain");
  }
  if (state >= size()) throw InputError("the chain has no state " + std::to_string(state));
}

Chain SymbolicChain::shape() const {
  Chain result;
  result.reserve(size(), rows_.edges.size());
  std::vector<Move> moves;
  for (State state = 0; state < size(); ++state) {
    throw_if_cancelled();
    moves.clear();
    for (const Edge edge : edges(state)) moves.push_back({edge.to, 1});
    result.add_state(moves);
  }
  return result;
}

SymbolicChain SymbolicChain::transposed() const {
  SymbolicChain result = *this;
  std::vector<std::size_t>& first = result.rows_.first;
  first.assign(size() + 2, 0);
  for (const Edge edge : rows_.edges) ++first[std::size_t{edge.to} + 2];
  std::partial_sum(first.begin(), first.end(), first.begin());
  for (State state = 0; state < size(); ++state) {
    for (const Edge edge : edges(state)) {
      result.rows_.edges[first[std::size_t{edge.to} + 1]++] = {state, edge.weight};
    }
  }
  first.pop_back();
  return result;
}

SymbolicChain SymbolicChain::times(const RationalFunction& factor) const {
  SymbolicChain result;
  result.rows_ = rows_;
  std::vector<Weight> places;
  for (const RationalFunction& chance : chances_)
    places.push_back(result.place_of(chance * factor));
  for (Edge& edge : result.rows_.edges) edge.weight = places[edge.weight];
  return result;
}

void AffineChain::add_state(std::span<AffineMove> moves) {
  throw_if_cancelled();
  std::ranges::sort(moves, {}, &AffineMove::to);
  std::array<std::int64_t, 4> key{};
  for (const AffineMove& move : moves) {
    key[2] += move.constant;
    key[3] += move.slope;
  }
  const auto weight = [&](std::size_t i) {
    return RationalFunction(key[i]) + RationalFunction(key[i + 1]) * u_;
  };
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < moves.size();) {
    const State to = moves[i].to;
    for (key[0] = key[1] = 0; i < moves.size() && moves[i].to == to; ++i) {
      key[0] += moves[i].constant;
      key[1] += moves[i].slope;
    }
    if (key[0] == 0 && key[1] == 0) continue;
    const auto [known, is_new] = places_.try_emplace(key);
    if (is_new) known->second = chain_.place_of(weight(0) / weight(2));
    // It may be 0 where u is a number.
    if (!chain_.chances()[known->second].is_zero()) edges.push_back({to, known->second});
  }
  chain_.add_state(edges);
}

}  // namespace exacta::solve
