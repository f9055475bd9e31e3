#include "exacta/games/tag/symbolic.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <map>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/games/tag/partitions.hpp"
#include "exacta/solve/chain/symbolic/absorption.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::tag {
namespace {

using Formulas = std::vector<RationalFunction>;

void require_with_symbols(int count, int limit, const char* noun) {
  if (count <= limit) return;
  throw LimitError(
      fmt::format("{} are past the limit with symbols: {}", counted(count, noun), grouped(limit)));
}

/// The map s -> (times s + plus) / over, as in score.cpp.
struct FormulaStep {
  RationalFunction times;
  RationalFunction plus;
  RationalFunction over;

  FormulaStep then(const FormulaStep& next) const {
    return {next.times * times, next.times * plus + next.plus * over, next.over * over};
  }
};

FormulaStep formula_step(const RationalFunction& escape) {
  const RationalFunction outcomes = escape.denominator();
  const RationalFunction stays = outcomes - escape.numerator();
  return {stays + outcomes, outcomes, stays};
}

solve::SymbolicChain chain_with_symbols(const SymbolicGame& game) {
  require_players(game.n);
  require_with_symbols(game.n, max_symbolic_chain_players, "player");
  solve::AffineChain chain(game.escape);
  std::vector<solve::AffineMove> moves;
  for (PartitionCursor cursor({{1, game.n}}); cursor.partition().back().size < game.n;
       cursor.advance()) {
    moves.clear();
    for_each_pair(cursor.partition(), [&](int tagger, int tagged, std::uint64_t count) {
      const auto ways = static_cast<std::int64_t>(count);
      moves.push_back({cursor.number_after(capture(tagger, tagged)), ways, -ways});
      moves.push_back({cursor.number_after(break_free(tagger, tagged)), 0, ways});
    });
    chain.add_state(moves);
  }
  chain.add_state({});
  return chain.finish();
}

/// The total score of each state, times a common denominator of the scores.
Formulas whole_totals(Formulas scores, const RationalFunction& denominator) {
  for (RationalFunction& each : scores) each = each * denominator;
  const int n = static_cast<int>(scores.size());
  PartitionCursor cursor({{1, n}});
  Formulas totals(partition_count(n), RationalFunction());
  solve::SymbolicWork work;
  for (RationalFunction& total : totals) {
    for (const Groups groups : cursor.partition()) {
      total =
          work.add(total, work.multiply(RationalFunction(groups.count), scores[groups.size - 1]));
    }
    cursor.advance();
  }
  return totals;
}

RationalFunction finite(const std::optional<RationalFunction>& value) {
  if (!value) throw InputError("play never ends when everyone escapes");
  return *value;
}

}  // namespace

RationalFunction score(int k, const RationalFunction& escape) {
  if (k < 0) throw InputError("k must be at least 0");
  require_with_symbols(k + 1, max_symbolic_score_players, "player");
  const FormulaStep step = formula_step(escape);
  FormulaStep steps{RationalFunction(1), RationalFunction(), RationalFunction(1)};
  for (unsigned bit = std::bit_floor(static_cast<unsigned>(k)); bit != 0; bit /= 2) {
    steps = steps.then(steps);
    if ((k & bit) != 0) steps = steps.then(step);
  }
  return steps.plus / steps.over;
}

RationalFunction remaining(const Partition& state, const RationalFunction& escape) {
  RationalFunction rest = score(players_of(state) - 1, escape);
  for (const Groups groups : state) {
    rest = rest - RationalFunction(groups.count) * score(groups.size - 1, escape);
  }
  return rest;
}

// The sum over the visits that score.cpp derives.
RationalFunction variance(const SymbolicGame& game) {
  require_with_symbols(game.n, max_symbolic_variance_players, "player");
  const RationalFunction mean = score(game.n - 1, game.escape);
  const FormulaStep step = formula_step(game.escape);
  const RationalFunction one(1);
  const RationalFunction two(2);
  solve::SymbolicWork work;
  RationalFunction held;
  RationalFunction scale = one;
  RationalFunction sum;
  for (int k = 0; k < game.n - 1; ++k) {
    const RationalFunction seen = two * step.times + RationalFunction(game.n - 2 - k) * step.plus;
    sum = work.add(work.multiply(sum, step.times), work.multiply(held, seen));
    held = work.add(work.multiply(held, step.times), work.multiply(scale, step.plus));
    scale = work.multiply(scale, step.over);
  }
  return mean * (mean - one) - two * step.plus * sum / (step.times * scale);
}

RationalFunction ends_soon(const SymbolicGame& game, int t) {
  require_players(game.n);
  if (t < game.n - 1) return {};
  if (game.n == 1) return RationalFunction(1);
  require_with_symbols(t, max_symbolic_tags, "tag");
  const RationalFunction stays = RationalFunction(1) - game.escape;
  std::map<Partition, RationalFunction> law{{{{1, game.n}}, RationalFunction(1)}};
  solve::SymbolicWork work;
  Progress progress("following the game", t);
  for (int left = t - 1; left >= 0; --left, progress.advance()) {
    const double before = work.done();
    std::map<Partition, RationalFunction> next;
    const auto move = [&](Partition to, const Rational& share, const RationalFunction& mass) {
      if (to.back().size < game.n - left) return;
      RationalFunction& sum = next[std::move(to)];
      sum = work.add(sum, work.multiply(RationalFunction(share), mass));
    };
    for (const auto& entry : law) {
      const Partition& state = entry.first;
      long active = 0;
      for (const Groups groups : state) active += groups.count;
      if (active == 1) move(state, 1, entry.second);
      const RationalFunction caught = work.multiply(entry.second, stays);
      const RationalFunction freed = work.multiply(entry.second, game.escape);
      for_each_pair(state, [&](int tagger, int tagged, unsigned long ways) {
        const Rational share = ratio(ways, active * (active - 1));
        move(changed(state, capture(tagger, tagged)), share, caught);
        move(changed(state, break_free(tagger, tagged)), share, freed);
      });
    }
    law = std::move(next);
    // No state is dropped until the last n tags, so the steps before those only grow.
    work.require((work.done() - before) * std::max(0, left - game.n));
  }
  return law[{{game.n, 1}}];
}

SymbolicChaos::SymbolicChaos(const SymbolicGame& game)
    : chain_(chain_with_symbols(game)), lengths_(chain_.size()) {}

RationalFunction SymbolicChaos::length(solve::State start) {
  if (!lengths_.has(start)) {
    std::optional<solve::SymbolicValues> values = solve::lengths(chain_, std::array{start});
    if (!values) return finite(std::nullopt);
    lengths_ = std::move(*values);
  }
  return lengths_[start];
}

RationalFunction SymbolicChaos::variance() const { return finite(solve::variance(chain_, 0)); }

RationalFunction SymbolicChaos::mean_after(int tags, const Formulas& scores) {
  const RationalFunction denominator = solve::common_denominator(scores);
  const Formulas totals = whole_totals(scores, denominator);
  solve::SymbolicWork work;
  Formulas terms;
  for (const auto& [state, chance] : law_.after(chain_, tags)) {
    terms.push_back(work.multiply(chance, totals[state]));
  }
  return work.sum(terms) / denominator;
}

Formulas SymbolicChaos::drifts(const Formulas& scores) const {
  const RationalFunction denominator = solve::common_denominator(scores);
  return solve::drifts(chain_, whole_totals(scores, denominator), denominator);
}

}  // namespace exacta::tag
