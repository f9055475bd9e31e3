// From approximations to fractions. The entries of a solution have nearly the same denominator,
// so the first costs a long reconstruction and most others one multiplication.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "exacta/solve/chain/linear/block.hpp"

namespace exacta::solve::linear {

/// Sets `guess` to a fraction for entry i times `scale`, or returns false if it cannot tell.
using EntryGuess = std::function<bool(std::size_t i, const Integer& scale, Rational& guess)>;

/// Sets `numerator` to entry i times a fixed scale, or returns false if that seems to be no
/// integer. Several threads may call it at once.
using NumeratorGuess = std::function<bool(std::size_t i, Integer& numerator)>;
/// Makes a NumeratorGuess for a scale, and for numerators of about this many bits.
using NumeratorGuesser = std::function<NumeratorGuess(const Integer& scale, std::size_t bits)>;

/// Repeated attempts at one system, with ever better approximations.
class Reconstruction {
 public:
  Reconstruction(const Block& block, const std::vector<Integer>& right)
      : block_(block), right_(right) {}

  /// Whether precision has grown enough since the last attempt to be worth another.
  bool is_due(double bits) const { return bits >= due_; }

  /// The solution, if the guesses make one that passes exact substitution. Once a few entries have
  /// shown the denominator, the guesser is tried first for the others.
  std::optional<Solution> attempt(double bits, const EntryGuess& guess_entry,
                                  const NumeratorGuesser& guesser);

 private:
  const Block& block_;
  const std::vector<Integer>& right_;
  double due_ = 0;
  /// The entry that stopped the last attempt, and so the quickest way to stop the next.
  std::size_t hardest_ = 0;
};

}  // namespace exacta::solve::linear
