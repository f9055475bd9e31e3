#include "exacta/solve/chain/steps.hpp"

#include <set>
#include <utility>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/solve/chain/law_over_time.hpp"

namespace exacta::solve {

std::vector<Rational> law_after(const Chain& chain, State start, std::size_t moves) {
  chain.require_state(start);
  std::vector<Rational> law(chain.size());
  for (auto& [state, chance] : LawOverTime(start, 0).after(chain, moves)) {
    law[state] = std::move(chance);
  }
  return law;
}

Rational ends_by(const Chain& chain, State start, std::size_t moves) {
  chain.require_state(start);
  return LawOverTime(start, 0).ends_by(chain, moves);
}

Rational drift(const Chain& chain, State state, const std::vector<Rational>& scores) {
  chain.require_state(state);
  if (scores.size() != chain.size()) throw InputError("each state must have its score");
  if (chain.is_final(state)) return 0;
  Integer sum = 0;
  Integer denominator = 1;
  for (const Edge edge : chain.edges(state)) {
    const Rational& score = scores[edge.to];
    if (score.get_den() == denominator) {
      chain.add_product(sum, edge.weight, score.get_num());
      continue;
    }
    const Integer common = lcm(denominator, score.get_den());
    sum *= common / denominator;
    chain.add_product(sum, edge.weight, score.get_num() * (common / score.get_den()));
    denominator = common;
  }
  return ratio(sum, denominator * chain.integer(chain.total(state))) - scores[state];
}

std::vector<Rational> drifts(const Chain& chain, const std::vector<Rational>& scores) {
  std::set<Rational> distinct;
  for (State state = 0; state < chain.size(); ++state) {
    throw_if_cancelled();
    if (!chain.is_final(state)) distinct.insert(drift(chain, state, scores));
  }
  return {distinct.begin(), distinct.end()};
}

}  // namespace exacta::solve
