#include <limits>

#include "exacta/base/errors.hpp"
#include "exacta/solve/matrix/equilibrium.hpp"
#include "exacta/solve/matrix/tableau.hpp"

namespace exacta::solve {

Equilibrium solve_by_simplex(const Payoffs& game) {
  std::vector<Rational> payoffs;
  payoffs.reserve(game.entries().size());
  for (const Rational* entry : game.entries()) payoffs.push_back(*entry);

  detail::Tableau<Rational> tableau(payoffs, game.columns(), 0);
  if (tableau.optimise(std::numeric_limits<std::size_t>::max())) {
    Equilibrium found{tableau.value(), to_odds(tableau.row_weights()),
                      to_odds(tableau.column_weights())};
    if (is_proved(game, found)) return found;
  }
  throw SelfCheckError("the simplex method gave strategies that are not optimal");
}

}  // namespace exacta::solve
