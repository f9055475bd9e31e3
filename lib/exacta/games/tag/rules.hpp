// Three games of tag. In each move a random player tags another.
//
// Chaos tag: only active players tag and are tagged. The tagged player's captives go free, and
// the tagged player becomes the tagger's captive, unless breaking free with chance `escape`.
// Team tag: everyone starts as a team of one, and the tagged player joins the tagger's team.
// Each game ends when one group is left: an active player with captives, or a team.
//
// Players are alike, so a state is the partition of them into groups.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::tag {

/// `count` groups of `size` players.
struct Groups {
  int size;
  int count;

  bool operator==(const Groups&) const = default;
  std::strong_ordering operator<=>(const Groups& other) const {
    return size != other.size ? size <=> other.size : count <=> other.count;
  }
};

/// Each size that occurs, from the smallest.
using Partition = std::vector<Groups>;

/// What a tag does: two groups give way to the tagger's new group and what is left of the other.
struct Change {
  int tagger;
  int tagged;
  int tagger_after;
  Groups tagged_after;
};

/// Calls visit(tagger's size, tagged's size, ways) for the ordered pairs of different groups.
template <class Visit>
void for_each_pair(const Partition& state, const Visit& visit) {
  for (const Groups tagger : state) {
    for (const Groups tagged : state) {
      const auto ways = static_cast<std::uint64_t>(tagger.count) *
                        (tagged.count - (tagger.size == tagged.size ? 1 : 0));
      if (ways != 0) visit(tagger.size, tagged.size, ways);
    }
  }
}

inline Change capture(int tagger, int tagged) {
  return {tagger, tagged, tagger + 1, {1, tagged - 1}};
}
inline Change break_free(int tagger, int tagged) { return {tagger, tagged, tagger, {1, tagged}}; }
inline Change recruit(int tagger, int tagged) {
  return {tagger, tagged, tagger + 1, {tagged - 1, tagged > 1 ? 1 : 0}};
}

/// The state after a change.
Partition changed(Partition state, const Change& change);

/// Chaos tag with n players.
class Game {
 public:
  /// Throws InputError for no players, or an escape outside 0..1.
  explicit Game(int n, const Rational& escape = 0);

  int n() const { return n_; }
  const Rational& escape() const { return escape_; }
  /// The weights of the two outcomes of a tag, and their sum.
  const Integer& escapes() const { return escape_.get_num(); }
  Integer stays() const { return outcomes() - escapes(); }
  const Integer& outcomes() const { return escape_.get_den(); }

  bool operator==(const Game&) const = default;

 private:
  int n_;
  Rational escape_;
};

/// Throws InputError unless there is at least one player.
void require_players(int n);

/// The state in which the active players hold these numbers of captives.
/// Throws InputError if nobody is active or a number is negative.
Partition partition_of(const std::vector<int>& captives);

int players_of(const Partition& state);

}  // namespace exacta::tag
