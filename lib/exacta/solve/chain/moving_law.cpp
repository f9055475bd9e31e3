#include "exacta/solve/chain/moving_law.hpp"

#include <algorithm>

#include "exacta/solve/chain/linear/block.hpp"

namespace exacta::solve {

MovingLaw::MovingLaw(const Chain& chain, State start) {
  if (chain.is_final(start)) ended_ = 1;
  (chain.is_final(start) ? finals_ : live_).push_back({start, 1});
}

std::vector<State> MovingLaw::live_states() const {
  std::vector<State> states(live_.size());
  std::ranges::transform(live_, states.begin(), &Share::state);
  return states;
}

SparseLaw MovingLaw::chances() const {
  SparseLaw law;
  law.reserve(live_.size() + finals_.size());
  for (const auto* shares : {&live_, &finals_}) {
    for (const Share& share : *shares) {
      throw_if_cancelled();
      law.emplace_back(share.state, ratio(share.mass, denominator_));
    }
  }
  std::ranges::sort(law, {}, &SparseLaw::value_type::first);
  return law;
}

Rational MovingLaw::mean(const std::vector<Rational>& scores) const {
  const Integer common = common_denominator(scores);
  Integer sum = 0;
  for (const auto* shares : {&live_, &finals_}) {
    for (const auto& [state, mass] : *shares) {
      throw_if_cancelled();
      sum += mass * (common / scores[state].get_den() * scores[state].get_num());
    }
  }
  return ratio(sum, common * denominator_);
}

std::size_t MovingLaw::bytes() const {
  const std::size_t each =
      sizeof(Share) + sizeof(mp_limb_t) * (mpz_size(denominator_.get_mpz_t()) + 3);
  return each * (live_.size() + finals_.size() + 4);
}

double MovingLaw::step(const Chain& chain, Scratch& scratch) {
  std::vector<Integer>& arriving = scratch.arriving;
  arriving.resize(std::max(arriving.size(), chain.size()));
  scratch.reached.clear();
  const Integer scale = common_total(chain);
  std::size_t edges = 0;
  for (auto& [state, mass] : live_) {
    throw_if_cancelled();
    mass *= scale / chain.integer(chain.total(state));
    for (const Edge edge : chain.edges(state)) {
      if (sgn(arriving[edge.to]) == 0) scratch.reached.push_back(edge.to);
      chain.add_product(arriving[edge.to], edge.weight, mass);
    }
    edges += chain.edges(state).size();
  }
  denominator_ *= scale;
  ended_ *= scale;
  for (auto& [state, mass] : finals_) {
    mass *= scale;
    mass += arriving[state];
    ended_ += arriving[state];
    arriving[state] = 0;
  }
  // The old masses' memory goes back to the scratch space, so most steps allocate nothing.
  std::size_t count = 0;
  for (const State state : scratch.reached) {
    if (sgn(arriving[state]) == 0) continue;
    if (chain.is_final(state)) ended_ += arriving[state];
    if (!chain.is_final(state) && count == live_.size()) live_.emplace_back();
    Share& share = chain.is_final(state) ? finals_.emplace_back() : live_[count++];
    share.state = state;
    share.mass.swap(arriving[state]);
    arriving[state] = 0;
  }
  live_.resize(count);
  ++moves_;

  const std::size_t words = mpz_size(denominator_.get_mpz_t());
  const std::size_t states = live_.size() + finals_.size();
  linear::require_room(words * states);
  return static_cast<double>(words + 8) *
         static_cast<double>(edges + (states + 1) * (mpz_size(scale.get_mpz_t()) + 4));
}

Integer MovingLaw::common_total(const Chain& chain) const {
  Integer scale = 1;
  Weight last = 1;
  for (const Share& share : live_) {
    if (std::exchange(last, chain.total(share.state)) != chain.total(share.state)) {
      scale = lcm(scale, chain.integer(last));
    }
  }
  return scale;
}

}  // namespace exacta::solve
