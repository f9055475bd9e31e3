#include "exacta/games/tag/chains.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"

namespace exacta::tag {
namespace {

/// The most bits that the values of all states may take together.
constexpr double max_chain_bits = 2e9;

/// rule(cursor, moves) lists the moves from each state but the last.
template <class Move, class Rule>
solve::Chain partitions_chain(int n, const Rule& rule) {
  PartitionCursor cursor({{1, n}});
  Progress progress("listing states", partition_count(n));
  solve::Chain chain;
  std::vector<Move> moves;
  while (cursor.partition().back().size < n) {
    moves.clear();
    rule(cursor, moves);
    chain.add_state(moves);
    cursor.advance();
    progress.advance();
  }
  chain.add_final_state();
  return chain;
}

template <class Move, class Weight>
solve::Chain weighted_chaos_chain(int n, const Weight& stays, const Weight& escapes) {
  return partitions_chain<Move>(n, [&](PartitionCursor& cursor, std::vector<Move>& moves) {
    for_each_pair(cursor.partition(), [&](int tagger, int tagged, unsigned long ways) {
      moves.push_back({cursor.number_after(capture(tagger, tagged)), Weight(stays * ways)});
      if (escapes == 0) return;
      moves.push_back({cursor.number_after(break_free(tagger, tagged)), Weight(escapes * ways)});
    });
  });
}

}  // namespace

solve::Chain chaos_chain(const Game& game) {
  const auto states = static_cast<double>(partition_count(game.n()));
  const auto bits = static_cast<double>(bit_length(game.outcomes()));
  if (states * game.n() * bits * std::sqrt(bits) > max_chain_bits) {
    throw LimitError(
        fmt::format("the chain of {} players is past the limit for so long an escape", game.n()));
  }
  if (!game.outcomes().fits_uint_p()) {
    return weighted_chaos_chain<solve::RationalMove>(game.n(), game.stays(), game.escapes());
  }
  return weighted_chaos_chain<solve::Move, std::uint64_t>(game.n(), game.stays().get_ui(),
                                                          game.escapes().get_ui());
}

solve::Chain team_chain(int n, Draw draw) {
  return partitions_chain<solve::Move>(n, [&](PartitionCursor& cursor, auto& moves) {
    auto among_mates = static_cast<std::uint64_t>(n) * (n - 1);
    for_each_pair(cursor.partition(), [&](int tagger, int tagged, std::uint64_t ways) {
      moves.push_back({cursor.number_after(recruit(tagger, tagged)), ways * tagger * tagged});
      among_mates -= moves.back().weight;
    });
    if (draw == Draw::anyone) moves.push_back({cursor.number(), among_mates});
  });
}

std::vector<Rational> total_scores(const std::vector<Rational>& scores) {
  const int n = static_cast<int>(scores.size());
  PartitionCursor cursor({{1, n}});
  const Integer denominator = common_denominator(scores);
  std::vector<Integer> whole(n);
  for (int k = 0; k < n; ++k) whole[k] = denominator / scores[k].get_den() * scores[k].get_num();
  std::size_t bits = 0;
  for (const Integer& score : whole) bits = std::max(bits, bit_length(score * denominator));
  if (static_cast<double>(bits * partition_count(n)) > max_chain_bits) {
    throw LimitError(fmt::format("such long scores are past the limit for {} players", n));
  }
  std::vector<Rational> totals(partition_count(n));
  for (Rational& total : totals) {
    throw_if_cancelled();
    for (const Groups groups : cursor.partition()) {
      mpz_addmul_ui(total.get_num_mpz_t(), whole[groups.size - 1].get_mpz_t(), groups.count);
    }
    if (denominator != 1) total /= denominator;
    cursor.advance();
  }
  return totals;
}

}  // namespace exacta::tag
