#include "exacta/solve/chain/state_values.hpp"

#include <string>

#include "exacta/base/errors.hpp"

namespace exacta::solve {

void StateValues::require_kept(State state) const {
  if (!has(state))
    throw InputError("the value of state " + std::to_string(state) + " was not kept");
}

void StateValues::require_all() const {
  for (State state = 0; state < size(); ++state) require_kept(state);
}

Rational StateValues::finite(State state) const {
  require_kept(state);
  return ratio(numerator(state), denominator(state));
}

void StateValues::set_all(std::span<const State> states, std::span<Integer> numerators,
                          const Integer& denominator) {
  const std::uint32_t group = group_for(denominator);
  for (std::size_t i = 0; i < states.size(); ++i) {
    groups_[states[i]] = group;
    numerators_[states[i]].swap(numerators[i]);
  }
}

std::size_t StateValues::keep_only(const std::function<bool(State)>& is_kept) {
  std::size_t words = 0;
  // The new number of each denominator. The first, which is 1, always stays.
  std::vector<std::uint32_t> renumbered(denominators_.size(), dropped);
  renumbered.front() = 0;
  for (State state = 0; state < size(); ++state) {
    if (groups_[state] >= dropped) continue;
    if (is_kept(state)) {
      renumbered[groups_[state]] = 0;
      words += mpz_size(numerators_[state].get_mpz_t());
    } else {
      groups_[state] = dropped;
      numerators_[state] = Integer();
    }
  }
  std::uint32_t count = 0;
  for (std::size_t group = 0; group < renumbered.size(); ++group) {
    if (renumbered[group] == dropped) continue;
    words += mpz_size(denominators_[group].get_mpz_t());
    denominators_[count].swap(denominators_[group]);
    renumbered[group] = count++;
  }
  denominators_.resize(count);
  for (std::uint32_t& group : groups_) {
    if (group < dropped) group = renumbered[group];
  }
  return words;
}

}  // namespace exacta::solve
