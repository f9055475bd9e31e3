// The recurrence of balance.cpp, with the upset u in place of p/q.
#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/exact/symbolic/factors.hpp"
#include "exacta/games/war/symbolic.hpp"
#include "exacta/solve/chain/symbolic/absorption.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::war {
namespace {

using Formulas = std::vector<RationalFunction>;

constexpr int widest_window_by_recurrence = 4;

class RunningSums {
 public:
  explicit RunningSums(const SymbolicGame& game) : game_(game), n_(game.n()), w_(game.window()) {}

  /// A multiple of S(0..n).
  Formulas solve() {
    std::vector<Formulas> units;
    units.reserve(w_);
    for (int unknown = 0; unknown < w_; ++unknown) units.push_back(from_unit(unknown));
    // Each of the last equations takes one of the solutions out of the others.
    for (int i = n_ - w_ + 1; i < n_; ++i) {
      Formulas misses;
      for (const Formulas& sums : units) {
        misses.push_back(right_side(sums, i) - game_.upset() * sums[n_]);
      }
      combine(units, misses);
    }
    return units[0];
  }

 private:
  RationalFunction right_side(const Formulas& sums, int i) {
    const RationalFunction& u = game_.upset();
    const int slope = std::min(w_, i - 1) - std::min(w_, n_ - i);
    const auto times = [&](int constant, int factor, const RationalFunction& sum) {
      return work_.multiply(RationalFunction(constant) + RationalFunction(factor) * u, sum);
    };
    return work_.add(
        work_.add(times(n_ - i, slope + 1, sums[i]), times(i - n_ - 1, 1 - slope, sums[i - 1])),
        times(0, -1, sums[std::max(0, i - 1 - w_)]));
  }

  /// The sums where one of S(1..w) is a power of u that keeps the rest free of fractions.
  Formulas from_unit(int unknown) {
    Formulas sums(n_ + 1, RationalFunction());
    sums[unknown + 1] = power(game_.upset(), (n_ - 1) / w_);
    for (int i = 1; i + w_ <= n_; ++i)
      sums[i + w_] = work_.divide(right_side(sums, i), game_.upset());
    return sums;
  }

  /// Bareiss's step: the pivot before divides every entry.
  void combine(std::vector<Formulas>& units, const Formulas& misses) {
    const auto pivot =
        std::ranges::find_if_not(misses, &RationalFunction::is_zero) - misses.begin();
    if (pivot == std::ssize(misses)) {
      throw SelfCheckError("the balance equations of the cards are singular");
    }
    for (std::ptrdiff_t other = 0; other < std::ssize(units); ++other) {
      if (other == pivot) continue;
      parallel_for_if(n_ > 40, n_ + 1, [&](std::size_t k) {
        units[other][k] = work_.divide(work_.multiply(misses[pivot], units[other][k]) -
                                           work_.multiply(misses[other], units[pivot][k]),
                                       last_pivot_);
      });
    }
    last_pivot_ = misses[pivot];
    units.erase(units.begin() + pivot);
  }

  const SymbolicGame& game_;
  int n_;
  int w_;
  solve::SymbolicWork work_;
  RationalFunction last_pivot_{1};
};

}  // namespace

solve::AffineMove SymbolicGame::beats(int card, int other, solve::State to) const {
  const int sign = card > other ? -1 : 1;
  return {to, card > other ? 1 : 0, card != other && std::abs(card - other) <= window() ? sign : 0};
}

void SymbolicGame::require_at_most(int cards, const char* way) const {
  if (n() <= cards) return;
  throw LimitError(
      fmt::format("{} of {} cards is past the limit with symbols: {} cards", way, n(), cards));
}

SymbolicRow::SymbolicRow(const SymbolicGame& game) {
  const int n = game.n();
  const int w = game.window();
  game.require_at_most(max_symbolic_row_cards, "a row");
  Formulas sums(n + 1, RationalFunction());
  if (w == 0) {
    sums[n] = total_;
  } else if (w == n - 1) {
    const RationalFunction& u = game.upset();
    for (int k = 1; k <= n; ++k) {
      const RationalFunction up = u * RationalFunction(k);
      sums[k] = up / (up + (total_ - u) * RationalFunction(n - k));
    }
  } else if (w <= widest_window_by_recurrence) {
    if (w > 1) game.require_at_most(max_symbolic_chain_cards, "with a window above 1, a row");
    sums = RunningSums(game).solve();
  } else {
    *this = by_chain(game);
    return;
  }
  for (int k = 1; k <= n; ++k) shares_.push_back(sums[k] - sums[k - 1]);
  total_ = sums[n];
}

// A walker picks any card of the deck, and steps to it with the chance that it beats the present
// one.
SymbolicRow SymbolicRow::by_chain(const SymbolicGame& game) {
  game.require_at_most(max_symbolic_chain_cards, "the chain");
  solve::AffineChain chain(game.upset());
  for (int card = 1; card <= game.n(); ++card) {
    std::vector<solve::AffineMove> moves;
    for (int other = 1; other <= game.n(); ++other) {
      const solve::AffineMove step = moves.emplace_back(game.beats(other, card, other - 1));
      moves.push_back({static_cast<solve::State>(card - 1), 1 - step.constant, -step.slope});
    }
    chain.add_state(moves);
  }
  SymbolicRow row;
  row.shares_.resize(game.n());
  for (const auto& [card, share] : solve::stationary_law(chain.finish())) row.shares_[card] = share;
  return row;
}

RationalFunction SymbolicRow::chance(const Hand& hand) const {
  Formulas held;
  for (const int card : hand) held.push_back(shares_[card - 1]);
  return solve::SymbolicWork().sum(held) / total_;
}

Formulas SymbolicRow::cards() const {
  Formulas values = shares_;
  parallel_for_if(values.size() > 20, values.size(),
                  [&](auto i) { values[i] = values[i] / total_; });
  return values;
}

RationalFunction least_denominator(const Formulas& values) {
  const RationalFunction result = solve::common_denominator(values);
  return rising_terms(result).front().coefficient < 0 ? -result : result;
}

}  // namespace exacta::war
