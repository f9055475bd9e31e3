// Chaos tag where the escape or the scores hold symbols, by the same ways as for numbers.
// An answer is valid where the escape lies strictly between 0 and 1.
#pragma once

#include <vector>

#include "exacta/games/tag/rules.hpp"
#include "exacta/solve/chain/symbolic/steps.hpp"
#include "exacta/solve/chain/symbolic/system.hpp"

namespace exacta::tag {

inline constexpr int max_symbolic_score_players = 3000;
inline constexpr int max_symbolic_variance_players = 1000;
inline constexpr int max_symbolic_chain_players = 36;
inline constexpr int max_symbolic_tags = 5000;

struct SymbolicGame {
  int n;
  RationalFunction escape;

  bool operator==(const SymbolicGame&) const = default;
};

// As in score.hpp. The escape must not be 1.
RationalFunction score(int k, const RationalFunction& escape);
RationalFunction remaining(const Partition& state, const RationalFunction& escape);
RationalFunction variance(const SymbolicGame& game);

/// The chance that play is over after at most t tags, by following only the play that can be.
RationalFunction ends_soon(const SymbolicGame& game, int t);

/// The chain on all partitions of the players, with what has been worked out on it.
class SymbolicChaos {
 public:
  explicit SymbolicChaos(const SymbolicGame& game);

  /// The escape must not be 1 for these two.
  RationalFunction length(solve::State start);
  RationalFunction variance() const;
  RationalFunction ends_by(int tags) { return law_.ends_by(chain_, tags); }
  // k captives are worth scores[k], and there is one score for each player.
  RationalFunction mean_after(int tags, const std::vector<RationalFunction>& scores);
  std::vector<RationalFunction> drifts(const std::vector<RationalFunction>& scores) const;

 private:
  solve::SymbolicChain chain_;
  solve::SymbolicValues lengths_;
  solve::SymbolicLaw law_{0};
};

}  // namespace exacta::tag
