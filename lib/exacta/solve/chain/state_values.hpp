// An exact value for each state of a chain. States that were solved together share a denominator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "exacta/exact/numbers.hpp"
#include "exacta/solve/chain/chain.hpp"

namespace exacta::solve {

class StateValues {
 public:
  /// All zero.
  explicit StateValues(std::size_t size) : numerators_(size), groups_(size, 0) {}

  std::size_t size() const { return groups_.size(); }
  /// False for a value that was dropped to save memory: see `Wanted`. It must not be read.
  bool has(State state) const { return groups_[state] != dropped; }
  /// Throws InputError if any was.
  void require_all() const;
  bool is_finite(State state) const { return groups_[state] != infinite; }
  /// In lowest terms, and nothing where it is infinite.
  Expectation operator[](State state) const {
    return is_finite(state) ? Expectation(finite(state)) : std::nullopt;
  }
  /// The value of a state where it is known to be finite.
  /// Throws InputError if it was dropped.
  Rational finite(State state) const;

  /// The two parts of a finite value, not in lowest terms. The denominator is positive.
  const Integer& numerator(State state) const { return numerators_[state]; }
  const Integer& denominator(State state) const { return denominators_[groups_[state]]; }

  void set(State state, Integer numerator, const Integer& denominator) {
    groups_[state] = group_for(denominator);
    numerators_[state] = std::move(numerator);
  }
  /// The same for several states. It takes the numerators.
  void set_all(std::span<const State> states, std::span<Integer> numerators,
               const Integer& denominator);
  void set_infinite(State state) { groups_[state] = infinite; }
  /// Copies a state's value from another set of values.
  void set(State state, const StateValues& other, State from) {
    if (other.groups_[from] >= dropped) {
      groups_[state] = other.groups_[from];
    } else {
      set(state, other.numerator(from), other.denominator(from));
    }
  }

  /// Drops the finite values of all other states. Returns the words in the numbers that are left.
  std::size_t keep_only(const std::function<bool(State)>& is_kept);

  /// About how much memory the values hold.
  std::size_t bytes() const {
    std::size_t sum = 0;
    for (const auto* part : {&numerators_, &denominators_}) {
      for (const Integer& x : *part) sum += 48 + bit_length(x) / 8;
    }
    return sum;
  }

 private:
  static constexpr std::uint32_t infinite = ~std::uint32_t{0};
  static constexpr std::uint32_t dropped = infinite - 1;

  void require_kept(State state) const;
  std::uint32_t group_for(const Integer& denominator) {
    if (denominator == 1) return 0;
    if (denominator != denominators_.back()) denominators_.push_back(denominator);
    return static_cast<std::uint32_t>(denominators_.size() - 1);
  }

  std::vector<Integer> numerators_;
  std::vector<std::uint32_t> groups_;
  std::vector<Integer> denominators_{1};
};

}  // namespace exacta::solve
