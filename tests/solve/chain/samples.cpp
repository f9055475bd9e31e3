#include "solve/chain/samples.hpp"

#include <algorithm>
#include <map>

#include "exacta/exact/flint.hpp"
#include "support/catch.hpp"

// clang-format off
#include <flint/fmpq_mat.h>
// clang-format on

namespace exacta::test {

using solve::State;

std::vector<Rational> dense_solve(const Matrix& a, const std::vector<Rational>& b) {
  using Dense = Owned<fmpq_mat_struct, fmpq_mat_init, fmpq_mat_clear>;
  const auto n = static_cast<slong>(b.size());
  Dense left(n, n);
  Dense right(n, 1);
  Dense x(n, 1);
  for (slong i = 0; i < n; ++i) {
    fmpq_set_mpq(fmpq_mat_entry(right, i, 0), b[i].get_mpq_t());
    for (slong j = 0; j < n; ++j) fmpq_set_mpq(fmpq_mat_entry(left, i, j), a[i][j].get_mpq_t());
  }
  REQUIRE(fmpq_mat_solve_dixon(x, left, right) != 0);
  std::vector<Rational> result(b.size());
  for (slong i = 0; i < n; ++i) result[i] = from_fmpq(fmpq_mat_entry(x, i, 0));
  return result;
}

Matrix chances_of(const solve::Chain& chain) {
  Matrix p(chain.size(), std::vector<Rational>(chain.size()));
  for (State i = 0; i < chain.size(); ++i) {
    for (const solve::Edge edge : chain.edges(i)) {
      p[i][edge.to] = ratio(chain.integer(edge.weight), chain.integer(chain.total(i)));
    }
  }
  return p;
}

Integer random_weight(std::mt19937& random, int bits) {
  Integer x = 0;
  for (int i = 0; i < bits; ++i) x = 2 * x + random() % 2;
  return x + 1;
}

solve::Chain random_chain(std::mt19937& random, int size, int most_moves, int reach, int bits) {
  solve::Chain chain;
  for (int i = 0; i < size; ++i) {
    std::vector<solve::RationalMove> moves(random() % 12 == 0 ? 0 : 1 + random() % most_moves);
    const int least = std::max(0, i - reach);
    for (solve::RationalMove& move : moves) {
      move.to = static_cast<State>(least + random() % (size - least));
      move.weight = ratio(random_weight(random, bits), 1 + random() % 3);
    }
    chain.add_state(moves);
  }
  return chain;
}

solve::Chain walk(int n, unsigned down, unsigned up) {
  solve::Chain chain;
  chain.add_final_state();
  for (State x = 1; x < static_cast<State>(n); ++x) {
    chain.add_state(std::vector<solve::Move>{{x - 1, down}, {x + 1, up}});
  }
  chain.add_final_state();
  return chain;
}

Grid grid(const Point& sides, const StepWeight& weight) {
  Grid result{{}, {sides}};
  for (int& coordinate : result.points.front()) coordinate /= 2;
  std::map<Point, State> numbers{{result.points.front(), 0}};
  for (State state = 0; state < result.points.size(); ++state) {
    const Point from = result.points[state];
    const bool is_inside =
        std::ranges::equal(from, sides, [](int x, int side) { return x % side != 0; });
    std::vector<solve::Move> moves;
    for (std::size_t axis = 0; axis < sides.size() && is_inside; ++axis) {
      for (const int step : {1, -1}) {
        Point to = from;
        to[axis] += step;
        const auto [place, is_new] = numbers.emplace(to, static_cast<State>(numbers.size()));
        if (is_new) result.points.push_back(to);
        moves.push_back({place->second, weight(from, axis, step)});
      }
    }
    result.chain.add_state(moves);
  }
  return result;
}

solve::linear::Block inner_block(const solve::Chain& chain, bool transposed) {
  solve::linear::Block block{chain, {}, {}, {}, transposed};
  std::vector<State> places(chain.size());
  for (State state = 0; state < chain.size(); ++state) {
    places[state] = static_cast<State>(block.size());
    if (!chain.is_final(state)) block.diagonal.push_back(chain.integer(chain.total(state)));
  }
  std::vector<std::vector<solve::Edge>> rows(block.size());
  for (State state = 0; state < chain.size(); ++state) {
    for (const auto [to, weight] : chain.edges(state)) {
      if (chain.is_final(to)) continue;
      rows[places[transposed ? to : state]].push_back({places[transposed ? state : to], weight});
    }
  }
  for (const std::vector<solve::Edge>& row : rows) {
    block.rows.edges.insert(block.rows.edges.end(), row.begin(), row.end());
    block.rows.end_row();
  }
  return block;
}

}  // namespace exacta::test
