#include "exacta/solve/matrix/work.hpp"

#include <algorithm>
#include <cmath>

namespace exacta::solve {

MatrixWork matrix_work(const PayoffRows& rows) {
  const Payoffs game(rows);
  const auto side = static_cast<double>(std::min(game.rows(), game.columns()));
  std::size_t bits = 0;
  for (const auto& row : rows) {
    const std::size_t scale = bit_length(common_denominator(row));
    for (const Rational& entry : row) bits = std::max(bits, scale + bit_length(entry.get_num()));
  }
  const double answer = side * (static_cast<double>(bits) + std::log2(side) / 2);
  const double one_pass = answer * static_cast<double>(game.entries().size());
  return {answer, one_pass, one_pass * side};
}

}  // namespace exacta::solve
