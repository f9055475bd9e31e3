#include "exacta/solve/chain/linear/batch_solver.hpp"

#include <algorithm>
#include <numeric>

namespace exacta::solve::linear {

bool BatchSolver::solve(std::span<const State> states, NewValues& found) {
  if (!read_rows(states)) return false;
  require_room(words_of(common_) * states.size());
  add_up(states);
  if (has_outgrown(solution_.denominator, longest_)) {
    cancel_common_factor(solution_, scratch_);
    if (is_wasteful()) {
      add_one_by_one(states, found);
      return true;
    }
  }
  found.add(states, solution_);
  return true;
}

bool BatchSolver::read_rows(std::span<const State> states) {
  sources_.clear();
  terms_.clear();
  rows_.clear();
  common_ = 1;
  longest_ = 1;
  multiple_ = 1;
  for (const State state : states) {
    const Weight total = equations_.chain.total(state);
    if (total >= long_weight || (!equations_.counts_moves && !add_term(state, total))) return false;
    Weight diagonal = total;
    for (const Edge edge : equations_.rows[state]) {
      if (edge.to == state) {
        diagonal -= edge.weight;
      } else if (!add_term(edge.to, edge.weight)) {
        return false;
      }
    }
    if (multiple_ % diagonal != 0 &&
        __builtin_mul_overflow(multiple_, diagonal / std::gcd(multiple_, diagonal), &multiple_)) {
      return false;
    }
    rows_.push_back({terms_.size(), diagonal});
  }
  return true;
}

inline bool BatchSolver::add_term(State state, Weight weight) {
  const StateValues& values = equations_.values;
  if (weight >= long_weight || !values.is_finite(state)) return false;
  const Integer& numerator = values.numerator(state);
  if (sgn(numerator) == 0) return true;
  __builtin_prefetch(numerator.get_mpz_t()->_mp_d);
  const Integer& denominator = values.denominator(state);
  const std::size_t hash = reinterpret_cast<std::uintptr_t>(&denominator) / sizeof(Integer);
  std::uint32_t& source = recent_sources_[hash % recent_sources_.size()];
  if (source >= sources_.size() || sources_[source].denominator != &denominator) {
    source = static_cast<std::uint32_t>(sources_.size());
    if (!add_source(denominator)) return false;
  }
  terms_.push_back({&numerator, weight, source});
  return true;
}

bool BatchSolver::add_source(const Integer& denominator) {
  throw_if_cancelled();
  sources_.push_back({&denominator, {}, 0});
  longest_ = std::max(longest_, words_of(denominator));
  if (denominator != common_) {
    mpz_lcm(common_.get_mpz_t(), common_.get_mpz_t(), denominator.get_mpz_t());
  }
  return words_of(common_) <= longest_ + longest_ / 16 + 1;
}

void BatchSolver::add_up(std::span<const State> states) {
  for (Source& source : sources_) {
    mpz_divexact(source.cofactor.get_mpz_t(), common_.get_mpz_t(), source.denominator->get_mpz_t());
    source.short_cofactor = bit_length(source.cofactor) <= 32 ? source.cofactor.get_ui() : 0;
  }
  solution_.denominator = common_ * multiple_;
  solution_.numerators.resize(states.size());
  mpz_ptr sum = sum_.get_mpz_t();
  std::size_t next = 0;
  for (std::size_t i = 0; i < states.size(); ++i) {
    throw_if_cancelled();
    mpz_mul_ui(sum, common_.get_mpz_t(),
               equations_.counts_moves ? equations_.chain.total(states[i]) : 0);
    for (; next < rows_[i].terms_end; ++next) {
      const auto [numerator, weight, index] = terms_[next];
      const Source& source = sources_[index];
      if (source.short_cofactor != 0) {
        mpz_addmul_ui(sum, numerator->get_mpz_t(), source.short_cofactor * weight);
      } else {
        scratch_ = *numerator * source.cofactor;
        mpz_addmul_ui(sum, scratch_.get_mpz_t(), weight);
      }
    }
    if (multiple_ != rows_[i].diagonal) mpz_mul_ui(sum, sum, multiple_ / rows_[i].diagonal);
    solution_.numerators[i] = sum_;
  }
}

/// Whether two values, taken as samples, are under half as long in lowest terms. The states'
/// denominators then have little in common, and the shared one would grow from level to level.
bool BatchSolver::is_wasteful() {
  const std::size_t words = words_of(solution_.denominator);
  const std::size_t count = solution_.numerators.size();
  return words > 4 && std::ranges::all_of(std::array{count / 4, 2 * count / 3}, [&](std::size_t i) {
           scratch_ = gcd(solution_.numerators[i], solution_.denominator);
           return 2 * words_of(scratch_) > words;
         });
}

void BatchSolver::add_one_by_one(std::span<const State> states, NewValues& found) {
  for (std::size_t i = 0; i < states.size(); ++i) {
    throw_if_cancelled();
    scratch_ = gcd(solution_.numerators[i], solution_.denominator);
    Solution one{{solution_.numerators[i] / scratch_}, solution_.denominator / scratch_};
    found.add(states.subspan(i, 1), one);
  }
}

}  // namespace exacta::solve::linear
