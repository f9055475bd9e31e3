#include "exacta/model/batch.hpp"

#include <utility>

namespace exacta::model {

void Batch::fill(const StateTable& table, Search& search, std::size_t first, std::size_t count) {
  requests_.clear();
  text_.clear();
  starts_.clear();
  done_ = 0;
  successors_.clear();
  for (std::size_t place = first; place < first + count; ++place) {
    const Request& request = requests_.emplace_back(search.request(place));
    starts_.push_back(text_.size());
    if (!request.wanted.goal && !request.wanted.moves) continue;
    const PackedState state = table[request.state];
    text_.insert(text_.end(), state.begin(), state.end());
  }
  starts_.push_back(text_.size());
}

void Batch::expand(Rules& rules) {
  const std::uint64_t first_step = rules.steps();
  std::uint64_t step = first_step;
  for (std::size_t i = done_; i < requests_.size() && step - first_step < 32 * batch_steps; ++i) {
    const Wanted wanted = requests_[i].wanted;
    if (!wanted.goal && !wanted.moves) {
      successors_.end_row(false, 0);
      continue;
    }
    const PackedState state(text_.data() + starts_[i], starts_[i + 1] - starts_[i]);
    const bool is_goal = rules.expand(state, wanted, successors_);
    const std::uint64_t step_before = std::exchange(step, rules.steps());
    successors_.end_row(is_goal, steps_for_a_state + step - step_before);
  }
}

bool Batch::drop_rows() {
  done_ += successors_.rows().size();
  successors_.clear();
  return done_ < requests_.size();
}

}  // namespace exacta::model
