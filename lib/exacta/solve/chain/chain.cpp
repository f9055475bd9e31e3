#include "exacta/solve/chain/chain.hpp"

#include <algorithm>
#include <map>

#include "exacta/base/errors.hpp"

namespace exacta::solve {

void Chain::add_state(std::span<const Move> moves) {
  std::uint64_t total = 0;
  for (const Move& move : moves) total += std::min<std::uint64_t>(move.weight, long_weight);
  if (total >= long_weight) {
    std::vector<RationalMove> rational_moves;
    rational_moves.reserve(moves.size());
    for (const Move& move : moves) {
      rational_moves.push_back({move.to, static_cast<unsigned long>(move.weight)});
    }
    add_state(rational_moves);
    return;
  }
  for (const Move& move : moves) {
    if (move.weight != 0) edge_to(move.to, moves.size()).weight += static_cast<Weight>(move.weight);
  }
  close_state(std::max<Weight>(1, static_cast<Weight>(total)));
}

void Chain::add_state(std::span<const RationalMove> moves) {
  std::map<State, Rational> merged;
  for (const RationalMove& move : moves) {
    if (sgn(move.weight) < 0) throw InputError("a move has a negative weight");
    if (sgn(move.weight) > 0) merged[move.to] += move.weight;
  }
  Integer denominator = 1;
  Integer content = 0;
  for (const auto& [to, weight] : merged) {
    denominator = lcm(denominator, weight.get_den());
    content = gcd(content, weight.get_num());
  }
  Integer total = 0;
  for (const auto& [to, weight] : merged) {
    const Integer whole = weight.get_num() / content * (denominator / weight.get_den());
    reach_ = std::max(reach_, std::size_t{to} + 1);
    rows_.edges.push_back({to, store(whole)});
    total += whole;
  }
  close_state(merged.empty() ? 1 : store(total));
}

void Chain::reserve(std::size_t states, std::size_t edges) {
  totals_.reserve(states);
  rows_.first.reserve(states + 1);
  rows_.edges.reserve(edges);
}

void Chain::require_closed() const {
  if (reach_ > size()) throw InputError("a move leads to a state that is not in the chain");
}

void Chain::require_state(State state) const {
  require_closed();
  if (state >= size()) throw InputError("the chain has no state " + std::to_string(state));
}

Integer Chain::integer(Weight weight) const {
  return weight < long_weight ? Integer(weight) : long_weights_[weight - long_weight];
}

Weight Chain::store(const Integer& weight) {
  if (weight < long_weight) return static_cast<Weight>(weight.get_ui());
  // Rules tend to use the same few chances in state after state.
  const std::size_t count = long_weights_.size();
  for (std::size_t i = count - std::min<std::size_t>(count, 8); i < count; ++i) {
    if (long_weights_[i] == weight) return long_weight + static_cast<Weight>(i);
  }
  if (count == long_weight) throw LimitError("the chain has too many long chances");
  long_weights_.push_back(weight);
  return long_weight + static_cast<Weight>(count);
}

void Chain::close_state(Weight total) {
  totals_.push_back(total);
  rows_.end_row();
}

Edge& Chain::edge_to(State to, std::size_t moves) {
  reach_ = std::max(reach_, std::size_t{to} + 1);
  // A short row is quicker to search than a table of all states, which is seldom in the cache.
  if (moves <= 16) {
    for (std::size_t place = rows_.first.back(); place < rows_.edges.size(); ++place) {
      if (rows_.edges[place].to == to) return rows_.edges[place];
    }
    return rows_.edges.emplace_back(Edge{to, 0});
  }
  if (to >= place_.size()) place_.resize(reach_ + reach_ / 2);
  const std::size_t place = rows_.first.back() + place_[to];
  if (place < rows_.edges.size() && rows_.edges[place].to == to) return rows_.edges[place];
  place_[to] = static_cast<std::uint32_t>(rows_.edges.size() - rows_.first.back());
  return rows_.edges.emplace_back(Edge{to, 0});
}

}  // namespace exacta::solve
