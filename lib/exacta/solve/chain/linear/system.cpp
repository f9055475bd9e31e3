#include "exacta/solve/chain/linear/system.hpp"

#include <numeric>

namespace exacta::solve::linear {
namespace {

EdgeRows transposed(const Chain& chain) {
  EdgeRows rows{std::vector<std::size_t>(chain.size() + 2), std::vector<Edge>(chain.edge_count())};
  for (const Edge edge : chain.rows().edges) ++rows.first[std::size_t{edge.to} + 2];
  std::partial_sum(rows.first.begin(), rows.first.end(), rows.first.begin());
  for (State state = 0; state < chain.size(); ++state) {
    poll_cancellation(state);
    for (const Edge edge : chain.edges(state)) {
      rows.edges[rows.first[std::size_t{edge.to} + 1]++] = {state, edge.weight};
    }
  }
  rows.first.pop_back();
  return rows;
}

}  // namespace

void add_up_rewards(const Chain& chain, const Rewards& rewards, StateValues& values,
                    const Keep& keep, Precision precision) {
  values.require_all();
  const std::vector<bool>& stops = rewards.stops;
  const Components components(chain, stops);
  for (const State state : components.members(0, components.level_start(1))) {
    if (chain.is_final(state) || (!stops.empty() && stops[state])) continue;
    rewards.endless == Endless::zero ? values.set(state, 0, 1) : values.set_infinite(state);
  }
  solve_levels({chain, chain.rows(), components, values, rewards.counts_moves, precision}, values,
               keep);
}

StateValues flows_from(const Chain& chain, State start, Return on_return, const Keep& keep,
                       Precision precision) {
  std::vector<bool> stops(chain.size());
  stops[start] = on_return == Return::stops;
  const Components components(chain, stops);
  const EdgeRows rows = transposed(chain);
  StateValues values(chain.size());
  if (stops[start] || chain.is_final(start) || !components.is_closed(components.index_of(start))) {
    values.set(start, 1, chain.integer(chain.total(start)));
  }
  solve_levels({chain, rows, components, values, false, precision}, values, keep);
  return values;
}

}  // namespace exacta::solve::linear
