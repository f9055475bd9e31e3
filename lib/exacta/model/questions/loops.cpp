#include "exacta/model/questions/loops.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "exacta/base/wording.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::model {
namespace {

constexpr std::size_t most_loops_named = 6;

/// `the state 1 only loops`, `the states 1 and 4 only loop`.
std::string looping_phrase(const KnownChain& game, const Region& region,
                           std::span<const State> loops) {
  std::vector<std::string> names;
  for (const State local : loops.first(std::min(loops.size(), most_loops_named))) {
    names.push_back(lang::abbreviate(game.value(region.state(local))));
  }
  if (loops.size() == 1) return fmt::format("the state {} only loops back to itself", names[0]);
  if (loops.size() > names.size()) names.push_back(grouped(loops.size() - names.size()) + " more");
  const std::string last = names.back();
  names.pop_back();
  return fmt::format("the states {} and {} only loop back to themselves", join(names, ", "), last);
}

}  // namespace

void note_looping_states(const lang::Call& call, const KnownChain& game, const Region& region,
                         State from) {
  std::vector<State> loops;
  for (State local = from; local < region.shape().size(); ++local) {
    const std::span<const solve::Edge> edges = region.shape().edges(local);
    if (edges.size() == 1 && edges[0].to == local) loops.push_back(local);
  }
  if (loops.empty()) return;
  call.note(fmt::format(
      "moves ({}): {}, so play never ends there. To end a game in a state, give [] as its moves",
      call.origin(call.function("moves")), looping_phrase(game, region, loops)));
}

}  // namespace exacta::model
