// The chains of chains.hpp with what has been worked out on them, for many questions on one game.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "exacta/games/tag/chains.hpp"
#include "exacta/solve/chain/absorption.hpp"
#include "exacta/solve/chain/law_over_time.hpp"

namespace exacta::tag {

/// The expected number of tags from each state of chaos tag.
struct ChaosLengths : solve::StateValues {
  explicit ChaosLengths(const Game& game) : StateValues(solve::lengths(chaos_chain(game))) {}
};

/// A chain, followed from the start as far as it has been asked about.
class FollowedChain {
 public:
  explicit FollowedChain(solve::Chain chain) : chain_(std::move(chain)) {}

  Rational ends_by(int tags) { return laws_.ends_by(chain_, tags); }
  /// The expected score after so many tags, given a score for each state.
  Rational mean_after(int tags, const std::vector<Rational>& scores) {
    return laws_.mean_after(chain_, tags, scores);
  }
  std::size_t bytes() const { return sizeof(solve::Edge) * chain_.edge_count() + laws_.bytes(); }

 private:
  solve::Chain chain_;
  solve::LawOverTime laws_{0};
};

struct FollowedChaos : FollowedChain {
  explicit FollowedChaos(const Game& game) : FollowedChain(chaos_chain(game)) {}
};

struct FollowedTeams : FollowedChain {
  explicit FollowedTeams(const Game& game) : FollowedChain(team_chain(game.n(), Draw::anyone)) {}
};

}  // namespace exacta::tag
