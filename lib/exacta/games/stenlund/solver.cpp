#include "exacta/games/stenlund/solver.hpp"

#include <bit>
#include <unordered_set>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"

namespace exacta::stenlund {
namespace {

Pattern stored_side(Pattern pattern) {
  return pattern.mine <= pattern.theirs ? pattern : pattern.swapped();
}

/// The value where no matrix is needed. Equal hands are a symmetric game, which is worth 0.
std::optional<int> evident_value(Pattern pattern) {
  return pattern.mine == pattern.theirs ? 0 : final_payoff(pattern.mine == 0, pattern.theirs == 0);
}

}  // namespace

Rational Solver::value(const Position& position) {
  require_position(position, max_cards);
  const Pattern pattern = pattern_of(position);
  solve_all({pattern});
  return solved(pattern);
}

solve::PayoffRows Solver::payoffs(const Position& position) {
  require_turn(position, max_cards);
  const std::size_t columns = position.theirs.size();
  std::vector<Pattern> results(position.mine.size() * columns);
  for (std::size_t cell = 0; cell < results.size(); ++cell) {
    results[cell] = pattern_of(after(position, cell / columns, cell % columns));
  }
  solve_all(results);
  solve::PayoffRows rows(position.mine.size());
  for (std::size_t cell = 0; cell < results.size(); ++cell) {
    rows[cell / columns].push_back(solved(results[cell]));
  }
  return rows;
}

solve::Equilibrium Solver::equilibrium(const Position& position) {
  const solve::PayoffRows rows = payoffs(position);
  return solve::solve_by_support(solve::Payoffs(rows));
}

void Solver::solve_all(const std::vector<Pattern>& wanted) {
  if (values_.size() >= max_remembered) values_.clear();
  const std::vector<std::vector<Pattern>> levels = unsolved_by_size(wanted);
  std::size_t total = 0;
  for (const auto& level : levels) total += level.size();
  if (total == 0) return;
  // The last few patterns take most of the time, so their count tells nothing of the time left.
  Progress progress("Stenlund's game", 0);
  for (const std::vector<Pattern>& level : levels) {
    std::vector<Rational> found(level.size());
    const auto solve_one = [&](std::size_t i) {
      found[i] = value_from_results(level[i]);
      progress.advance();
    };
    // A thread costs more than a few small games do.
    if (total < 200) {
      for (std::size_t i = 0; i < level.size(); ++i) solve_one(i);
    } else {
      parallel_for(level.size(), solve_one);
    }
    for (std::size_t i = 0; i < level.size(); ++i) {
      Rational negated = -found[i];
      values_.emplace(level[i], Values{std::move(found[i]), std::move(negated)});
    }
  }
}

std::vector<std::vector<Pattern>> Solver::unsolved_by_size(
    const std::vector<Pattern>& wanted) const {
  std::vector<std::vector<Pattern>> levels(max_cards + 1);
  std::unordered_set<Pattern, PatternHash> listed;
  const auto list = [&](const std::vector<Pattern>& patterns) {
    for (const Pattern pattern : patterns) {
      const Pattern side = stored_side(pattern);
      if (!values_.contains(side) && listed.insert(side).second) {
        levels[side.cards()].push_back(side);
      }
    }
  };
  list(wanted);
  for (std::size_t cards = max_cards; cards > 0; --cards) {
    for (const Pattern pattern : levels[cards]) {
      throw_if_cancelled();
      if (!evident_value(pattern)) list(turn_from(pattern).results);
    }
  }
  return levels;
}

Rational Solver::value_from_results(Pattern pattern) const {
  if (const auto evident = evident_value(pattern)) return *evident;
  const Turn turn = turn_from(pattern);
  std::vector<const Rational*> results;
  results.reserve(turn.results.size());
  for (const Pattern result : turn.results) results.push_back(&solved(result));
  std::vector<const Rational*> entries;
  entries.reserve(turn.cells.size());
  for (const std::uint8_t cell : turn.cells) entries.push_back(results[cell]);
  const solve::Payoffs game(std::move(entries), std::popcount(pattern.theirs));
  return solve::solve_by_support(game).value;
}

const Rational& Solver::solved(Pattern pattern) const {
  const Pattern side = stored_side(pattern);
  const Values& values = values_.at(side);
  return side == pattern ? values.mine : values.theirs;
}

}  // namespace exacta::stenlund
