// Internal. Plays one strategy of A against every reply, on any representation of the board.
#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/games/packing/game.hpp"

namespace exacta::packing::detail {

/// What A has named, and the lists that can still complete it.
class History {
 public:
  explicit History(std::vector<Squares> lists) : lists_(std::move(lists)) {}

  const std::vector<int>& named() const { return named_; }
  int area_left() const { return area_from(lists_.front(), 1); }

  /// Throws InputError if no list allows this side.
  void name(int side);
  /// The strategy's next sides. Throws InputError if it gives none.
  std::vector<int> ask(const Strategy& strategy, int room) const;

 private:
  std::vector<int> named_;
  std::vector<Squares> lists_;
};

/// `Rules` has a sortable type Board, a constant max_replies, and
///   Board empty();
///   int room(board);                                    the largest side that fits
///   std::vector<Board> replies(board, side, free_cells);   none if it does not fit
template <class Rules>
class Playout {
 public:
  Playout(Rules rules, const Strategy& strategy) : rules_(std::move(rules)), strategy_(strategy) {}

  int least_loss(const std::vector<Squares>& lists) {
    return least_loss(History(lists), {{0, rules_.empty()}});
  }

 private:
  /// The area lost so far, and the board.
  using Position = std::pair<int, typename Rules::Board>;
  using Positions = std::vector<Position>;

  /// All the positions share one history, and none has lost less than the first.
  int least_loss(const History& history, const Positions& positions) {
    if (history.area_left() == 0) return positions.front().first;
    std::map<int, Positions> by_room;
    for (const Position& position : positions) {
      by_room[rules_.room(position.second)].push_back(position);
    }
    int least = max_side * max_side;
    for (auto& [room, group] : by_room) {
      History longer = history;
      for (const int side : history.ask(strategy_, room)) {
        const int area_left = longer.area_left();
        longer.name(side);
        group = after(group, side, area_left);
      }
      least = std::min(least, least_loss(longer, group));
    }
    return least;
  }

  Positions after(const Positions& positions, int side, int area_left) {
    Positions result;
    std::size_t tidy_at = 1 << 16;
    for (const auto& [lost, board] : positions) {
      throw_if_cancelled();
      const auto boards = rules_.replies(board, side, area_left + lost);
      if (boards.empty()) result.emplace_back(lost + side * side, board);
      for (const auto& next : boards) result.emplace_back(lost, next);
      replies_ += boards.size() + 1;
      if (replies_ > rules_.max_replies) {
        throw LimitError("B has too many replies to this strategy: they pass the limit");
      }
      if (result.size() >= tidy_at) tidy_at += 2 * drop_repeats(result);
    }
    drop_repeats(result);
    return result;
  }

  static std::size_t drop_repeats(Positions& positions) {
    std::sort(positions.begin(), positions.end());
    positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
    return positions.size();
  }

  Rules rules_;
  const Strategy& strategy_;
  std::size_t replies_ = 0;
};

}  // namespace exacta::packing::detail
