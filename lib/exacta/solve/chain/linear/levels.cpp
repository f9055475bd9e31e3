#include "exacta/solve/chain/linear/levels.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <optional>

#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/linear/batch_solver.hpp"
#include "exacta/solve/chain/linear/component_solver.hpp"

namespace exacta::solve::linear {
namespace {

/// A level is cut into tasks of about this many states, whatever the number of cores.
constexpr std::size_t states_a_task = 128;
constexpr std::size_t min_batch = 6;
/// The values of this many tasks are stored together.
constexpr std::size_t tasks_a_wave = 256;
/// In operations on words.
constexpr std::size_t wave_worth_threads = 300'000;

/// Some components of one level, and room for solving them.
class Task {
 public:
  explicit Task(const Equations& equations)
      : equations_(equations), one_(equations), batch_(equations) {}

  void assign(std::size_t begin, std::size_t end) {
    begin_ = begin;
    end_ = end;
  }

  void run() {
    const Components& components = equations_.components;
    singles_.clear();
    for (std::size_t index = begin_; index < end_; ++index) {
      const std::span<const State> members = components[index];
      if (components.is_closed(index) && !equations_.chain.is_final(members.front())) continue;
      members.size() == 1 ? singles_.push_back(members.front()) : one_.solve(index, found_);
    }
    if (singles_.size() >= min_batch && batch_.solve(singles_, found_)) return;
    for (const State state : singles_) one_.solve(components.index_of(state), found_);
  }

  NewValues& found() { return found_; }

 private:
  const Equations& equations_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::vector<State> singles_;
  ComponentSolver one_;
  BatchSolver batch_;
  NewValues found_;
};

class LevelSolver {
 public:
  LevelSolver(const Equations& equations, StateValues& values, const Keep& keep)
      : equations_(equations),
        components_(equations.components),
        values_(values),
        keep_(keep),
        moves_a_state_(equations.rows.edges.size() / std::max<std::size_t>(1, values.size())) {
    plan_next_drop();
  }

  void run() {
    for (std::size_t turn = equations_.is_transposed() ? 0 : 1; turn < components_.levels();
         ++turn) {
      if (keep_.is_wanted && stored_words_ > next_drop_) drop_before(turn);
      const std::size_t end = components_.level_start(level_at(turn) + 1);
      std::size_t next = components_.level_start(level_at(turn));
      while (next < end) next = solve_wave(next, end);
    }
  }

 private:
  std::size_t level_at(std::size_t turn) const {
    return equations_.is_transposed() ? components_.levels() - 1 - turn : turn;
  }

  /// Solves components from `begin` on, and returns where it stopped.
  std::size_t solve_wave(std::size_t begin, std::size_t end) {
    std::size_t count = 0;
    std::size_t next = begin;
    for (; next < end && count < tasks_a_wave; ++count) {
      const std::size_t left = components_.members(next, end).size();
      const std::size_t share = left / ((left - 1) / states_a_task + 1);
      const std::size_t first = next++;
      while (next < end && components_.members(first, next).size() < share) ++next;
      if (count == tasks_.size()) tasks_.emplace_back(equations_);
      tasks_[count].assign(first, next);
    }
    const std::size_t states = components_.members(begin, next).size();
    show_progress(states, next - begin);
    // A state on a cycle costs far more than one on none.
    const std::size_t work =
        (states + 20 * (states - (next - begin))) * (moves_a_state_ + 3) * (words_a_state_ + 12);
    const std::size_t before = stored_words_;
    parallel_for_if(count > 1 && work > wave_worth_threads, count, [this](std::size_t task) {
      tasks_[task].run();
      require_room(stored_words_ += tasks_[task].found().words());
    });
    for (std::size_t task = 0; task < count; ++task) tasks_[task].found().move_to(values_);
    words_a_state_ = (stored_words_ - before) / states;
    return next;
  }

  /// A large component shows its own progress, which a count of states would hide.
  void show_progress(std::size_t states, std::size_t components) {
    states_done_ += states;
    if (states > 1000 * components) {
      progress_.reset();
    } else if (progress_) {
      progress_->advance(states);
    } else {
      progress_.emplace("solving states", 0).advance(states_done_);
    }
  }

  /// Dropping looks at every state, so at least as many new words must come between two drops.
  void plan_next_drop() {
    const std::size_t stored = stored_words_;
    const std::size_t growth = std::min(stored, (max_value_words - stored) / 2);
    next_drop_ = std::max(std::min(keep_.spare_bytes / sizeof(mp_limb_t), max_value_words / 2),
                          stored + std::max(growth, values_.size()));
  }

  void drop_before(std::size_t turn) {
    if (last_turns_.empty()) find_last_turns();
    stored_words_ = values_.keep_only([&](State state) {
      poll_cancellation(state);
      return last_turns_[state] >= turn || keep_.is_wanted(state);
    });
    require_room(stored_words_);
    plan_next_drop();
  }

  void find_last_turns() {
    last_turns_.resize(values_.size());
    for (std::uint32_t turn = 0; turn < components_.levels(); ++turn) {
      const std::size_t level = level_at(turn);
      for (const State state : components_.members(components_.level_start(level),
                                                   components_.level_start(level + 1))) {
        poll_cancellation(state);
        last_turns_[state] = turn;
        for (const Edge edge : equations_.rows[state]) last_turns_[edge.to] = turn;
      }
    }
  }

  const Equations& equations_;
  const Components& components_;
  StateValues& values_;
  const Keep& keep_;
  std::size_t moves_a_state_;
  std::deque<Task> tasks_;
  std::optional<Progress> progress_;
  std::size_t states_done_ = 0;
  /// The mean length of the values of the last wave.
  std::size_t words_a_state_ = 0;
  std::atomic<std::size_t> stored_words_ = 0;
  std::size_t next_drop_ = 0;
  /// The last turn that reads or writes each state's value.
  std::vector<std::uint32_t> last_turns_;
};

}  // namespace

void solve_levels(const Equations& equations, StateValues& values, const Keep& keep) {
  LevelSolver(equations, values, keep).run();
}

}  // namespace exacta::solve::linear
