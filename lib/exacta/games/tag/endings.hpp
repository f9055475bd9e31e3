// The chance that chaos tag is over after at most t tags.
#pragma once

#include <utility>
#include <vector>

#include "exacta/games/tag/rules.hpp"
#include "exacta/solve/chain/chain.hpp"

namespace exacta::tag {

/// Takes the cheapest of three ways: following only the play that can still end in time, following
/// the whole chain, or jumping to t by the chain's recurrence. It keeps its work, so that a sweep
/// over t costs one pass.
class Endings {
 public:
  explicit Endings(Game game) : game_(std::move(game)) {}

  Rational ends_by(int t);
  std::size_t bytes() const;

 private:
  // Each cost is about a number of word operations, given the work that has been kept.
  double cost_of_stepping(int t) const;
  double cost_of_jumping(int t) const;
  Integer step_to(int t);
  Integer jump_to(int t);
  void build_chain();
  void find_recurrence();

  Game game_;
  solve::Chain chain_;
  /// A multiple of every state's total weight. Chances after t tags are held times scale_^t.
  Integer scale_;
  int time_ = 0;
  std::vector<Integer> law_;
  /// The chances of being over after the first tags.
  std::vector<Integer> early_;
  std::size_t early_bytes_ = 0;
  /// The cost of the calls since the chain was last followed, which left no work to go on from.
  double unkept_cost_ = 0;
  /// The characteristic polynomial of one tag, from its constant term.
  std::vector<Integer> recurrence_;
};

/// The chance by following only the play that can still end in time. It suits any n, where t is
/// little more than n - 1.
Rational ends_soon(const Game& game, int t);
double cost_of_ending_soon(const Game& game, int t);

}  // namespace exacta::tag
