#include "exacta/solve/chain/linear/solve_block.hpp"

#include <algorithm>
#include <variant>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/exact/integer_matrix.hpp"
#include "exacta/solve/chain/linear/factors.hpp"
#include "exacta/solve/chain/linear/lifting.hpp"
#include "exacta/solve/chain/linear/refinement.hpp"

namespace exacta::solve::linear {
namespace {

constexpr std::size_t max_tiny_block = 8;
constexpr int max_failed_passes = 5;
/// While refinement may still succeed, its rival gets about 400 MB.
constexpr double max_rival_entries = 1.2e7;

/// Fraction-free elimination, whose cost is linear in the length of the right side.
Solution solve_tiny(const Block& block, const std::vector<Integer>& right) {
  const auto size = static_cast<slong>(block.size());
  IntegerMatrix a(size, size);
  IntegerMatrix b(size, 1);
  IntegerMatrix numerators(size, 1);
  for (slong i = 0; i < size; ++i) {
    fmpz_set_mpz(fmpz_mat_entry(a, i, i), block.diagonal[i].get_mpz_t());
    fmpz_set_mpz(fmpz_mat_entry(b, i, 0), right[i].get_mpz_t());
    for (const Edge edge : block.rows[i]) {
      fmpz_neg(fmpz_mat_entry(a, i, edge.to), to_fmpz(block.chain.integer(edge.weight)));
    }
  }
  Fmpz denominator;
  fmpz_mat_solve_fflu(numerators, denominator, a, b);
  Solution x{{}, abs(from_fmpz(denominator))};
  for (slong i = 0; i < size; ++i) {
    x.numerators.emplace_back(from_fmpz(fmpz_mat_entry(numerators, i, 0)) * fmpz_sgn(denominator));
  }
  if (!is_solution(block, x, right)) throw SelfCheckError("a solution fails its equations");
  return x;
}

/// Nothing tells in advance whether refinement converges well, or whether the factors stay sparse.
/// So refinement runs, and whenever its work has trebled, a factorisation may try with a part of
/// that work. Factors are of use only if a digit by lifting is cheaper than its bits by refinement.
std::variant<Solution, Factors, std::monostate> race(const Block& block,
                                                     const std::vector<Integer>& right) {
  Refinement refinement(block, right);
  Progress progress("finding bits of the values", 0);
  double tried = 0;
  while (refinement.failures() < max_failed_passes) {
    if (refinement.work() > max_block_work) refuse_work(block);
    const double before = refinement.bits_gained();
    if (std::optional<Solution> x = refinement.step()) return std::move(*x);
    progress.advance(static_cast<std::uint64_t>(std::min(refinement.bits_gained() - before, 64.0)));
    const double steps = refinement.work() * (refinement.failures() > 1 ? 2 : 0.1);
    if (steps < 3 * tried) continue;
    tried = steps;
    const double work_a_bit = refinement.work() / (refinement.bits_gained() + 1);
    const FactorBudget budget{std::min(steps, max_factor_budget.steps),
                              std::min(40 * work_a_bit, max_rival_entries)};
    if (std::optional<Factors> factors = factorise(block, budget)) return std::move(*factors);
  }
  return std::monostate();
}

}  // namespace

Solution solve_block(const Block& block, const std::vector<Integer>& right) {
  if (block.size() <= max_tiny_block) return solve_tiny(block, right);
  const double hardly_any_fill = 5 * static_cast<double>(block.rows.edges.size()) + 2e5;
  std::optional<Factors> factors = factorise(block, {hardly_any_fill, max_factor_budget.entries});
  if (!factors) {
    auto outcome = race(block, right);
    if (auto* x = std::get_if<Solution>(&outcome)) return std::move(*x);
    auto* found = std::get_if<Factors>(&outcome);
    factors = found != nullptr ? std::move(*found) : factorise(block, max_factor_budget);
  }
  if (!factors) {
    throw LimitError("the equations of " + std::to_string(block.size()) +
                     " states that all lead to each other are too ill-conditioned for floating "
                     "point, and their factors would have more than 7*10^7 entries or take more "
                     "than 10^11 steps");
  }
  return solve_by_lifting(block, *factors, right);
}

}  // namespace exacta::solve::linear
