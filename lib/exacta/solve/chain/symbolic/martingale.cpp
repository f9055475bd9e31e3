#include "exacta/solve/chain/symbolic/martingale.hpp"

#include <algorithm>
#include <functional>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/exact/symbolic/factors.hpp"
#include "exacta/solve/chain/symbolic/steps.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::solve {
namespace {

using Formulas = std::vector<RationalFunction>;

/// A basis of the solutions of the homogeneous equations so far. Each vector ends at a free
/// unknown, where it is 1, and is 0 at all other free unknowns.
class FormulaKernel {
 public:
  FormulaKernel(std::size_t unknowns, SymbolicWork& work) : work_(work) {
    for (std::size_t i = 0; i < unknowns; ++i) {
      basis_.emplace_back(i, RationalFunction()).emplace_back(1);
    }
  }

  const std::vector<Formulas>& basis() const { return basis_; }

  /// False if the equation follows from the earlier ones.
  bool impose(const Formulas& equation) {
    Formulas sums(basis_.size(), RationalFunction());
    for (std::size_t k = 0; k < basis_.size(); ++k) {
      for (std::size_t i = 0; i < basis_[k].size(); ++i) {
        sums[k] = work_.add(sums[k], work_.multiply(equation[i], basis_[k][i]));
      }
    }
    const auto first = std::ranges::find_if_not(sums, &RationalFunction::is_zero) - sums.begin();
    if (first == std::ssize(sums)) return false;
    for (std::size_t k = first + 1; k < basis_.size(); ++k) {
      const RationalFunction factor = -work_.divide(sums[k], sums[first]);
      for (std::size_t i = 0; i < basis_[first].size(); ++i) {
        basis_[k][i] = work_.add(basis_[k][i], work_.multiply(factor, basis_[first][i]));
      }
    }
    basis_.erase(basis_.begin() + first);
    return true;
  }

 private:
  SymbolicWork& work_;
  std::vector<Formulas> basis_;
};

Formulas feature_drifts(const SymbolicChain& chain, const std::vector<Formulas>& features,
                        State state) {
  Formulas result;
  for (const Formulas& feature : features) result.push_back(drift(chain, state, feature));
  return result;
}

/// The drifts of all but the last of these states are independent, so there is just one
/// combination of them that vanishes. The states that take part in it are the conflict.
std::vector<State> dependent_states(const SymbolicChain& chain,
                                    const std::vector<Formulas>& features,
                                    const std::vector<State>& states, SymbolicWork& work) {
  FormulaKernel combinations(states.size(), work);
  for (const Formulas& feature : features) {
    Formulas column;
    for (const State state : states) column.push_back(drift(chain, state, feature));
    combinations.impose(column);
  }
  std::vector<State> conflict;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (!combinations.basis().back()[i].is_zero()) conflict.push_back(states[i]);
  }
  return conflict;
}

/// As one entry is 1, clearing the denominators leaves no common factor.
Formulas as_polynomials(Formulas weights) {
  RationalFunction scale = common_denominator(weights);
  const RationalFunction first = *std::ranges::find_if_not(weights, &RationalFunction::is_zero);
  if (rising_terms(first * scale).front().coefficient < 0) scale = -scale;
  for (RationalFunction& weight : weights) weight = weight * scale;
  return weights;
}

Formulas weighted_scores(std::size_t states, const std::vector<Formulas>& features,
                         const Formulas& weights, SymbolicWork& work) {
  Formulas scores(states, RationalFunction());
  for (std::size_t k = 0; k < features.size(); ++k) {
    for (State state = 0; state < states; ++state) {
      scores[state] = work.add(scores[state], work.multiply(weights[k], features[k][state]));
    }
  }
  return scores;
}

}  // namespace

SymbolicMartingale find_martingale(const SymbolicChain& chain,
                                   const std::vector<Formulas>& features,
                                   const RationalFunction& drift) {
  chain.require_state(0);
  const std::size_t count = features.size();
  SymbolicWork work;
  // The last unknown multiplies the wanted drift.
  FormulaKernel kernel(count + 1, work);
  std::vector<State> binding;
  Progress progress("finding the weights", chain.size());
  for (State state = 0; state < chain.size(); ++state, progress.advance()) {
    if (chain.is_final(state)) continue;
    Formulas equation = feature_drifts(chain, features, state);
    equation.push_back(-drift);
    if (!kernel.impose(equation)) continue;
    binding.push_back(state);
    if (kernel.basis().empty() || kernel.basis().back().size() <= count) {
      return {std::nullopt, {}, dependent_states(chain, features, binding, work)};
    }
  }
  SymbolicMartingale found;
  for (const Formulas& vector : kernel.basis()) {
    const bool is_last = vector.size() > count;
    if (!found.weights && is_last != drift.is_zero()) {
      Formulas weights = is_last ? vector : as_polynomials(vector);
      weights.resize(count);
      const Formulas scores = weighted_scores(chain.size(), features, weights, work);
      if (is_last || std::ranges::adjacent_find(scores, std::not_equal_to<>()) != scores.end()) {
        for (const RationalFunction& actual : drifts(chain, scores)) {
          if (actual != drift) throw SelfCheckError("a martingale has the wrong drift");
        }
        found.weights = std::move(weights);
        continue;
      }
    }
    if (!is_last) found.free.push_back(vector.size() - 1);
  }
  if (!found.weights) return {std::nullopt, {}, std::move(binding)};
  return found;
}

}  // namespace exacta::solve
