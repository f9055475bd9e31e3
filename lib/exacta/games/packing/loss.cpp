#include "exacta/games/packing/loss.hpp"

#include <algorithm>

#include "exacta/base/progress.hpp"
#include "exacta/games/packing/board/packer.hpp"
#include "exacta/games/packing/prospects.hpp"
#include "exacta/games/packing/tilings.hpp"

namespace exacta::packing {
namespace {

using namespace detail;

/// The latest starts and earliest ends, down and across, among the placements of one side.
class Core {
 public:
  Core(const Blocks& corners, int side) {
    if (!corners.any()) return;
    top_ = corners.last() / row_bits;
    bottom_ = corners.first() / row_bits + side;
    const std::uint16_t columns = columns_of(corners);
    left_ = row_bits - 1 - std::countl_zero(columns);
    right_ = std::countr_zero(columns) + side;
  }

  /// Whether this square overlaps every one of those placements.
  bool spoilt_by(const Placement& square, int side) const {
    return square.row + side > top_ && square.row < bottom_ && square.column + side > left_ &&
           square.column < right_;
  }

 private:
  int top_ = -1;
  int left_ = -1;
  int bottom_ = 2 * max_side;
  int right_ = 2 * max_side;
};

/// An area that A can make B lose by keeping to one list, wherever B puts the squares.
int certain_loss(const Room& room, const Prospect& prospect) {
  int lost = prospect.heavy[2] - live_cells(room.corners[2]).count();
  for (int side = 2; side <= std::min(room.largest, prospect.largest); ++side) {
    const int wanted = prospect.demand[side];
    if (wanted * side * side <= lost) continue;
    lost = std::max(lost, (wanted - capacity(room.corners[side], side, wanted)) * side * side);
  }
  return lost;
}

/// How good a board looks to B. It only orders the search.
int promise(Blocks blocks, const Prospect& prospect) {
  int score = 0;
  for (int side = 2; side <= prospect.largest && blocks.any(); ++side) {
    score += blocks.count();
    blocks = next_corners(blocks);
  }
  return score;
}

/// Both functions bound the area still to be lost. A result of at least `goal` is a lower bound,
/// and a result below `goal` is an upper bound.
class Search {
 public:
  Search(int n, Order order) : order_(order), placements_(n), prospects_(order) {}

  int value(const std::vector<Squares>& lists, int guess) {
    const Prospect& start = prospects_.of(lists);
    Bounds bounds{0, start.heavy[2]};
    while (bounds.lower < bounds.upper) {
      const int goal = std::clamp(guess, bounds.lower + 1, bounds.upper);
      guess = naming(placements_.empty(), start, goal);
      (guess >= goal ? bounds.lower : bounds.upper) = guess;
    }
    return bounds.lower;
  }

 private:
  /// A is to name a square.
  int naming(const Images& board, const Prospect& prospect, int goal) {
    if (goal <= 0) return 0;
    if (prospect.heavy[2] < goal) return prospect.heavy[2];
    const Room room(board[0]);
    const int certain = std::max(prospect.heavy[room.largest + 1], certain_loss(room, prospect));
    if (certain >= goal) return certain;

    const Blocks key = canonical(board);
    Bounds known = known_.find(key, prospect.id);
    if (known.lower >= goal) return known.lower;
    if (known.upper < goal) return known.upper;
    progress_.advance();
    const int result = order_ == Order::decreasing && prospect.largest == 2
                           ? loss_of_twos(key, prospect.demand[2], goal)
                           : best_name(board, room, prospect, goal);
    (result >= goal ? known.lower : known.upper) = result;
    known_.store(key, prospect.id, known);
    return result;
  }

  /// A has only twos and then ones to name, so B can plan for all the twos at once.
  int loss_of_twos(const Blocks& blocks, int twos, int goal) {
    const int affordable = (goal - 1) / 4;
    Squares needed{};
    needed[2] = static_cast<std::uint8_t>(twos - affordable);
    return 4 * (packer_.fits(blocks, needed) ? affordable : affordable + 1);
  }

  int best_name(const Images& board, const Room& room, const Prospect& prospect, int goal) {
    int best = prospect.heavy[room.largest + 1];
    for (int i = 1; i <= prospect.largest && best < goal; ++i) {
      const int side = order_ == Order::any ? i : prospect.largest + 1 - i;
      // In any order, a square that does not fit can as well be named last.
      if (order_ == Order::any && side > room.largest) continue;
      const Prospect* next = prospects_.after(prospect, side);
      if (next == nullptr) continue;
      const int area = side * side;
      best = std::max(best, side > room.largest ? area + naming(board, *next, goal - area)
                                                : placing(board, room, side, *next, goal));
    }
    return best;
  }

  /// B is to place a square that fits, after which A has the prospect `next`.
  int placing(const Images& board, const Room& room, int side, const Prospect& next, int goal) {
    if (next.heavy[2] < goal) return next.heavy[2];
    int vital = next.largest;
    while (next.heavy[vital] < goal) --vital;
    const Core core(room.corners[vital], vital);

    int least = next.heavy[2];
    const std::size_t first = replies_.size();
    placements_.for_each(side, room, next.area + side * side, [&](const Placement& placement) {
      if (core.spoilt_by(placement, side)) {
        least = next.heavy[vital];
      } else {
        replies_.push_back({promise(board[0].without(placement.covered[0]), next), &placement});
      }
    });
    while (replies_.size() > first && least >= goal) {
      const auto best =
          std::max_element(replies_.begin() + static_cast<std::ptrdiff_t>(first), replies_.end(),
                           [](Reply a, Reply b) { return a.promise < b.promise; });
      const Placement& placement = *best->placement;
      replies_.erase(best);
      least = std::min(least, naming(after(board, placement), next, goal));
    }
    replies_.resize(first);
    return least;
  }

  struct Reply {
    int promise;
    const Placement* placement;
  };

  Order order_;
  Placements placements_;
  Prospects prospects_;
  Packer packer_{placements_};
  BoundTable known_;
  /// The replies not yet tried, at every depth.
  std::vector<Reply> replies_;
  Progress progress_{"Square Packing positions", 0};
};

}  // namespace

int loss(int n, Order order) {
  require_board(n, max_loss_board(order));
  return loss(n, order, tilings(n));
}

int loss(int n, Order order, const std::vector<Squares>& lists) {
  require_board(n, max_loss_board(order));
  require_lists(n, lists);
  // The first goal affects only the time taken.
  return Search(n, order).value(lists, order == Order::any ? (n - 2) * (n - 2) : 0);
}

}  // namespace exacta::packing
