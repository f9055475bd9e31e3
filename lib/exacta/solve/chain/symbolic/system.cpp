#include "exacta/solve/chain/symbolic/system.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/linear/block.hpp"
#include "exacta/solve/chain/linear/components.hpp"
#include "exacta/solve/chain/symbolic/elimination.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::solve {

RationalFunction SymbolicValues::operator[](State state) const {
  const Slot& slot = slots_.at(state);
  if (slot.value) return *slot.value;
  if (!slot.component) throw InputError("the value of this state has not been kept");
  return slot.component->of(slot.place);
}

namespace symbolic {

class SystemSolver {
 public:
  SystemSolver(const System& system, std::span<const State> wanted)
      : system_(system),
        matrix_(system.matrix),
        values_(matrix_.size()),
        readers_(matrix_.size()),
        held_bytes_(matrix_.size()),
        components_(matrix_.shape(), find_settled(wanted)) {
    for (State state = 0; state < matrix_.size(); ++state) {
      for_each_input(state, [&](Edge edge) { ++readers_[edge.to]; });
    }
    for (const State state : wanted) ++readers_[state];
    if (wanted.size() == 1) only_wanted_ = wanted[0];
  }

  SymbolicValues run() && {
    Progress progress("solving for the formulas", 0);
    std::vector<std::size_t> batch;
    for (std::size_t level = 0; level < components_.levels(); ++level) {
      const std::size_t end = components_.level_start(level + 1);
      for (std::size_t index = components_.level_start(level); index < end; ++index) {
        if (!settled_[components_[index].front()]) batch.push_back(index);
        if (batch.size() < largest_batch && index + 1 < end) continue;
        solve_batch(batch);
        progress.advance(batch.size());
        batch.clear();
      }
      if (rival_wins(end)) break;
    }
    return std::move(values_);
  }

 private:
  static constexpr std::size_t largest_batch = 256;
  /// Past the first, values that no equation still needs are dropped.
  static constexpr std::size_t spare_bytes = 100'000'000;
  static constexpr std::size_t max_bytes = 2'000'000'000;
  static constexpr std::size_t bytes_worth_threads = 100'000;

  /// A state needs no solving if its value is known, or if no wanted value depends on it.
  const std::vector<bool>& find_settled(std::span<const State> wanted) {
    settled_.assign(matrix_.size(), true);
    std::vector<bool> seen(matrix_.size());
    for (std::vector<State> stack(wanted.begin(), wanted.end()); !stack.empty();) {
      throw_if_cancelled();
      const State state = stack.back();
      stack.pop_back();
      if (seen[state]) continue;
      seen[state] = true;
      if ((values_.slots_[state].value = system_.known(state))) continue;
      settled_[state] = false;
      for (const Edge edge : matrix_.edges(state)) {
        if (!seen[edge.to]) stack.push_back(edge.to);
      }
    }
    return settled_;
  }

  /// The edges from a state that is to be solved to other components.
  template <class Visit>
  void for_each_input(State state, const Visit& visit) const {
    if (settled_[state]) return;
    for (const Edge edge : matrix_.edges(state)) {
      if (components_.index_of(edge.to) != components_.index_of(state)) visit(edge);
    }
  }

  void solve_batch(std::span<const std::size_t> batch) {
    std::size_t input_bytes = 0;
    for (const std::size_t index : batch) {
      for (const State state : components_[index]) {
        for_each_input(state, [&](Edge edge) { input_bytes += 1000 + held_bytes_[edge.to]; });
      }
      input_bytes += 10'000 * (components_[index].size() - 1);
    }
    parallel_for_if(batch.size() > 1 && input_bytes > bytes_worth_threads, batch.size(),
                    [&](std::size_t i) {
                      const std::span<const State> members = components_[batch[i]];
                      members.size() == 1 ? solve_alone(members[0]) : solve_together(members);
                    });
    for (const std::size_t index : batch) {
      for (const State state : components_[index]) {
        values_.bytes_ += held_bytes_[state];
        if (readers_[state] == 0) unread_.push_back(state);
        for_each_input(state, [&](Edge edge) {
          if (--readers_[edge.to] == 0) unread_.push_back(edge.to);
        });
      }
    }
    make_room();
  }

  void make_room() {
    // The last component stays, as a later question may ask about its other states.
    for (; values_.bytes_ > spare_bytes && dropped_ < unread_.size(); ++dropped_) {
      const State state = unread_[dropped_];
      if (components_.index_of(state) + 1 == components_.size()) continue;
      values_.bytes_ -= held_bytes_[state];
      values_.slots_[state] = {};
    }
    if (values_.bytes_ > max_bytes) {
      throw LimitError("the formulas that are needed at one time are past the limit of 2 GB");
    }
  }

  void solve_alone(State state) {
    std::vector<RationalFunction> terms;
    if (RationalFunction own = system_.constant(state); !own.is_zero()) terms.push_back(own);
    for_each_input(state, [&](Edge edge) {
      terms.push_back(work_.multiply(matrix_.chance(edge), values_[edge.to]));
    });
    RationalFunction value = work_.sum(terms);
    for (const Edge edge : matrix_.edges(state)) {
      if (edge.to != state) continue;
      const RationalFunction leaves = RationalFunction(1) - matrix_.chance(edge);
      if (leaves.is_zero()) refuse_singular();
      value = work_.divide(value, leaves);
    }
    held_bytes_[state] = value.bytes();
    values_.slots_[state].value = std::move(value);
  }

  /// The equations of some states. `place_of` gives a state's place among them, or `no_state`.
  template <class PlaceOf>
  Component equations_of(std::span<const State> members, const PlaceOf& place_of) const {
    Component component{.chances = matrix_.chances(), .budget = system_.budget};
    const RationalFunction one(1);
    for (State row = 0; row < members.size(); ++row) {
      throw_if_cancelled();
      component.inflows.push_back({row, one, system_.constant(members[row])});
      for (const Edge edge : matrix_.edges(members[row])) {
        if (const State place = place_of(edge.to); place != linear::no_state) {
          component.rows.edges.push_back({place, edge.weight});
        } else {
          component.inflows.push_back({row, matrix_.chance(edge), values_[edge.to]});
        }
      }
      component.rows.end_row();
    }
    std::erase_if(component.inflows, [](const auto& inflow) { return inflow.value.is_zero(); });
    return component;
  }

  void start_rival(std::size_t first_component) {
    std::vector<State> places(matrix_.size(), linear::no_state);
    for (const State state : components_.members(first_component, components_.size())) {
      if (settled_[state]) continue;
      places[state] = static_cast<State>(rest_.size());
      rest_.push_back(state);
    }
    rest_equations_ = equations_of(rest_, [&](State state) { return places[state]; });
    for (const State state : rest_) rest_equations_.needed.push_back(state == only_wanted_);
    const bool is_thin = 2 * rest_equations_.rows.edges.size() <= 5 * rest_.size();
    if (is_thin) rival_.emplace(rest_equations_);
  }

  /// Going back from the end, each state gets a formula as long as all that follows it. Where one
  /// value is wanted of a long thin chain, joining its stretches in pairs is far cheaper. So
  /// elimination of all that is left gets a share of the work, and this tells whether it has won.
  bool rival_wins(std::size_t first_component) {
    if (only_wanted_ == linear::no_state || work_.done() < next_rival_turn_ ||
        first_component == components_.size()) {
      return false;
    }
    next_rival_turn_ = 1.25 * work_.done();
    if (rest_.empty()) start_rival(first_component);
    std::optional<ComponentValues> found;
    try {
      if (rival_) found = rival_->run(work_.done() / 2);
    } catch (const LimitError&) {
      rival_.reset();
    }
    if (!found) return false;
    const auto solved = std::make_shared<const ComponentValues>(std::move(*found));
    values_.bytes_ += solved->bytes;
    for (State row = 0; row < rest_.size(); ++row) {
      if (!values_.has(rest_[row])) values_.slots_[rest_[row]] = {std::nullopt, solved, row};
    }
    return true;
  }

  void solve_together(std::span<const State> members) {
    const std::size_t index = components_.index_of(members[0]);
    Component component = equations_of(members, [&](State state) {
      return components_.index_of(state) == index ? components_.place_of(state) : linear::no_state;
    });
    for (const State state : members) component.needed.push_back(readers_[state] > 0);
    const auto solved = std::make_shared<const ComponentValues>(solve_component(component));
    const bool is_long =
        solved->bytes > bytes_worth_threads && std::ranges::count(component.needed, true) > 1;
    parallel_for_if(is_long, members.size(), [&](std::size_t row) {
      SymbolicValues::Slot& slot = values_.slots_[members[row]];
      slot = {std::nullopt, solved, static_cast<State>(row)};
      held_bytes_[members[row]] = solved->bytes / members.size();
      if (!component.needed[row]) return;
      slot.value = solved->of(slot.place);
      held_bytes_[members[row]] += slot.value->bytes();
    });
  }

  const System& system_;
  const SymbolicChain& matrix_;
  SymbolicValues values_;
  std::vector<bool> settled_;
  /// For each state, the equations of other components that have yet to read its value.
  std::vector<std::uint32_t> readers_;
  std::vector<std::size_t> held_bytes_;
  linear::Components components_;
  /// The states without readers, of which the first few have been dropped.
  std::vector<State> unread_;
  std::size_t dropped_ = 0;
  SymbolicWork work_;

  State only_wanted_ = linear::no_state;
  double next_rival_turn_ = 5e7;
  /// The states that were unsolved when the rival started.
  std::vector<State> rest_;
  Component rest_equations_{};
  std::optional<Elimination> rival_;
};

SymbolicValues solve_system(const System& system, std::span<const State> wanted) {
  if (!wanted.empty()) system.matrix.require_state(std::ranges::max(wanted));
  return SystemSolver(system, wanted).run();
}

}  // namespace symbolic
}  // namespace exacta::solve
