// With weights w and totals W, both systems read  W_i x_i - sum_j a_ij x_j = W_i c_i,
// where a is w for rewards and its transpose for flows.
#include "exacta/solve/chain/linear/system.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/linear/components.hpp"
#include "exacta/solve/chain/linear/solve_block.hpp"

namespace exacta::solve::linear {
namespace {

EdgeRows transposed(const Chain& chain) {
  EdgeRows rows{std::vector<std::size_t>(chain.size() + 2), std::vector<Edge>(chain.edge_count())};
  for (const Edge edge : chain.rows().edges) ++rows.first[std::size_t{edge.to} + 2];
  std::partial_sum(rows.first.begin(), rows.first.end(), rows.first.begin());
  for (State state = 0; state < chain.size(); ++state) {
    for (const Edge edge : chain.edges(state)) {
      rows.edges[rows.first[std::size_t{edge.to} + 1]++] = {state, edge.weight};
    }
  }
  rows.first.pop_back();
  return rows;
}

std::size_t words_of(const Integer& x) { return mpz_size(x.get_mpz_t()); }

/// A length rounded down to its four leading bits.
std::size_t size_class(std::size_t words) {
  const std::size_t step = std::max<std::size_t>(1, std::bit_floor(words) / 8);
  return words / step * step;
}

void cancel_common_factor(Solution& solution, Integer& factor) {
  factor = solution.denominator;
  for (const Integer& numerator : solution.numerators) {
    if (factor == 1) return;
    mpz_gcd(factor.get_mpz_t(), factor.get_mpz_t(), numerator.get_mpz_t());
  }
  if (factor == 1) return;
  for (Integer& numerator : solution.numerators) divide_exactly(numerator, factor);
  divide_exactly(solution.denominator, factor);
}

/// Solves components in place: a value is c before its component's turn, and x after it.
class ComponentSolver {
 public:
  ComponentSolver(const Chain& chain, const EdgeRows& rows, const Components& components,
                  StateValues& values, Precision precision)
      : chain_(chain),
        rows_(rows),
        components_(components),
        values_(values),
        precision_(precision) {}

  /// Every other component that its rows mention must have had its turn.
  void solve(std::size_t index) {
    index_ = index;
    members_ = components_[index];
    show_progress();
    if (!find_common_denominator()) {
      for (const State state : members_) values_.set_infinite(state);
      return;
    }
    if (!find_right_side()) {
      for (const State state : members_) values_.set(state, 0, 1);
      return;
    }
    if (members_.size() == 1) {
      solution_.numerators.swap(right_);
      find_diagonal(members_.front(), solution_.denominator);
    } else {
      solution_ = solve_block(block(), right_);
    }
    solution_.denominator *= common_;
    store();
  }

 private:
  bool is_inside(State state) const { return components_.index_of(state) == index_; }

  /// A large component shows its own progress, which a count of states would hide.
  void show_progress() {
    turns_ += members_.size();
    if (members_.size() > 1000) {
      progress_.reset();
    } else if (progress_) {
      progress_->advance(members_.size());
    } else {
      progress_.emplace("solving states", 0).advance(turns_);
    }
  }

  /// False if the component depends on an infinite value.
  bool find_common_denominator() {
    common_ = 1;
    longest_ = 0;
    const Integer* last = nullptr;
    const auto include = [&](State state) {
      const Integer& denominator = values_.denominator(state);
      if (std::exchange(last, &denominator) == &denominator || denominator == 1) return;
      longest_ = std::max(longest_, words_of(denominator));
      if (denominator != common_) {
        mpz_lcm(common_.get_mpz_t(), common_.get_mpz_t(), denominator.get_mpz_t());
      }
    };
    for (const State state : members_) {
      include(state);
      for (const Edge edge : rows_[state]) {
        if (is_inside(edge.to)) continue;
        if (!values_.is_finite(edge.to)) return false;
        include(edge.to);
      }
    }
    return true;
  }

  /// The known terms of each equation, times the common denominator. False if all are 0.
  bool find_right_side() {
    right_.resize(members_.size());
    const Integer* last = nullptr;
    const auto add = [&](Integer& sum, Weight weight, State state) {
      const Integer& numerator = values_.numerator(state);
      const Integer& denominator = values_.denominator(state);
      if (sgn(numerator) == 0) return;
      if (std::exchange(last, &denominator) != &denominator) {
        factor_ = common_;
        divide_exactly(factor_, denominator);
      }
      term_ = numerator * factor_;
      chain_.add_product(sum, weight, term_);
    };
    bool any = false;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      right_[i] = 0;
      add(right_[i], chain_.total(members_[i]), members_[i]);
      for (const Edge edge : rows_[members_[i]]) {
        if (!is_inside(edge.to)) add(right_[i], edge.weight, edge.to);
      }
      any = any || sgn(right_[i]) != 0;
    }
    return any;
  }

  void find_diagonal(State state, Integer& diagonal) const {
    diagonal = chain_.integer(chain_.total(state));
    for (const Edge edge : rows_[state]) {
      if (edge.to == state) diagonal -= chain_.integer(edge.weight);
    }
  }

  Block block() const {
    Block result{chain_, std::vector<Integer>(members_.size()), {}, precision_};
    std::size_t edges = 0;
    for (const State state : members_) edges += rows_[state].size();
    result.rows.edges.reserve(edges);
    for (const State state : members_) {
      find_diagonal(state, result.diagonal[components_.place_of(state)]);
      for (const Edge edge : rows_[state]) {
        if (edge.to == state || !is_inside(edge.to)) continue;
        result.rows.edges.push_back({components_.place_of(edge.to), edge.weight});
      }
      result.rows.end_row();
    }
    return result;
  }

  // A gcd of long numbers costs far more than the sum that it tidies. Cancelling only where a
  // denominator outgrows the size class of those that it came from keeps all within an eighth of
  // the longest that is needed.
  void store() {
    const std::size_t words = words_of(solution_.denominator);
    if (words <= 2 || size_class(words) > size_class(longest_)) {
      cancel_common_factor(solution_, factor_);
    }
    stored_words_ += words;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      stored_words_ += words_of(solution_.numerators[i]);
      values_.set(members_[i], std::move(solution_.numerators[i]), solution_.denominator);
    }
    require_room(stored_words_);
  }

  const Chain& chain_;
  const EdgeRows& rows_;
  const Components& components_;
  StateValues& values_;
  Precision precision_;
  std::optional<Progress> progress_;
  /// How many states have had their turn.
  std::size_t turns_ = 0;
  std::size_t stored_words_ = 0;

  std::size_t index_ = 0;
  std::span<const State> members_;
  Integer common_;
  /// The words in the longest denominator that the component depends on.
  std::size_t longest_ = 0;
  std::vector<Integer> right_;
  Solution solution_;
  Integer factor_;
  Integer term_;
};

}  // namespace

void add_up_rewards(const Chain& chain, const std::vector<bool>& stops, Endless endless,
                    StateValues& values, Precision precision) {
  const Components components(chain, stops);
  ComponentSolver solver(chain, chain.rows(), components, values, precision);
  for (std::size_t index = 0; index < components.size(); ++index) {
    const State first = components[index].front();
    if (!components.is_closed(index)) {
      solver.solve(index);
    } else if (!chain.is_final(first) && (stops.empty() || !stops[first])) {
      for (const State state : components[index]) {
        endless == Endless::zero ? values.set(state, 0, 1) : values.set_infinite(state);
      }
    }
  }
}

StateValues flows_from(const Chain& chain, State start, Return on_return, Precision precision) {
  std::vector<bool> stops(chain.size());
  stops[start] = on_return == Return::stops;
  const Components components(chain, stops);
  const EdgeRows rows = transposed(chain);
  StateValues values(chain.size());
  ComponentSolver solver(chain, rows, components, values, precision);
  const auto is_trap = [&](std::size_t index) {
    return components.is_closed(index) && !chain.is_final(components[index].front());
  };
  if (stops[start] || !is_trap(components.index_of(start))) {
    values.set(start, 1, chain.integer(chain.total(start)));
  }
  for (std::size_t index = components.size(); index-- > 0;) {
    if (!is_trap(index)) solver.solve(index);
  }
  return values;
}

}  // namespace exacta::solve::linear
