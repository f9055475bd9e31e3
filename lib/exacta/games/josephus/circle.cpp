#include "exacta/games/josephus/circle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"

namespace exacta::josephus {
namespace {

class Circle {
 public:
  explicit Circle(int n) {
    require_players(n, max_played_circle);
    players_.resize(n);
    std::iota(players_.begin(), players_.end(), 1);
  }

  std::size_t size() const { return players_.size(); }
  int lowest_player() const { return players_.front(); }

  /// Makes one move, and returns the player who leaves.
  int move(const Integer& step) {
    throw_if_cancelled();
    gap_ = (gap_ + mpz_fdiv_ui(step.get_mpz_t(), size()) + size() - 1) % size();
    const auto place = players_.begin() + static_cast<std::ptrdiff_t>(gap_);
    const int player = *place;
    players_.erase(place);
    return player;
  }

  std::vector<int> from_gap() const {
    std::vector<int> result = players_;
    std::rotate(result.begin(), result.begin() + static_cast<std::ptrdiff_t>(gap_), result.end());
    return result;
  }

 private:
  std::vector<int> players_;
  std::size_t gap_ = 0;
};

/// A game after some moves, with the product of their weights.
struct PartGame {
  Circle circle;
  Integer weight;
};

/// Plays on from line[depth] in every way, using the rest of `line` as room to work in.
void play_every_ending(std::vector<PartGame>& line, std::size_t depth, const StepLaw& law,
                       std::vector<Integer>& wins) {
  const PartGame& game = line[depth];
  if (game.circle.size() == 1) {
    wins[game.circle.lowest_player() - 1] += game.weight;
    return;
  }
  for (const Step& step : law.steps()) {
    PartGame& next = line[depth + 1];
    next.circle = game.circle;
    next.circle.move(step.length);
    next.weight = game.weight * step.weight;
    play_every_ending(line, depth + 1, law, wins);
  }
}

}  // namespace

std::vector<int> circle_after(int n, const std::vector<Integer>& moves) {
  Circle circle(n);
  if (moves.size() >= circle.size()) {
    throw InputError(
        fmt::format("a game of {} ends after {} moves, but {} are given", n, n - 1, moves.size()));
  }
  for (const Integer& step : moves) {
    require_step(step);
    circle.move(step);
  }
  return circle.from_gap();
}

std::vector<int> order_by_rules(int n, const Integer& step) {
  Circle circle(n);
  require_step(step, n);
  std::vector<int> order;
  order.reserve(n);
  while (circle.size() > 0) order.push_back(circle.move(step));
  return order;
}

double game_count(int n, const StepLaw& law) {
  return std::pow(static_cast<double>(law.steps().size()), n - 1);
}

std::vector<Rational> chances_by_rules(int n, const StepLaw& law) {
  const Circle start(n);
  std::vector<Rational> chances(n);
  if (law.steps().size() == 1) {
    chances[order_by_rules(n, law.steps().front().length).back() - 1] = 1;
    return chances;
  }
  const double games = game_count(n, law);
  if (games > max_played_games) {
    throw LimitError(fmt::format("{}^{} sequences of steps are past the limit of 2^26 for playing",
                                 law.steps().size(), n - 1));
  }
  const double weight_words = law.bits_a_move() / 64;
  const auto step_words = static_cast<double>(bit_length(law.steps().back().length)) / 64;
  if (games * (n * weight_words * (1 + weight_words) + step_words) > 1e11) {
    throw LimitError("steps or weights this long are past the limit for playing so many games");
  }
  std::vector<PartGame> line(n, {start, 1});
  std::vector<Integer> wins(n);
  play_every_ending(line, 0, law, wins);
  const Integer all = power(law.total(), n - 1).get_num();
  std::ranges::transform(wins, chances.begin(), [&](const Integer& w) { return ratio(w, all); });
  return chances;
}

}  // namespace exacta::josephus
