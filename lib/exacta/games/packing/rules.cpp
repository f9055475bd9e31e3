#include "exacta/games/packing/rules.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "exacta/base/context.hpp"
#include "exacta/games/packing/playout.hpp"

namespace exacta::packing {
namespace {

/// The covered cells, n bits to a row.
__extension__ using Cells = unsigned __int128;
static_assert(max_rules_tilings * max_rules_tilings <= 128);

class CellRules {
 public:
  using Board = Cells;
  static constexpr std::size_t max_replies = 400'000'000;

  explicit CellRules(int n) : n_(n) {
    for (int side = 1; side <= n; ++side) {
      Cells square = 0;
      for (int row = 0; row < side; ++row) square |= ((Cells{1} << side) - 1) << (row * n);
      for (int row = 0; row + side <= n; ++row) {
        for (int column = 0; column + side <= n; ++column) {
          squares_[side].push_back(square << (row * n + column));
        }
      }
    }
  }

  static Cells empty() { return 0; }

  int room(Cells board) const {
    int side = 0;
    const auto is_free = [&](Cells square) { return (board & square) == 0; };
    while (side < n_ && std::ranges::any_of(squares_[side + 1], is_free)) ++side;
    return side;
  }

  std::vector<Cells> replies(Cells board, int side, int /*free_cells*/ = 0) const {
    std::vector<Cells> boards;
    for (const Cells square : squares_[side]) {
      if ((board & square) == 0) boards.push_back(board | square);
    }
    return boards;
  }

  /// By the number of places left for squares. The order changes only the time that a search takes.
  std::vector<Cells> roomiest_first(std::vector<Cells> boards) const {
    std::vector<std::pair<int, Cells>> ranked;
    ranked.reserve(boards.size());
    for (const Cells board : boards) {
      int spoilt = 0;
      for (int side = 2; side <= n_; ++side) {
        for (const Cells square : squares_[side]) spoilt += (board & square) != 0 ? 1 : 0;
      }
      ranked.emplace_back(spoilt, board);
    }
    std::sort(ranked.begin(), ranked.end());
    std::transform(ranked.begin(), ranked.end(), boards.begin(), [](auto r) { return r.second; });
    return boards;
  }

 private:
  int n_;
  std::array<std::vector<Cells>, max_side + 1> squares_;
};

class Minimax {
 public:
  Minimax(int n, Order order) : n_(n), order_(order), rules_(n) {}

  /// Whether A can make B lose at least `goal` more.
  bool forces(Cells board, const Squares& named, const std::vector<Squares>& lists, int goal) {
    if (goal <= 0) return true;
    const auto goal_is_met_from = [&](int side) {
      return std::ranges::any_of(lists, [&](const auto& l) { return area_from(l, side) >= goal; });
    };
    // A unit square always fits, as the free area is no less than the area still to come.
    if (!goal_is_met_from(2)) return false;
    // A square that does not fit now never will.
    if (goal_is_met_from(rules_.room(board) + 1)) return true;
    const auto [known, is_new] = known_.try_emplace({board, goal, named}, false);
    if (!is_new) return known->second;
    throw_if_cancelled();
    for (int i = 1; i <= n_ && !known->second; ++i) {
      const int side = order_ == Order::any ? i : n_ + 1 - i;
      const std::vector<Squares> rest = after_naming(lists, side, order_);
      if (rest.empty()) continue;
      Squares longer = named;
      ++longer[side];
      const std::vector<Cells> replies = rules_.roomiest_first(rules_.replies(board, side));
      known->second = replies.empty() ? forces(board, longer, rest, goal - side * side)
                                      : std::ranges::all_of(replies, [&](Cells reply) {
                                          return forces(reply, longer, rest, goal);
                                        });
    }
    return known->second;
  }

 private:
  int n_;
  Order order_;
  CellRules rules_;
  std::map<std::tuple<Cells, int, Squares>, bool> known_;
};

}  // namespace

std::vector<Squares> tilings_by_rules(int n) {
  require_board(n, max_rules_tilings);
  const CellRules rules(n);
  const Cells full = (Cells{1} << (n * n)) - 1;
  // A board gains cells with each square, so it comes after every board that leads to it.
  std::map<Cells, std::set<Squares>> ways{{0, {Squares{}}}};
  for (; ways.begin()->first != full; ways.erase(ways.begin())) {
    const auto& [board, sets] = *ways.begin();
    throw_if_cancelled();
    const Cells first_empty = ~board & (board + 1);
    for (int side = 1; side <= n; ++side) {
      for (const Cells next : rules.replies(board, side)) {
        if ((next & first_empty) == 0) continue;
        std::set<Squares>& next_sets = ways[next];
        for (Squares squares : sets) {
          ++squares[side];
          next_sets.insert(squares);
        }
      }
    }
  }
  return {ways[full].begin(), ways[full].end()};
}

int loss_by_rules(int n, Order order, const std::vector<Squares>& lists) {
  require_board(n, max_rules_loss(order));
  require_lists(n, lists);
  Minimax minimax(n, order);
  // A goal that is too high is quickly refuted, and only one goal has to be proved.
  int lost = n * n;
  while (!minimax.forces(0, {}, lists, lost)) --lost;
  return lost;
}

int loss_with_by_rules(int n, const Strategy& strategy) {
  require_board(n, max_rules_strategy);
  return detail::Playout(CellRules(n), strategy).least_loss(tilings_by_rules(n));
}

}  // namespace exacta::packing
