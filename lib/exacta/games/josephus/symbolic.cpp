#include "exacta/games/josephus/symbolic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/games/josephus/circle.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::josephus {
namespace {

using Formulas = std::vector<RationalFunction>;

/// The chances of the steps as polynomials over one total, which keeps fractions out of the sums.
struct WholeWeights {
  explicit WholeWeights(const SymbolicStepLaw& law)
      : total(solve::common_denominator(law.chances())) {
    for (const RationalFunction& chance : law.chances()) weights.push_back(chance * total);
  }

  /// The chances, from the weights of the games that each seat wins.
  Formulas chances(Formulas wins, solve::SymbolicWork& work) const {
    const RationalFunction all = power(total, wins.size() - 1);
    parallel_for_if(wins.size() > 30, wins.size(),
                    [&](auto i) { wins[i] = work.divide(wins[i], all); });
    return wins;
  }

  RationalFunction total;
  Formulas weights;
};

void require_symbolic_circle(int n) {
  require_players(n, std::max(n, 1));
  if (n <= max_symbolic_circle) return;
  throw LimitError(fmt::format("n is past the limit of {} with symbols", max_symbolic_circle));
}

}  // namespace

SymbolicStepLaw::SymbolicStepLaw(const std::vector<Integer>& lengths, const Formulas& weights) {
  // The law for numbers makes the checks, with 1 for each weight that holds a symbol.
  std::vector<Rational> signs;
  for (const RationalFunction& weight : weights) {
    signs.push_back(weight.is_constant() ? weight.constant() : Rational(1));
  }
  [[maybe_unused]] const StepLaw checked(lengths, signs);
  std::map<Integer, RationalFunction> merged;
  for (std::size_t i = 0; i < lengths.size(); ++i)
    merged[lengths[i]] = merged[lengths[i]] + weights[i];
  const RationalFunction total = solve::SymbolicWork().sum(weights);
  if (total.is_zero()) throw InputError("the weights add up to 0");
  for (const auto& [length, weight] : merged) {
    if (weight.is_zero()) continue;
    lengths_.push_back(length);
    chances_.push_back(weight / total);
  }
}

std::optional<StepLaw> SymbolicStepLaw::as_numbers() const {
  if (!std::ranges::all_of(chances_, &RationalFunction::is_constant)) return std::nullopt;
  std::vector<Rational> numbers;
  for (const RationalFunction& chance : chances_) numbers.push_back(chance.constant());
  return StepLaw(lengths_, numbers);
}

Formulas chances(int n, const SymbolicStepLaw& law) {
  require_symbolic_circle(n);
  const WholeWeights whole(law);
  solve::SymbolicWork work;
  Formulas wins{RationalFunction(1)};
  Progress progress("Josephus chances", 0);
  for (std::size_t size = 2; std::ssize(wins) < n; ++size, progress.advance()) {
    const double before = work.done();
    std::map<std::size_t, RationalFunction> shifts;
    for (std::size_t i = 0; i < law.lengths().size(); ++i) {
      RationalFunction& weight = shifts[mpz_fdiv_ui(law.lengths()[i].get_mpz_t(), size)];
      weight = work.add(weight, whole.weights[i]);
    }
    Formulas next(size, RationalFunction());
    parallel_for_if(size > 30, size, [&](std::size_t seat) {
      for (const auto& [shift, weight] : shifts) {
        const std::size_t old = (seat + size - shift) % size;
        if (old < wins.size()) next[seat] = work.add(next[seat], work.multiply(weight, wins[old]));
      }
    });
    wins = std::move(next);
    // A circle has more seats than the one before, and longer formulas.
    const double growth = static_cast<double>(n) / static_cast<double>(size);
    work.require((work.done() - before) * static_cast<double>(n - size) * (1 + growth) / 2);
  }
  return whole.chances(std::move(wins), work);
}

Formulas chances_by_rules(int n, const SymbolicStepLaw& law) {
  require_symbolic_circle(n);
  const std::size_t steps = law.lengths().size();
  if (std::pow(static_cast<double>(steps), n - 1) > max_symbolic_games) {
    throw LimitError(
        fmt::format("{}^{} sequences of steps are past the limit of 2^20 for playing with symbols",
                    steps, n - 1));
  }
  // By the steps of a game, sorted: how many games each seat wins.
  std::map<std::vector<std::size_t>, std::vector<long>> counts;
  std::vector<std::size_t> choices(n - 1);
  std::vector<Integer> moves(n - 1);
  for (bool is_last = false; !is_last;) {
    for (std::size_t i = 0; i < moves.size(); ++i) moves[i] = law.lengths()[choices[i]];
    std::vector<std::size_t> sorted = choices;
    std::ranges::sort(sorted);
    ++counts.try_emplace(std::move(sorted), n).first->second[circle_after(n, moves).front() - 1];
    std::size_t place = 0;
    while (place < choices.size() && ++choices[place] == steps) choices[place++] = 0;
    is_last = place == choices.size();
  }
  const WholeWeights whole(law);
  solve::SymbolicWork work;
  Formulas wins(n, RationalFunction());
  for (const auto& [used, games] : counts) {
    RationalFunction weight(1);
    for (const std::size_t step : used) weight = work.multiply(weight, whole.weights[step]);
    for (int seat = 0; seat < n; ++seat) {
      wins[seat] = work.add(wins[seat], work.multiply(RationalFunction(games[seat]), weight));
    }
  }
  return whole.chances(std::move(wins), work);
}

}  // namespace exacta::josephus
