// The card values v solve the balance equations v(i) beaten(i) = sum of beats(i, j) v(j).
// In the running sums S(k) = v(1) + ... + v(k), with w the window, equation i has four terms:
//   p S(min(i + w, n)) = (beaten(i) + p) S(i) - (beaten(i) + q - p) S(i - 1) - p S(i - 1 - w).
// So S(1..w) fix all the rest, and the last equations fix them.
#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/integer_matrix.hpp"
#include "exacta/games/war/row.hpp"

namespace exacta::war {
namespace {

constexpr double max_row_bits = 7e9;
constexpr double max_dense_work = 3e10;
constexpr double max_long_entry_work = 1e13;

/// A square system whose last equation has 1 on the right, and the others 0.
class Balance {
 public:
  explicit Balance(int size) : size_(size), matrix_(size, size) {}

  void set(int equation, int unknown, const Integer& x) {
    fmpz_set_mpz(fmpz_mat_entry(matrix_, equation, unknown), x.get_mpz_t());
  }

  /// A multiple of the solution, in coprime integers.
  std::vector<Integer> solve() const {
    IntegerMatrix right(size_, 1);
    IntegerMatrix solution(size_, 1);
    fmpz_one(fmpz_mat_entry(right, size_ - 1, 0));
    Fmpz scale;
    if (fmpz_mat_solve(solution, scale, matrix_, right) == 0) {
      throw SelfCheckError("the balance equations of the cards are singular");
    }
    fmpz_mat_content(scale, solution);
    fmpz_mat_scalar_divexact_fmpz(solution, solution, scale);
    std::vector<Integer> result(size_);
    for (int i = 0; i < size_; ++i) result[i] = from_fmpz(fmpz_mat_entry(solution, i, 0));
    return result;
  }

 private:
  int size_;
  IntegerMatrix matrix_;
};

double denominator_bits(const Game& game) { return game.n() * game.weight_bits(); }

bool system_fits(const Game& game, double unknowns) {
  const double bits = denominator_bits(game);
  return unknowns * unknowns * bits <= max_dense_work &&
         unknowns * bits * bits <= max_long_entry_work;
}

/// The right side of equation i.
Integer right_side(const Game& game, const std::vector<Integer>& sums, int i) {
  const Integer beaten = game.beaten(i);
  return (beaten + game.p()) * sums[i] - (beaten + game.q() - game.p()) * sums[i - 1] -
         game.p() * sums[std::max(0, i - 1 - game.window())];
}

/// S(0..n) from S(1..w), times a power of p that keeps them all whole.
std::vector<Integer> running_sums(const Game& game, const std::vector<Integer>& first) {
  const int w = game.window();
  const Integer scale = power(game.p(), (game.n() - 1) / w).get_num();
  std::vector<Integer> sums(game.n() + 1);
  for (int k = 1; k <= w; ++k) sums[k] = first[k - 1] * scale;
  for (int i = 1; i + w <= game.n(); ++i) {
    throw_if_cancelled();
    const Integer right = right_side(game, sums, i);
    mpz_divexact(sums[i + w].get_mpz_t(), right.get_mpz_t(), game.p().get_mpz_t());
  }
  return sums;
}

/// A multiple of S(1..w), from the equations n - w + 1 to n - 1 and S(n) = 1.
std::vector<Integer> first_sums(const Game& game) {
  const int n = game.n();
  const int w = game.window();
  if (w == 1) return {1};
  Balance balance(w);
  for (int unknown = 0; unknown < w; ++unknown) {
    std::vector<Integer> unit(w);
    unit[unknown] = 1;
    const std::vector<Integer> sums = running_sums(game, unit);
    for (int i = n - w + 1; i < n; ++i) {
      balance.set(n - 1 - i, unknown, right_side(game, sums, i) - game.p() * sums[n]);
    }
    balance.set(w - 1, unknown, sums[n]);
  }
  return balance.solve();
}

/// Where any card can upset any other, the flows across a cut give
/// (q - p) (n - k) S(k) = p k (1 - S(k)).
std::vector<Integer> sums_with_full_window(const Game& game) {
  const int n = game.n();
  std::vector<Rational> sums(n + 1);
  for (int k = 1; k <= n; ++k) {
    sums[k] = ratio(game.p() * k, game.p() * k + (game.q() - game.p()) * (n - k));
  }
  const Integer denominator = common_denominator(sums);
  std::vector<Integer> whole(n + 1);
  for (int k = 1; k <= n; ++k) {
    throw_if_cancelled();
    whole[k] = denominator / sums[k].get_den() * sums[k].get_num();
  }
  return whole;
}

}  // namespace

bool row_fits(const Game& game) {
  return game.n() <= max_row_cards && game.n() * denominator_bits(game) <= max_row_bits &&
         system_fits(game, game.window() == game.n() - 1 ? 1 : game.window());
}

Row card_row(const Game& game) {
  if (!row_fits(game)) {
    throw LimitError(
        fmt::format("a row of {} cards is past the limit: {} cards, and fewer with a wide window "
                    "or a long upset",
                    game.n(), max_row_cards));
  }
  std::vector<Integer> sums(game.n() + 1);
  if (game.window() == 0) {
    sums.back() = 1;
  } else if (game.window() == game.n() - 1) {
    sums = sums_with_full_window(game);
  } else {
    sums = running_sums(game, first_sums(game));
  }
  for (int k = game.n(); k > 0; --k) sums[k] -= sums[k - 1];
  sums.erase(sums.begin());
  return Row(std::move(sums));
}

Row card_row_by_chain(const Game& game) {
  const int n = game.n();
  if (n > max_chain_cards || !system_fits(game, n)) {
    throw LimitError(fmt::format(
        "the chain of {} cards is past the limit: {} cards, and fewer with a long upset", n,
        max_chain_cards));
  }
  Balance balance(n);
  for (int card = 1; card < n; ++card) {
    throw_if_cancelled();
    Integer outflow = 0;
    for (int other = 1; other <= n; ++other) {
      balance.set(card - 1, other - 1, game.beats(card, other));
      outflow += game.beats(other, card);
    }
    balance.set(card - 1, card - 1, -outflow);
  }
  for (int card = 1; card <= n; ++card) balance.set(n - 1, card - 1, 1);
  return Row(balance.solve());
}

}  // namespace exacta::war
