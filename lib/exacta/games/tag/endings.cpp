#include "exacta/games/tag/endings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/exact/integer_matrix.hpp"
#include "exacta/games/tag/chains.hpp"

// clang-format off
#include <flint/fmpz_poly.h>
// clang-format on

namespace exacta::tag {
namespace {

/// About a minute.
constexpr double max_ending_cost = 6e10;
/// More than the states of any chain whose recurrence is worth finding.
constexpr std::size_t early_tags_kept = 1024;
/// Later chances are kept too, while they fit in this, so that a sweep may take any order.
constexpr std::size_t most_early_bytes = 64'000'000;

using Polynomial = Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear>;

/// x^t modulo a monic polynomial.
Polynomial power_of_x(int t, const std::vector<Integer>& coefficients) {
  Polynomial modulus;
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    fmpz_poly_set_coeff_fmpz(modulus, static_cast<slong>(i), to_fmpz(coefficients[i]));
  }
  Polynomial result;
  Polynomial square;
  fmpz_poly_one(result);
  for (unsigned bit = std::bit_floor(static_cast<unsigned>(t)); bit != 0; bit /= 2) {
    throw_if_cancelled();
    fmpz_poly_sqr(square, result);
    if ((t & bit) != 0) fmpz_poly_shift_left(square, square, 1);
    fmpz_poly_rem(result, square, modulus);
  }
  return result;
}

/// The words of the chances' denominator that each tag adds.
double words_a_tag(const Game& game) {
  return (1.5 * game.n() + static_cast<double>(bit_length(game.outcomes()))) / 64;
}

}  // namespace

Rational Endings::ends_by(int t) {
  if (t < 0) throw InputError("t must be at least 0");
  const int n = game_.n();
  if (n == 1) return 1;
  if (t < n - 1 || game_.escape() == 1) return 0;
  if (n == 2) return 1 - power(game_.escape(), t);
  const double soon = cost_of_ending_soon(game_, t);
  // What is refused must not depend on what was asked before.
  const Endings fresh(game_);
  if (std::min({soon, fresh.cost_of_stepping(t), fresh.cost_of_jumping(t)}) > max_ending_cost) {
    throw LimitError(fmt::format(
        "{} tags among {} players are past the limit of about 6*10^10 word operations", t, n));
  }
  const double stepping = cost_of_stepping(t);
  const double jumping = cost_of_jumping(t);
  // Only stepping serves the next t as well, so it takes over once the others have cost as much.
  const bool steps = stepping <= std::min(unkept_cost_ + std::min(soon, jumping), max_ending_cost);
  unkept_cost_ = steps ? 0 : unkept_cost_ + std::min(soon, jumping);
  if (!steps && soon < jumping) return ends_soon(game_, t);
  if (chain_.size() == 0) build_chain();
  const Integer ended = steps ? step_to(t) : jump_to(t);
  return ratio(ended, power(scale_, t).get_num());
}

std::size_t Endings::bytes() const {
  const std::size_t each = law_.empty() ? 0 : bit_length(scale_) * time_ / 8 + 32;
  return sizeof(solve::Edge) * chain_.edge_count() + each * law_.size() + early_bytes_;
}

double Endings::cost_of_stepping(int t) const {
  if (game_.n() > max_chain_players) return HUGE_VAL;
  if (static_cast<std::size_t>(t) < early_.size()) return 0;
  const double from = t >= time_ ? time_ : 0;
  const double words = words_a_tag(game_);
  const double moves_each = game_.n() / 2.0 + 2 + words;
  return (t - from) * static_cast<double>(partition_count(game_.n())) * moves_each *
         ((t + from) / 2 * words + 16);
}

double Endings::cost_of_jumping(int t) const {
  if (game_.n() > max_chain_players) return HUGE_VAL;
  const auto states = static_cast<double>(partition_count(game_.n()));
  const double words = words_a_tag(game_);
  const double all_words = states * t * words;
  if (states >= early_tags_kept || 64 * all_words > 4.0 * max_number_bits) return HUGE_VAL;
  constexpr double cost_of_a_word = 2000;
  const double finding = recurrence_.empty() ? 4 * std::pow(states, 4) * words * (1 + words) : 0;
  return finding + all_words * (cost_of_a_word + states * (states * words + 4));
}

void Endings::build_chain() {
  solve::Chain chain = chaos_chain(game_);
  scale_ = 1;
  for (solve::State state = 0; state < chain.size(); ++state) {
    scale_ = lcm(scale_, chain.integer(chain.total(state)));
  }
  chain_ = std::move(chain);
  early_ = {0};
}

Integer Endings::step_to(int t) {
  if (static_cast<std::size_t>(t) < early_.size()) return early_[t];
  if (law_.empty() || t < time_) {
    law_.assign(chain_.size(), 0);
    law_.front() = 1;
    time_ = 0;
  }
  Progress progress("following the chain", t - time_);
  std::vector<Integer> next(law_.size());
  while (time_ < t) {
    for (solve::State state = 0; state < chain_.size(); ++state) {
      Integer& share = law_[state];
      if (share == 0) continue;
      share *= scale_ / chain_.integer(chain_.total(state));
      if (chain_.is_final(state)) next[state] += share;
      for (const solve::Chain::Edge edge : chain_.edges(state)) {
        chain_.add_product(next[edge.to], edge.weight, share);
      }
      share = 0;
    }
    law_.swap(next);
    if (static_cast<std::size_t>(++time_) == early_.size() &&
        (early_.size() < early_tags_kept || early_bytes_ < most_early_bytes)) {
      early_.push_back(law_.back());
      early_bytes_ += bit_length(law_.back()) / 8 + 32;
    }
    progress.advance();
  }
  return law_.back();
}

void Endings::find_recurrence() {
  const auto size = static_cast<slong>(chain_.size());
  IntegerMatrix tag(size, size);
  fmpz_set_mpz(fmpz_mat_entry(tag, size - 1, size - 1), scale_.get_mpz_t());
  for (solve::State state = 0; state < chain_.size(); ++state) {
    const Integer share = scale_ / chain_.integer(chain_.total(state));
    for (const solve::Chain::Edge edge : chain_.edges(state)) {
      fmpz_set(fmpz_mat_entry(tag, state, edge.to), to_fmpz(share * chain_.integer(edge.weight)));
    }
  }
  Polynomial characteristic;
  fmpz_mat_charpoly(characteristic, tag);
  for (slong i = 0; i <= size; ++i) recurrence_.push_back(from_fmpz(characteristic->coeffs + i));
}

// By Cayley and Hamilton, t tags are the same mix of the first few as x^t is of the first powers.
Integer Endings::jump_to(int t) {
  if (recurrence_.empty()) find_recurrence();
  const Polynomial mix = power_of_x(t, recurrence_);
  Integer sum = 0;
  for (int i = 0; i < mix->length; ++i) sum += from_fmpz(mix->coeffs + i) * step_to(i);
  return sum;
}

}  // namespace exacta::tag
