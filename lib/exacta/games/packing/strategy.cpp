#include "exacta/games/packing/strategy.hpp"

#include "exacta/games/packing/board/board.hpp"
#include "exacta/games/packing/playout.hpp"
#include "exacta/games/packing/tilings.hpp"

namespace exacta::packing {
namespace {

/// Boards as free blocks, up to symmetry.
class BlockRules {
 public:
  using Board = detail::Blocks;
  static constexpr std::size_t max_replies = 20'000'000;

  explicit BlockRules(int n) : placements_(n) {}

  Board empty() const { return placements_.empty()[0]; }
  static int room(const Board& board) { return detail::Room(board).largest; }

  std::vector<Board> replies(const Board& board, int side, int free_cells) const {
    const detail::Images images = placements_.images_of(board);
    std::vector<Board> boards;
    placements_.for_each(side, detail::Room(board), free_cells, [&](const auto& placement) {
      boards.push_back(detail::canonical(detail::after(images, placement)));
    });
    return boards;
  }

 private:
  detail::Placements placements_;
};

}  // namespace

int loss_with(int n, const Strategy& strategy) {
  require_board(n, max_strategy_board);
  return detail::Playout(BlockRules(n), strategy).least_loss(tilings(n));
}

}  // namespace exacta::packing
