#include "exacta/games/fingers/search.hpp"

#include <fmt/format.h>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"

namespace exacta::fingers {

double bound_positions(int n, const Position& root) {
  const int mine = root.mine.live();
  const int theirs = root.theirs.live();
  if (n == 2) return 1.0 + mine + theirs;
  // Single hands follow the Fibonacci recurrence modulo n, whose period is at most 6n.
  if (is_forced(n, root)) return 6.0 * n;
  return count_hands(mine, n) * count_hands(theirs, n) * (mine == theirs ? 1 : 2);
}

Search::Search(int n, const Position& root) {
  require_position(n, root);
  const double bound = bound_positions(n, root);
  if (bound > max_searched_positions) {
    throw LimitError(fmt::format(
        "{} against {} hands with n = {} may reach {:.3g} positions, past the limit of {:.0f} for "
        "a search by the rules",
        root.mine.live(), root.theirs.live(), n, bound, max_searched_positions));
  }
  Progress progress("Fingers positions", static_cast<std::uint64_t>(bound));
  positions_.number(root);
  Position next;
  std::vector<std::uint32_t> options;
  while (graph_.size() < positions_.size()) {
    const Position position = positions_.positions()[graph_.size()];
    options.clear();
    for (const Touch touch : touches(position)) {
      next = position;
      play(n, next, touch);
      options.push_back(positions_.number(next));
    }
    graph_.add_position(options);
    progress.advance();
  }
  graph_.solve();
}

solve::Outcome Search::outcome(const Position& position) const {
  return graph_.outcome(positions_.find(position).value());
}

}  // namespace exacta::fingers
