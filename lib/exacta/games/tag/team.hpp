// Team tag without its chain. Read backwards from any moment, each player's team came from the
// last one to tag them, and j such lines of descent become j - 1 with chance
// j (j - 1) / (n (n - 1)) a tag. Play is over when one line is left, so the length is a sum of
// independent geometric waits, one for each j from 2 to n.
#pragma once

#include <cstddef>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::tag {

inline constexpr int max_team_players = 1'000'000;

Rational team_length(int n);
Rational team_variance(int n);
/// The chance that play is over after at most t tags.
Rational team_ends_by(int n, int t);

/// The same chance for one number of players. It keeps the powers that it sums while they are
/// small, so that a nearby t, earlier or later, costs only a short product for each.
class TeamEndings {
 public:
  explicit TeamEndings(int n) : n_(n) {}

  Rational ends_by(int t);
  std::size_t bytes() const;

 private:
  int n_;
  int time_ = 0;
  /// The summands for j = 1..n - 1 after `time_` tags, without their signs; or none.
  std::vector<Integer> summands_;
};

/// The expected length when tags are drawn only from pairs of opponents.
Rational opponents_length(int n);

}  // namespace exacta::tag
