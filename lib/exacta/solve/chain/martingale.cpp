#include "exacta/solve/chain/martingale.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/steps.hpp"

namespace exacta::solve {
namespace {

using Equation = std::vector<Rational>;

/// A basis of the solutions of the homogeneous equations so far. Each vector belongs to one free
/// unknown: it is in coprime integers, positive there, and 0 at all later and all other free
/// unknowns. So the basis does not depend on the order of the equations.
class Kernel {
 public:
  struct Vector {
    std::size_t free;
    std::vector<Integer> entries;
  };

  explicit Kernel(std::size_t unknowns) {
    for (std::size_t i = 0; i < unknowns; ++i) {
      basis_.push_back({i, std::vector<Integer>(i + 1)});
      basis_.back().entries.back() = 1;
    }
  }

  const std::vector<Vector>& basis() const { return basis_; }

  /// False if the equation follows from the earlier ones.
  bool impose(const Equation& equation) {
    const std::vector<Integer> sums = products(equation);
    const auto first = static_cast<std::size_t>(
        std::find_if(sums.begin(), sums.end(), [](const Integer& x) { return sgn(x) != 0; }) -
        sums.begin());
    if (first == sums.size()) return false;
    for (std::size_t k = first + 1; k < basis_.size(); ++k) {
      if (sgn(sums[k]) == 0) continue;
      throw_if_cancelled();
      combine(basis_[k].entries, basis_[first].entries, ratio(sums[k], sums[first]));
    }
    basis_.erase(basis_.begin() + static_cast<std::ptrdiff_t>(first));
    return true;
  }

 private:
  std::vector<Integer> products(const Equation& equation) const {
    const Integer denominator = common_denominator(equation);
    std::vector<Integer> sums(basis_.size());
    for (std::size_t i = 0; i < equation.size(); ++i) {
      if (sgn(equation[i]) == 0) continue;
      const Integer whole = equation[i].get_num() * (denominator / equation[i].get_den());
      for (std::size_t k = 0; k < basis_.size(); ++k) {
        if (i <= basis_[k].free) sums[k] += whole * basis_[k].entries[i];
      }
    }
    return sums;
  }

  /// x -= factor * y, scaled to coprime integers.
  static void combine(std::vector<Integer>& x, const std::vector<Integer>& y,
                      const Rational& factor) {
    Integer content = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] *= factor.get_den();
      if (i < y.size()) x[i] -= factor.get_num() * y[i];
      if (content != 1) content = gcd(content, x[i]);
    }
    if (content == 1) return;
    for (Integer& entry : x) entry /= content;
  }

  std::vector<Vector> basis_;
};

/// The drift of each feature and then minus the wanted drift, all times the state's total weight.
void find_equation(const Chain& chain, const Features& features, const Rational& wanted,
                   State state, Equation& equation) {
  equation.assign(features.count() + 1, Rational(0));
  Rational change;
  for (const Edge edge : chain.edges(state)) {
    const Rational weight = chain.integer(edge.weight);
    for (std::size_t k = 0; k < features.count(); ++k) {
      const Rational& before = features.value(state, k);
      const Rational& after = features.value(edge.to, k);
      if (&before == &after) continue;
      change = after - before;
      change *= weight;
      equation[k] += change;
    }
  }
  equation.back() = -wanted * chain.integer(chain.total(state));
}

/// The drifts of all but the last of these states are independent, so there is just one
/// combination of them that vanishes. The states that take part in it are the conflict.
std::vector<State> least_conflict(const Chain& chain, const Features& features,
                                  const std::vector<State>& states) {
  std::vector<Equation> rows(states.size());
  for (std::size_t i = 0; i < states.size(); ++i) {
    find_equation(chain, features, 0, states[i], rows[i]);
  }
  Kernel combinations(states.size());
  Equation column(states.size());
  for (std::size_t k = 0; k < features.count(); ++k) {
    for (std::size_t i = 0; i < states.size(); ++i) column[i] = rows[i][k];
    combinations.impose(column);
  }
  std::vector<State> conflict;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (sgn(combinations.basis().back().entries[i]) != 0) conflict.push_back(states[i]);
  }
  return conflict;
}

std::vector<Rational> scores_of(const Features& features, const std::vector<Rational>& weights) {
  std::vector<Rational> scores(features.states());
  for (State state = 0; state < scores.size(); ++state) {
    throw_if_cancelled();
    for (std::size_t k = 0; k < weights.size(); ++k) {
      const Rational& value = features.value(state, k);
      if (sgn(value) != 0 && sgn(weights[k]) != 0) scores[state] += weights[k] * value;
    }
  }
  return scores;
}

std::vector<Rational> weights_of(const Kernel::Vector& vector, std::size_t count) {
  const std::vector<Integer>& entries = vector.entries;
  const auto leading =
      std::find_if(entries.begin(), entries.end(), [](const Integer& x) { return sgn(x) != 0; });
  const Integer scale = vector.free == count ? entries.back() : Integer(sgn(*leading));
  std::vector<Rational> weights(count);
  for (std::size_t k = 0; k < std::min(count, entries.size()); ++k) {
    weights[k] = ratio(entries[k], scale);
  }
  return weights;
}

/// For drift 0 the first basis vector whose score varies, and otherwise the last, which alone
/// involves the drift.
Martingale choose_weights(const Chain& chain, const Features& features, const Rational& drift,
                          const Kernel& kernel) {
  Martingale found;
  for (const Kernel::Vector& vector : kernel.basis()) {
    const bool is_last = vector.free == features.count();
    if (!found.weights && is_last == (sgn(drift) != 0)) {
      std::vector<Rational> weights = weights_of(vector, features.count());
      const std::vector<Rational> scores = scores_of(features, weights);
      if (is_last ||
          std::adjacent_find(scores.begin(), scores.end(), std::not_equal_to<>()) != scores.end()) {
        for (const Rational& actual : drifts(chain, scores)) {
          if (actual != drift) throw SelfCheckError("a martingale has the wrong drift");
        }
        found.weights = std::move(weights);
        continue;
      }
    }
    if (!is_last) found.free.push_back(vector.free);
  }
  return found;
}

}  // namespace

Features::Features(std::size_t states, std::size_t count) : states_(states), count_(count) {
  if (count > max_features || states > max_feature_cells / std::max<std::size_t>(1, count)) {
    throw LimitError(std::to_string(count) + " features in " + std::to_string(states) +
                     " states are past the limit: 500 features, and 10^8 values in all");
  }
  cells_.resize(states * count);
}

void Features::set(State state, std::span<const Rational> values) {
  if (state >= states_ || values.size() != count_) {
    throw InputError("each state must have " + std::to_string(count_) + " features");
  }
  for (std::size_t k = 0; k < count_; ++k) {
    std::uint32_t place = 0;
    if (sgn(values[k]) != 0) {
      const auto next = static_cast<std::uint32_t>(distinct_.size());
      place = places_.try_emplace(values[k], next).first->second;
      if (place == next) distinct_.push_back(values[k]);
    }
    cells_[state * count_ + k] = place;
  }
}

Martingale find_martingale(const Chain& chain, const Features& features, const Rational& drift) {
  chain.require_closed();
  if (features.states() != chain.size()) throw InputError("each state must have its features");
  Kernel kernel(features.count() + 1);
  std::vector<State> binding;
  Equation equation;
  Progress progress("finding the weights", chain.size());
  for (State state = 0; state < chain.size(); ++state) {
    progress.advance();
    if (chain.is_final(state)) continue;
    find_equation(chain, features, drift, state, equation);
    if (!kernel.impose(equation)) continue;
    binding.push_back(state);
    if (kernel.basis().empty() || kernel.basis().back().free != features.count()) {
      return {std::nullopt, {}, least_conflict(chain, features, binding)};
    }
  }
  Martingale found = choose_weights(chain, features, drift, kernel);
  if (!found.weights) return {std::nullopt, {}, std::move(binding)};
  return found;
}

}  // namespace exacta::solve
