#include "exacta/games/fingers/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "exacta/base/context.hpp"
#include "exacta/games/fingers/search.hpp"
#include "exacta/games/fingers/table.hpp"

namespace exacta::fingers {
namespace {

/// A forced move can be undone, so a forced game either ends or returns to where it began.
solve::Outcome play_out(int n, const Position& root) {
  Position position = root;
  std::uint32_t turns = 0;
  for (; !position.mine.groups().empty(); ++turns) {
    throw_if_cancelled();
    play(n, position, {position.mine.groups()[0].fingers, position.theirs.groups()[0].fingers});
    if (position == root) return {};
  }
  return {turns};
}

}  // namespace

Analysis::Analysis(int n, Position root, OutcomeOf outcome_of)
    : n_(n), root_(std::move(root)), outcome_of_(std::move(outcome_of)) {}

Analysis Analysis::by_rules(int n, const Position& root) {
  return {n, root, [search = std::make_shared<const Search>(n, root)](const Position& position) {
            return search->outcome(position);
          }};
}

Analysis Analysis::fast(int n, const Position& root, std::shared_ptr<const Table>& kept) {
  require_position(n, root);
  const int m = std::max(root.mine.live(), root.theirs.live());
  if (is_forced(n, root)) {
    if (std::max(m, n) > max_forced_size) {
      throw LimitError(
          fmt::format("m = {} with n = {} is past the limit of {}", m, n, max_forced_size));
    }
    return {n, root, [n](const Position& position) { return play_out(n, position); }};
  }
  if (!kept || !kept->covers(m, n)) {
    // Few hands against many reach little of the table, and a search costs some 200 bytes each.
    const double reached = bound_positions(n, root);
    if (reached <= max_searched_positions && 200 * reached < table_bytes(m, n)) {
      return by_rules(n, root);
    }
    kept.reset();
    kept = std::make_shared<const Table>(m, n);
  }
  return {n, root, [table = kept](const Position& position) { return table->outcome(position); }};
}

std::vector<Touch> Analysis::best_touches(const Position& position) const {
  std::vector<Touch> best = touches(position);
  if (best.size() < 2) return best;
  const solve::Outcome outcome = outcome_of_(position);
  std::erase_if(best, [&](Touch touch) {
    Position next = position;
    play(n_, next, touch);
    return outcome_of_(next).one_turn_earlier() != outcome;
  });
  if (best.empty()) throw SelfCheckError("no touch in Fingers achieves a position's outcome");
  return best;
}

std::vector<Position> Analysis::line(std::size_t max_length) const {
  const auto require_room = [&](std::size_t length) {
    if (length <= max_length) return;
    throw LimitError(fmt::format("the line is past the limit of {} positions", max_length));
  };
  const auto turns = outcome().turns;
  require_room(std::size_t{turns.value_or(0)} + 1);

  std::array<std::unordered_set<Position, PositionHash>, 2> seen;
  std::vector<Position> positions{root_};
  while (turns ? positions.size() <= *turns
               : seen[positions.size() % 2].insert(positions.back()).second) {
    throw_if_cancelled();
    Position next = positions.back();
    play(n_, next, best_touches(next).front());
    positions.push_back(std::move(next));
    require_room(positions.size());
  }
  return positions;
}

}  // namespace exacta::fingers
