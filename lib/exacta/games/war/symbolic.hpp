// Stochastic War where the upset holds symbols, by the same three ways as for a number.
// Every answer is valid where the upset lies strictly between 0 and 1.
#pragma once

#include <vector>

#include "exacta/games/war/rules.hpp"
#include "exacta/solve/chain/symbolic/system.hpp"

namespace exacta::war {

inline constexpr int max_symbolic_row_cards = 500;
inline constexpr int max_symbolic_chain_cards = 150;
inline constexpr int max_symbolic_pair_cards = 24;
inline constexpr int max_symbolic_hand_cards = 12;

class SymbolicGame {
 public:
  /// Throws InputError for no cards or a negative window.
  SymbolicGame(int n, RationalFunction upset, int window)
      : deck_(n, {.window = window}), upset_(std::move(upset)) {}

  int n() const { return deck_.n(); }
  int window() const { return deck_.window(); }
  const RationalFunction& upset() const { return upset_; }
  void require_hand(const Hand& hand) const { deck_.require_hand(hand); }
  /// The chance that one card beats another, as the weight of a move to `to`.
  solve::AffineMove beats(int card, int other, solve::State to) const;
  /// Throws LimitError, naming the way, if the deck has more cards.
  void require_at_most(int cards, const char* way) const;

  bool operator==(const SymbolicGame&) const = default;

 private:
  Game deck_;
  RationalFunction upset_;
};

/// The values of the cards, in proportion to some shares.
class SymbolicRow {
 public:
  /// From the recurrence of the running sums. A wide window that is not the whole deck would leave
  /// a large dense system, so the balance equations are then solved as they stand.
  explicit SymbolicRow(const SymbolicGame& game);
  /// From the stationary law of the chain of cards.
  static SymbolicRow by_chain(const SymbolicGame& game);

  /// The sum of the values of these cards, which the caller has checked.
  RationalFunction chance(const Hand& hand) const;
  std::vector<RationalFunction> cards() const;

 private:
  SymbolicRow() = default;

  std::vector<RationalFunction> shares_;
  RationalFunction total_{1};
};

/// The chance of winning with each hand, from the chain of all hands.
class SymbolicHandChances {
 public:
  explicit SymbolicHandChances(const SymbolicGame& game);

  RationalFunction chance(const Hand& hand) const;
  std::vector<RationalFunction> cards() const;
  bool is_additive() const;

 private:
  int n_;
  solve::SymbolicValues chances_;
};

/// The expected number of moves from each hand, from the chain of all hands.
class SymbolicHandLengths {
 public:
  explicit SymbolicHandLengths(const SymbolicGame& game);
  RationalFunction length(const Hand& hand) const;

 private:
  int n_;
  solve::SymbolicValues lengths_;
};

/// The same as a sum over the pairs of cards that different players hold, as in pairs.hpp.
class SymbolicPairLengths {
 public:
  explicit SymbolicPairLengths(const SymbolicGame& game);
  RationalFunction length(const Hand& hand) const;

 private:
  int n_;
  std::vector<RationalFunction> shares_;
  RationalFunction denominator_{1};
};

/// The least common denominator of some values, with a positive lowest term.
RationalFunction least_denominator(const std::vector<RationalFunction>& values);

}  // namespace exacta::war
