#include "exacta/games/poker/solver.hpp"

#include "exacta/base/context.hpp"
#include "exacta/games/poker/rules.hpp"

namespace exacta::poker {
namespace {

/// About 100 MB for tables of ten cards.
constexpr std::size_t max_known_tables = 400'000;

}  // namespace

const SetFamily& Solver::winning_turns(const Deck& deck) {
  if (known_.size() > max_known_tables) known_.clear();
  return solved(showdowns(deck));
}

const SetFamily& Solver::solved(const SetFamily& table) {
  if (const auto found = known_.find(table); found != known_.end()) return found->second;
  throw_if_cancelled();
  SetFamily winners =
      method_ == Method::fast ? split_on_next_turn(table) : winning_turns_by_minimax(table);
  return known_.emplace(table, std::move(winners)).first->second;
}

SetFamily Solver::split_on_next_turn(const SetFamily& table) {
  if (table.things() == 0) return table;
  SetFamily rest(table.things() - 1);
  const auto after = [&](int taken, bool by_player) -> const SetFamily& {
    rest.assign_part(table, taken, by_player);
    return solved(rest);
  };
  SetFamily players_turn = after(0, true);
  SetFamily opponents_turn = after(0, false);
  for (int taken = 1; taken < table.things(); ++taken) {
    players_turn |= after(taken, true);
    opponents_turn &= after(taken, false);
  }
  return SetFamily::joined(opponents_turn, players_turn);
}

}  // namespace exacta::poker
