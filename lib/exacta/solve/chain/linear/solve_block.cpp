#include "exacta/solve/chain/linear/solve_block.hpp"

#include <algorithm>
#include <variant>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/linear/dense.hpp"
#include "exacta/solve/chain/linear/floating/refinement.hpp"
#include "exacta/solve/chain/linear/modular/lifting.hpp"
#include "exacta/solve/chain/linear/modular/pattern.hpp"

namespace exacta::solve::linear {
namespace {

constexpr int max_failed_passes = 5;
/// While refinement may still succeed, its rival gets about 400 MB.
constexpr double max_rival_entries = 2e7;
/// In a larger grid, dissection costs more than multigrid needs for a short answer.
constexpr std::size_t max_block_to_dissect_first = 20'000;
constexpr int passes_for_a_short_answer = 3;

/// A pattern whose factors cost less than refinement would spend on the shortest of answers.
std::optional<FillPattern> cheap_pattern(const Block& block, bool& spread_out) {
  const auto edges = static_cast<double>(block.rows.edges.size());
  if (auto pattern = band_pattern(block, {100 * edges, 4 * edges})) return pattern;
  const FactorBudget hardly_any_fill{5 * edges + 2e5, max_factor_budget.entries};
  if (auto pattern = markowitz_pattern(block, hardly_any_fill)) return pattern;
  spread_out = is_spread_out(block);
  if (!spread_out || block.size() > max_block_to_dissect_first) return std::nullopt;
  return dissection_pattern(block, {900 * edges, max_rival_entries});
}

/// Nothing tells in advance how long the answer is, or whether refinement converges well. So
/// refinement runs, and whenever its work has trebled, a factorisation may try with a part of that
/// work. Factors are of use only if a digit by lifting is cheaper than its bits by refinement.
std::variant<Solution, FillPattern, std::monostate> race(const Block& block,
                                                         const std::vector<Integer>& right,
                                                         bool spread_out) {
  Refinement refinement(block, right, spread_out);
  Progress progress("finding bits of the values", 0);
  double tried = 0;
  for (int pass = 1; refinement.failures() < max_failed_passes; ++pass) {
    if (refinement.work() > max_block_work) refuse_work(block);
    const double before = refinement.bits_gained();
    if (std::optional<Solution> x = refinement.step()) return std::move(*x);
    progress.advance(static_cast<std::uint64_t>(std::min(refinement.bits_gained() - before, 64.0)));
    if (refinement.has_multigrid() && pass < passes_for_a_short_answer) continue;
    const double steps = refinement.work() * (refinement.failures() > 1 ? 2 : 0.1);
    if (steps < 3 * tried) continue;
    tried = steps;
    const double work_a_bit = refinement.work() / (refinement.bits_gained() + 1);
    const double entries = std::min(40 * work_a_bit, max_rival_entries);
    const auto budget = [&](double most) {
      return FactorBudget{std::min(most, max_factor_budget.steps), entries};
    };
    // Dissection finds its pattern at almost no cost, so it may spend far more on arithmetic.
    std::optional<FillPattern> pattern;
    if (spread_out) pattern = dissection_pattern(block, budget(20 * steps));
    if (!pattern) pattern = markowitz_pattern(block, budget(steps));
    if (pattern) return std::move(*pattern);
  }
  return std::monostate();
}

FillPattern any_pattern(const Block& block, bool spread_out) {
  std::optional<FillPattern> pattern;
  if (spread_out) pattern = dissection_pattern(block, max_factor_budget);
  if (!pattern) pattern = markowitz_pattern(block, max_factor_budget);
  if (pattern) return std::move(*pattern);
  throw LimitError("the equations of " + std::to_string(block.size()) +
                   " states that all lead to each other are too ill-conditioned for floating "
                   "point, and their factors would have more than 7*10^7 entries or take more "
                   "than 10^11 steps");
}

}  // namespace

Solution solve_block(const Block& block, const std::vector<Integer>& right) {
  if (suits_dense(block, right)) return solve_dense(block, right);
  bool spread_out = false;
  std::optional<FillPattern> pattern = cheap_pattern(block, spread_out);
  if (!pattern) {
    auto outcome = race(block, right, spread_out);
    if (auto* x = std::get_if<Solution>(&outcome)) return std::move(*x);
    auto* found = std::get_if<FillPattern>(&outcome);
    pattern = found != nullptr ? std::move(*found) : any_pattern(block, spread_out);
  }
  return solve_by_lifting(block, *pattern, right, primes_worth_using(*pattern));
}

}  // namespace exacta::solve::linear
