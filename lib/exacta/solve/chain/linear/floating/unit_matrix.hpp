// A sparse matrix I - L - U in floating point, where L is below the diagonal and U above it.
#pragma once

#include <cstddef>
#include <vector>

#include "exacta/solve/chain/chain.hpp"
#include "exacta/solve/chain/linear/floating/krylov.hpp"

namespace exacta::solve::linear {

struct Triangle {
  std::vector<std::size_t> first{0};
  std::vector<State> columns;
  Vector values;

  double row_times(std::size_t row, const Vector& x) const {
    double sum = 0;
    for (std::size_t k = first[row]; k < first[row + 1]; ++k) sum += values[k] * x[columns[k]];
    return sum;
  }
};

struct UnitMatrix {
  Triangle lower;
  Triangle upper;

  std::size_t size() const { return lower.first.size() - 1; }
  std::size_t entries() const { return lower.values.size() + upper.values.size(); }

  /// Adds an entry of L or U to the row that is being built.
  void add(State column, double value) {
    Triangle& part = column < size() ? lower : upper;
    part.columns.push_back(column);
    part.values.push_back(value);
  }
  void end_row() {
    for (Triangle* part : {&lower, &upper}) part->first.push_back(part->columns.size());
  }

  /// Calls visit(column, value) for the entries of L and U in a row.
  template <class Visit>
  void for_row(std::size_t row, const Visit& visit) const {
    for (const Triangle* part : {&lower, &upper}) {
      for (std::size_t k = part->first[row]; k < part->first[row + 1]; ++k) {
        visit(part->columns[k], part->values[k]);
      }
    }
  }

  /// Replaces x by (I - L)^-1 x.
  void solve_lower(Vector& x) const {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += lower.row_times(i, x);
  }
  /// Replaces x by (I - U)^-1 x.
  void solve_upper(Vector& x) const {
    for (std::size_t i = x.size(); i-- > 0;) x[i] += upper.row_times(i, x);
  }
};

}  // namespace exacta::solve::linear
