#include "exacta/games/stenlund/minimax.hpp"

#include "exacta/base/context.hpp"

namespace exacta::stenlund {

Rational Minimax::value(const Position& position) {
  std::pair key(position.mine, position.theirs);
  if (const auto known = values_.find(key); known != values_.end()) return known->second;
  throw_if_cancelled();
  require_position(position, max_cards);
  const auto payoff = final_payoff(position.mine.empty(), position.theirs.empty());
  Rational found = payoff ? Rational(*payoff) : equilibrium(position).value;
  if (values_.size() >= max_remembered) values_.clear();
  return values_.emplace(std::move(key), std::move(found)).first->second;
}

solve::PayoffRows Minimax::payoffs(const Position& position) {
  require_turn(position, max_cards);
  solve::PayoffRows rows(position.mine.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < position.theirs.size(); ++j) {
      rows[i].push_back(value(after(position, i, j)));
    }
  }
  return rows;
}

solve::Equilibrium Minimax::equilibrium(const Position& position) {
  const solve::PayoffRows rows = payoffs(position);
  return solve::solve_by_simplex(solve::Payoffs(rows));
}

}  // namespace exacta::stenlund
