// A matrix game as the column player sees it.
#pragma once

#include "exacta/solve/matrix/payoffs.hpp"

namespace exacta::solve {

/// The negated transpose. Throws InputError if the matrix is empty or its rows differ in length.
inline PayoffRows with_players_swapped(const PayoffRows& rows) {
  const Payoffs game(rows);
  PayoffRows columns(game.columns());
  for (std::size_t j = 0; j < game.columns(); ++j) {
    for (std::size_t i = 0; i < game.rows(); ++i) columns[j].emplace_back(-game(i, j));
  }
  return columns;
}

}  // namespace exacta::solve
