// Elimination suits a small component, one without much fill, and sparse answers in many symbols.
// Lifting suits a wide one. Nothing tells in advance how long the formulas become, so before each
// step of lifting, elimination may go on until it has had its share of the work.
#include "exacta/solve/chain/symbolic/component.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/solve/chain/symbolic/elimination.hpp"
#include "exacta/solve/chain/symbolic/lifted_component.hpp"

namespace exacta::solve::symbolic {
namespace {

constexpr std::size_t always_eliminated = 3;
/// Elimination's start, in steps: for any component, and for each state of a thin one.
constexpr double head_start = 1e6;
constexpr double head_start_a_state = 1e5;

}  // namespace

void refuse_singular() {
  throw InputError(
      "no values of the symbols make all the chances positive, and the chain's equations have no "
      "single solution");
}

ComponentValues solve_component(const Component& component) {
  const auto size = static_cast<double>(component.size());
  const bool is_thin = static_cast<double>(component.rows.edges.size()) <= 2.5 * size;
  std::optional<Elimination> elimination(component);
  const auto eliminate = [&](double budget) -> std::optional<ComponentValues> {
    try {
      if (elimination) return elimination->run(budget);
    } catch (const LimitError&) {
      if (component.size() <= always_eliminated) throw;
      elimination.reset();
    }
    return std::nullopt;
  };
  const double start = component.size() <= always_eliminated
                           ? max_symbolic_work
                           : head_start + (is_thin ? head_start_a_state * size : 0);
  if (auto values = eliminate(start)) return std::move(*values);
  const double share = is_thin ? 1 : 0.125;
  Progress progress("solving for the formulas", 0);
  for (LiftedComponent lifted(component); !lifted.has_failed(); progress.advance()) {
    const double work = std::min(lifted.work_after_next_step(), component.budget);
    if (auto values = eliminate(start + share * work)) return std::move(*values);
    if (auto values = lifted.step()) return std::move(*values);
  }
  const bool is_last_try = component.budget >= max_symbolic_work;
  if (auto values = eliminate(component.budget * (is_last_try ? 1 : share)))
    return std::move(*values);
  if (!is_last_try) throw OverBudget();
  throw LimitError(fmt::format(
      "the formulas for {} that all lead to each other are past the limit of 2 GB or 10^11 "
      "steps. Give some of the symbols values, or ask about a smaller game",
      counted(component.size(), "state")));
}

}  // namespace exacta::solve::symbolic
