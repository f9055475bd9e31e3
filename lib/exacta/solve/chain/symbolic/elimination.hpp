// Gaussian elimination on rational functions: a state is taken out by sending every move into it on
// to where it leads. The next pivot is the state with the least product of the sizes of the
// formulas in its row and in its column. That joins short formulas first, as a balanced product
// does.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "exacta/solve/chain/symbolic/component.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::solve::symbolic {

class Elimination {
 public:
  /// The component must outlive it, but not the values.
  explicit Elimination(const Component& component);

  /// Goes on until it is done, or until its work in all looks set to pass the budget.
  std::optional<ComponentValues> run(double budget);

 private:
  using Row = std::map<State, RationalFunction>;
  /// States that are needed come last, so that their values depend on no others.
  using Rank = std::tuple<bool, double, State>;
  struct Triangle;

  void start();
  void set(State row, State column, const RationalFunction& value);
  void requeue(State state);
  void eliminate(State pivot);

  const Component& component_;
  SymbolicWork work_;
  /// A low estimate of the work that is left.
  double ahead_ = 0;
  std::shared_ptr<Triangle> triangle_;
  std::vector<std::set<State>> columns_;
  /// The terms in each row, and in each column off the diagonal.
  std::vector<std::size_t> row_terms_;
  std::vector<std::size_t> column_terms_;
  std::vector<Rank> ranks_;
  std::set<Rank> queue_;
  /// The needed states that have been eliminated and have no value yet.
  std::vector<State> unsolved_;
};

}  // namespace exacta::solve::symbolic
