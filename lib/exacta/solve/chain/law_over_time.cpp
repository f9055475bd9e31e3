#include "exacta/solve/chain/law_over_time.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/linear/components.hpp"

namespace exacta::solve {
namespace {

/// The most word operations that following a law may take: about a minute.
constexpr double max_step_work = 4e10;

/// The strongly connected component of each state. States that the chain lacks count as final.
std::vector<std::size_t> component_numbers(Chain chain) {
  for (std::size_t i = 0; i < chain.edge_count(); ++i) {
    while (chain.size() <= chain.rows().edges[i].to) chain.add_final_state();
  }
  const linear::Components components(chain, {});
  std::vector<std::size_t> numbers(chain.size());
  for (State state = 0; state < chain.size(); ++state) numbers[state] = components.index_of(state);
  return numbers;
}

}  // namespace

Rational LawOverTime::ends_by(const Chain& chain, std::size_t moves) {
  if (moves < endings_.size()) return ratio(endings_[moves].first, endings_[moves].second);
  const MovingLaw& law = move_to(chain, moves);
  return ratio(law.ended(), law.denominator());
}

SparseLaw LawOverTime::after(const Chain& chain, std::size_t moves) {
  return move_to(chain, moves).chances();
}

Rational LawOverTime::mean_after(const Chain& chain, std::size_t moves,
                                 const std::vector<Rational>& scores) {
  if (scores.size() != chain.size()) throw InputError("each state must have its score");
  return move_to(chain, moves).mean(scores);
}

std::size_t LawOverTime::bytes() const {
  return sizeof(*this) + (law_ ? 2 * law_->bytes() : 0) + ending_bytes_ +
         (checkpoints_ ? checkpoints_->bytes() : 0) +
         2 * sizeof(Integer) * scratch_.arriving.size();
}

const MovingLaw& LawOverTime::move_to(const Chain& chain, std::size_t moves) {
  // A first call for so many moves might be refused on the way, so this one must go that way too.
  if (moves > furthest_ && static_cast<double>(moves) > surely_allowed_) forget();
  try {
    follow(chain, moves);
  } catch (...) {
    forget();
    throw;
  }
  return law_.value();
}

void LawOverTime::follow(const Chain& chain, std::size_t moves) {
  resume_before(chain, moves);
  MovingLaw& law = law_.value();
  component_of_.clear();
  Progress progress("following the chain", moves - law.moves());
  while (true) {
    if (law.moves() == endings_.size() && ending_bytes_ < spare_bytes_ / 4) {
      endings_.emplace_back(law.ended(), law.denominator());
      ending_bytes_ += 2 * (3 * sizeof(Integer) + bit_length(law.denominator()) / 8);
    }
    if (law.moves() == moves || law.is_over()) return;
    if (checkpoints_) checkpoints_->offer(law, moves);
    const double cost = law.step(chain, scratch_);
    ++steps_taken_;
    if (law.moves() > furthest_) charge(chain, cost, moves);
    progress.advance();
  }
}

void LawOverTime::resume_before(const Chain& chain, std::size_t moves) {
  if (law_ && law_->moves() > moves) {
    law_.reset();
    if (!checkpoints_) checkpoints_.emplace(spare_bytes_ - spare_bytes_ / 4);
  }
  const MovingLaw* kept = checkpoints_ ? checkpoints_->latest(moves) : nullptr;
  if (kept != nullptr && (!law_ || kept->moves() > law_->moves())) law_ = *kept;
  if (!law_) law_.emplace(chain, start_);
}

void LawOverTime::charge(const Chain& chain, double cost, std::size_t moves) {
  const MovingLaw& law = law_.value();
  // Moves grow dearer, so those ahead cost at least half as much as this one, unless play ends.
  work_ += cost;
  const double allowed = static_cast<double>(furthest_) + 2 * (max_step_work - work_) / cost;
  surely_allowed_ = std::min(surely_allowed_, allowed);
  furthest_ = law.moves();
  if (static_cast<double>(moves) <= allowed) return;
  if (component_of_.empty()) component_of_ = component_numbers(chain);
  const auto is_on_cycle = [&](State state) {
    return std::ranges::any_of(chain.edges(state), [&](Edge edge) {
      return component_of_[edge.to] == component_of_[state];
    });
  };
  if (work_ > max_step_work || std::ranges::any_of(law.live_states(), is_on_cycle)) {
    throw LimitError("following the chain for so many moves would take more than 4*10^10 steps");
  }
}

void LawOverTime::forget() {
  const std::size_t steps = steps_taken_;
  *this = LawOverTime(start_, spare_bytes_);
  steps_taken_ = steps;
}

}  // namespace exacta::solve
