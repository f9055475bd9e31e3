#include "exacta/solve/chain/linear/equations.hpp"

#include <algorithm>
#include <bit>

namespace exacta::solve::linear {
namespace {

/// A length rounded down to its four leading bits.
std::size_t size_class(std::size_t words) {
  const std::size_t step = std::max<std::size_t>(1, std::bit_floor(words) / 8);
  return words / step * step;
}

}  // namespace

void NewValues::add(std::span<const State> states, Solution& solution) {
  states_.insert(states_.end(), states.begin(), states.end());
  words_ += words_of(solution.denominator);
  for (const Integer& numerator : solution.numerators) words_ += words_of(numerator);
  if (numerators_.empty()) {
    numerators_.swap(solution.numerators);
  } else {
    std::ranges::move(solution.numerators, std::back_inserter(numerators_));
  }
  if (group_count_ == groups_.size()) groups_.emplace_back();
  Group& group = groups_[group_count_++];
  group.end = states_.size();
  group.denominator = solution.denominator;
}

void NewValues::add_infinite(std::span<const State> states) {
  infinite_.insert(infinite_.end(), states.begin(), states.end());
}

void NewValues::move_to(StateValues& values) {
  std::size_t start = 0;
  for (const Group& group : std::span(groups_).first(group_count_)) {
    const std::size_t count = group.end - start;
    values.set_all(std::span(states_).subspan(start, count),
                   std::span(numerators_).subspan(start, count), group.denominator);
    start = group.end;
  }
  for (const State state : infinite_) values.set_infinite(state);
  states_.clear();
  numerators_.clear();
  infinite_.clear();
  group_count_ = words_ = 0;
}

bool has_outgrown(const Integer& denominator, std::size_t longest_words) {
  return size_class(words_of(denominator)) > size_class(longest_words);
}

void cancel_common_factor(Solution& solution, Integer& factor) {
  factor = solution.denominator;
  bool is_first = true;
  for (const Integer& numerator : solution.numerators) {
    if (factor == 1) return;
    throw_if_cancelled();
    if (!std::exchange(is_first, false) &&
        mpz_divisible_p(numerator.get_mpz_t(), factor.get_mpz_t()) != 0) {
      continue;
    }
    mpz_gcd(factor.get_mpz_t(), factor.get_mpz_t(), numerator.get_mpz_t());
  }
  if (factor == 1) return;
  for (Integer& numerator : solution.numerators) {
    throw_if_cancelled();
    divide_exactly(numerator, factor);
  }
  divide_exactly(solution.denominator, factor);
}

}  // namespace exacta::solve::linear
