// The equations of a whole chain, and values that have been found for some of them.
// With weights w and totals W, both systems read  W_i x_i - sum_j a_ij x_j = W_i c_i,
// where a is w for rewards and its transpose for flows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "exacta/solve/chain/linear/block.hpp"
#include "exacta/solve/chain/linear/components.hpp"
#include "exacta/solve/chain/state_values.hpp"

namespace exacta::solve::linear {

struct Equations {
  const Chain& chain;
  /// The entries of a.
  const EdgeRows& rows;
  const Components& components;
  /// A value is c before its component's turn, and x after it.
  const StateValues& values;
  /// Whether c is 1 in all states that get a turn, whatever `values` has.
  bool counts_moves;
  Precision precision;

  bool is_transposed() const { return &rows != &chain.rows(); }
};

/// Values that wait to be stored, so that threads can read the others meanwhile.
class NewValues {
 public:
  /// Gives the states the solution's values, whose numerators it takes.
  void add(std::span<const State> states, Solution& solution);
  void add_infinite(std::span<const State> states);

  /// The words in all numerators and denominators.
  std::size_t words() const { return words_; }
  void move_to(StateValues& values);

 private:
  struct Group {
    std::size_t end;
    Integer denominator;
  };
  std::vector<State> states_;
  std::vector<Integer> numerators_;
  /// Those past `group_count_` are kept for their memory.
  std::vector<Group> groups_;
  std::size_t group_count_ = 0;
  std::vector<State> infinite_;
  std::size_t words_ = 0;
};

/// A gcd of long numbers costs far more than the sum that it tidies. Cancelling only where a
/// denominator outgrows the size class of the longest that it came from keeps all within an eighth
/// of the length that is needed.
bool has_outgrown(const Integer& denominator, std::size_t longest_words);

/// Divides the numerators and the denominator by their gcd. `factor` is scratch space.
void cancel_common_factor(Solution& solution, Integer& factor);

}  // namespace exacta::solve::linear
