// The Josephus game where the weights of the steps hold symbols.
#pragma once

#include <optional>
#include <vector>

#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/games/josephus/step_law.hpp"

namespace exacta::josephus {

inline constexpr int max_symbolic_circle = 500;
inline constexpr double max_symbolic_games = 1 << 20;

class SymbolicStepLaw {
 public:
  /// A weight counts as positive unless it is a number that is not.
  SymbolicStepLaw(const std::vector<Integer>& lengths,
                  const std::vector<RationalFunction>& weights);

  /// The different steps, and the chance of each.
  const std::vector<Integer>& lengths() const { return lengths_; }
  const std::vector<RationalFunction>& chances() const { return chances_; }
  /// The same law, if the symbols cancel from every chance.
  std::optional<StepLaw> as_numbers() const;

 private:
  std::vector<Integer> lengths_;
  std::vector<RationalFunction> chances_;
};

/// Each seat's chance of winning, by the recursion on the size of the circle.
std::vector<RationalFunction> chances(int n, const SymbolicStepLaw& law);
/// The same by playing every sequence of steps.
std::vector<RationalFunction> chances_by_rules(int n, const SymbolicStepLaw& law);

}  // namespace exacta::josephus
