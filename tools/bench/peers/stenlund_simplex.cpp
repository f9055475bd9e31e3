// The opening mix of Stenlund's game with n cards, by the simplex method in GMP's rationals for
// each pair of hands.
#include <gmpxx.h>

#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace {

using Row = std::vector<mpq_class>;
using Matrix = std::vector<Row>;

struct Solution {
  mpq_class value;
  /// Of the player who picks the row.
  Row mix;
};

void pivot(Matrix& tableau, std::size_t row, std::size_t column) {
  const mpq_class scale = tableau[row][column];
  for (mpq_class& entry : tableau[row]) entry /= scale;
  for (std::size_t i = 0; i < tableau.size(); ++i) {
    const mpq_class factor = tableau[i][column];
    if (i == row || factor == 0) continue;
    for (std::size_t j = 0; j < tableau[i].size(); ++j) {
      if (tableau[row][j] != 0) tableau[i][j] -= factor * tableau[row][j];
    }
  }
}

/// Maximizes the sum of y subject to (payoffs + 2) y <= 1, with Bland's rule.
Solution solve(const Matrix& payoffs) {
  const std::size_t rows = payoffs.size();
  const std::size_t columns = payoffs[0].size();
  const std::size_t last = columns + rows;
  Matrix tableau(rows + 1, Row(last + 1));
  std::vector<std::size_t> basis(rows);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) tableau[i][j] = payoffs[i][j] + 2;
    basis[i] = columns + i;
    tableau[i][basis[i]] = tableau[i][last] = 1;
  }
  Row& costs = tableau[rows];
  for (std::size_t j = 0; j < columns; ++j) costs[j] = -1;
  while (true) {
    std::size_t column = 0;
    while (column < last && costs[column] >= 0) ++column;
    if (column == last) break;
    std::size_t row = rows;
    mpq_class least;
    for (std::size_t i = 0; i < rows; ++i) {
      if (tableau[i][column] <= 0) continue;
      const mpq_class ratio = tableau[i][last] / tableau[i][column];
      if (row == rows || ratio < least || (ratio == least && basis[i] < basis[row])) {
        row = i;
        least = ratio;
      }
    }
    pivot(tableau, row, column);
    basis[row] = column;
  }
  Solution solution{1 / costs[last] - 2, {}};
  for (std::size_t i = 0; i < rows; ++i)
    solution.mix.emplace_back(costs[columns + i] / costs[last]);
  return solution;
}

bool is_discarded(int card, int other) {
  return card - other == 1 || (card <= other && other - card != 1);
}

/// A hand has one bit for each card.
class Game {
 public:
  explicit Game(int n) : n_(n) {}

  Matrix payoffs(unsigned mine, unsigned theirs) {
    Matrix rows;
    for (int a = 0; a < n_; ++a) {
      if ((mine >> a & 1U) == 0) continue;
      Row& row = rows.emplace_back();
      for (int b = 0; b < n_; ++b) {
        if ((theirs >> b & 1U) == 0) continue;
        row.push_back(value(is_discarded(a, b) ? mine ^ 1U << a : mine,
                            is_discarded(b, a) ? theirs ^ 1U << b : theirs));
      }
    }
    return rows;
  }

 private:
  mpq_class value(unsigned mine, unsigned theirs) {
    if (mine == theirs) return 0;
    if (mine > theirs) return -value(theirs, mine);
    if (mine == 0) return -1;
    const auto known = values_.find({mine, theirs});
    if (known != values_.end()) return known->second;
    return values_[{mine, theirs}] = solve(payoffs(mine, theirs)).value;
  }

  int n_;
  std::map<std::pair<unsigned, unsigned>, mpq_class> values_;
};

}  // namespace

int main(int /*count*/, char** arguments) {
  const int n = std::stoi(arguments[1]);
  const unsigned all = (1U << n) - 1;
  const char* separator = "[";
  for (const mpq_class& chance : solve(Game(n).payoffs(all, all)).mix) {
    std::cout << std::exchange(separator, ", ") << chance;
  }
  std::cout << "]\n";
}
