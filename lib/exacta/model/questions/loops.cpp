#include "exacta/model/questions/loops.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "exacta/base/wording.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::model {
namespace {

constexpr std::size_t most_loops_named = 6;
/// A table over the size of a game would otherwise get a note for each row.
constexpr std::size_t most_notes_a_rule = 3;

/// The notes given so far, by the place where their rule was written.
struct LoopNotes {
  std::map<std::string, std::set<std::string>> by_rule;
};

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
  for (State local = from; local < region.chain().size(); ++local) {
    const std::span<const solve::Edge> edges = region.chain().edges(local);
    if (edges.size() == 1 && edges[0].to == local) loops.push_back(local);
  }
  if (loops.empty()) return;
  const std::string rule = call.origin(call.function("moves"));
  std::set<std::string>& given = call.state<LoopNotes>().by_rule[rule];
  if (given.size() == most_notes_a_rule) return;
  const std::string note = fmt::format(
      "moves ({}): {}, so play never ends there. To end a game in a state, give [] "
      "as its moves",
      rule, looping_phrase(game, region, loops));
  given.insert(note);
  call.note(note);
}

}  // namespace exacta::model
