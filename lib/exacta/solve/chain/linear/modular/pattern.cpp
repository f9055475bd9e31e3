#include "exacta/solve/chain/linear/modular/pattern.hpp"

#include <numeric>

namespace exacta::solve::linear {

IndexRows columns_of(const IndexRows& rows) {
  IndexRows columns{std::vector<std::size_t>(rows.size() + 2),
                    std::vector<State>(rows.indices.size())};
  for (const State column : rows.indices) ++columns.first[std::size_t{column} + 2];
  std::partial_sum(columns.first.begin(), columns.first.end(), columns.first.begin());
  for (State row = 0; row < rows.size(); ++row) {
    poll_cancellation(row);
    for (const State column : rows[row]) {
      columns.indices[columns.first[std::size_t{column} + 1]++] = row;
    }
  }
  columns.first.pop_back();
  return columns;
}

std::vector<State> places_in(const std::vector<State>& order) {
  std::vector<State> places(order.size());
  for (State place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

double FillPattern::steps() const {
  std::size_t sum = 0;
  for (const State pivot : lower.indices) sum += upper[pivot].size();
  return static_cast<double>(sum);
}

}  // namespace exacta::solve::linear
