// Retrograde analysis. A position with no option is lost in 0 turns. One is won in t + 1 turns when
// its first option is found lost in t, and lost in t + 1 when its last option is found won in t.
// What is never settled is a tie. The memory is one Cell a position, and the time one step for each
// move into a settled position.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/solve/retrograde/buckets.hpp"
#include "exacta/solve/retrograde/outcome.hpp"

namespace exacta::solve {

/// A position that an earlier analysis settled.
struct SettledPosition {
  std::uint32_t position;
  std::uint32_t turns;
};

/// The outcomes of the positions 0, 1, 2, ... of a duel.
template <std::unsigned_integral Cell>
class Retrograde {
 public:
  /// The most options of one position, and the most turns.
  static constexpr Cell max_count = std::numeric_limits<Cell>::max() / 2;

  /// `moves.for_each_source(p, visit)` calls visit(q) once for each move from q to p, the moves
  /// being those that `option_counts` counts. The positions are split into `moves.blocks()` blocks,
  /// and every such q lies in block `moves.block_of_sources(p)`; one block will always do.
  /// Positions in `known` must be the source of no move.
  /// Throws LimitError if a position takes more than max_count turns.
  template <class Moves>
  Retrograde(std::vector<Cell> option_counts, const Moves& moves,
             std::vector<SettledPosition> known = {})
      : cells_(std::move(option_counts)) {
    Progress progress("retrograde analysis", 0);
    for (const SettledPosition& entry : known) cells_[entry.position] = settled_in(entry.turns);
    std::sort(known.begin(), known.end(),
              [](const auto& a, const auto& b) { return a.turns > b.turns; });

    std::vector<std::uint32_t> frontier = settle_ends();
    std::vector<std::uint32_t> next;
    for (std::uint32_t turns = 0; !frontier.empty() || !known.empty(); ++turns) {
      if (frontier.empty()) turns = known.back().turns;
      if (turns > max_count) {
        throw LimitError("a position lasts past the limit of " + std::to_string(max_count) +
                         " turns");
      }
      for (; !known.empty() && known.back().turns == turns; known.pop_back()) {
        frontier.push_back(known.back().position);
      }
      if (moves.blocks() > 1 && frontier.size() > 5000) {
        step_back_by_blocks(frontier, turns, moves, next);
      } else {
        step_back(frontier, turns, moves, next);
      }
      progress.advance(frontier.size());
      frontier.swap(next);
      next.clear();
    }
  }

  Outcome operator[](std::size_t position) const {
    const Cell cell = cells_[position];
    return cell > max_count ? Outcome{static_cast<std::uint32_t>(cell & max_count)} : Outcome{};
  }

 private:
  static Cell settled_in(std::uint32_t turns) {
    return static_cast<Cell>(max_count + 1U + std::min<std::uint32_t>(turns, max_count));
  }

  std::vector<std::uint32_t> settle_ends() {
    std::vector<std::uint32_t> ends;
    const Cell lost = settled_in(0);
    for (std::size_t position = 0; position < cells_.size(); ++position) {
      if (cells_[position] != 0) continue;
      cells_[position] = lost;
      ends.push_back(static_cast<std::uint32_t>(position));
    }
    return ends;
  }

  /// Settles what these positions decide, all of which take `turns`, and adds that to `next`.
  template <class Moves>
  void step_back(std::span<const std::uint32_t> positions, std::uint32_t turns, const Moves& moves,
                 std::vector<std::uint32_t>& next) {
    const Cell settled = settled_in(turns + 1);
    Cell* const cells = cells_.data();
    const auto settle = [&](std::uint32_t source) {
      cells[source] = settled;
      next.push_back(source);
    };
    const auto gain_a_win = [&](std::uint32_t source) {
      if (cells[source] <= max_count) settle(source);
    };
    const auto lose_an_option = [&](std::uint32_t source) {
      cells[source] = static_cast<Cell>(cells[source] - (cells[source] <= max_count ? 1 : 0));
      if (cells[source] == 0) settle(source);
    };
    for (const std::uint32_t position : positions) {
      if (turns % 2 == 0) {
        moves.for_each_source(position, gain_a_win);
      } else {
        moves.for_each_source(position, lose_an_option);
      }
    }
  }

  /// Block by block, the cells in use stay in the cache, and no two threads share one.
  template <class Moves>
  void step_back_by_blocks(const std::vector<std::uint32_t>& positions, std::uint32_t turns,
                           const Moves& moves, std::vector<std::uint32_t>& next) {
    detail::Buckets blocks(moves.blocks());
    for (const std::uint32_t position : positions) blocks.count(moves.block_of_sources(position));
    blocks.make_room();
    for (const std::uint32_t position : positions) {
      blocks.place(moves.block_of_sources(position), position);
    }
    constexpr std::size_t shares = 64;
    std::vector<std::vector<std::uint32_t>> found(shares);
    parallel_for(shares, [&](std::size_t share) {
      throw_if_cancelled();
      std::vector<std::uint32_t> settled;
      for (std::size_t block = share; block < moves.blocks(); block += shares) {
        step_back(blocks[block], turns, moves, settled);
      }
      found[share] = std::move(settled);
    });
    for (const auto& settled : found) next.insert(next.end(), settled.begin(), settled.end());
  }

  // Up to max_count: the options not yet known to be won. Above it: the top bit and the turns.
  std::vector<Cell> cells_;
};

}  // namespace exacta::solve
