#include "exacta/solve/chain/symbolic/elimination.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"

namespace exacta::solve::symbolic {
namespace {

/// The least that a product and a sum take together.
constexpr double least_steps_an_entry = 3000;

}  // namespace

/// The equations. That of an eliminated state has only states that were eliminated after it.
struct Elimination::Triangle {
  std::vector<Row> rows;
  std::vector<RationalFunction> right;

  /// Substitutes back. A state whose row is empty has its value on the right.
  RationalFunction value(State wanted, SymbolicWork& work) {
    for (std::vector<State> stack{wanted}; !stack.empty();) {
      const State state = stack.back();
      const std::size_t depth = stack.size();
      for (const auto& entry : rows[state]) {
        if (!rows[entry.first].empty()) stack.push_back(entry.first);
      }
      if (stack.size() > depth) continue;
      stack.pop_back();
      if (rows[state].empty()) continue;
      RationalFunction sum = right[state];
      for (const auto& [to, chance] : rows[state]) {
        sum = work.add(sum, work.multiply(chance, right[to]));
      }
      right[state] = sum;
      rows[state].clear();
    }
    return right[wanted];
  }

  std::size_t bytes() const {
    std::size_t total = 0;
    for (std::size_t state = 0; state < rows.size(); ++state) {
      total += right[state].bytes();
      for (const auto& entry : rows[state]) total += entry.second.bytes();
    }
    return total;
  }
};

Elimination::Elimination(const Component& component) : component_(component) {
  std::vector<std::size_t> counts(component.size());
  for (const Edge edge : component.rows.edges) ++counts[edge.to];
  for (State state = 0; state < component.size(); ++state) {
    const std::size_t entries =
        std::min(counts[state] * component.rows[state].size(), counts.size());
    ahead_ += least_steps_an_entry * static_cast<double>(entries);
  }
}

void Elimination::start() {
  const std::size_t size = component_.size();
  triangle_ = std::make_shared<Triangle>(
      Triangle{std::vector<Row>(size), std::vector<RationalFunction>(size, RationalFunction())});
  columns_.resize(size);
  row_terms_.resize(size);
  column_terms_.resize(size);
  for (const auto& [row, factor, value] : component_.inflows) {
    triangle_->right[row] = work_.add(triangle_->right[row], work_.multiply(factor, value));
  }
  for (State row = 0; row < size; ++row) {
    throw_if_cancelled();
    for (const Edge edge : component_.rows[row]) set(row, edge.to, component_.chances[edge.weight]);
    ranks_.emplace_back(false, 0, row);
  }
  for (State state = 0; state < size; ++state) requeue(state);
}

void Elimination::set(State row, State column, const RationalFunction& value) {
  Row& entries = triangle_->rows[row];
  const auto old = entries.find(column);
  const std::size_t before = old == entries.end() ? 0 : old->second.term_count();
  const std::size_t after = value.is_zero() ? 0 : value.term_count();
  value.is_zero() ? void(entries.erase(column)) : void(entries.insert_or_assign(column, value));
  row_terms_[row] += after - before;
  if (row == column) return;
  column_terms_[column] += after - before;
  value.is_zero() ? void(columns_[column].erase(row)) : void(columns_[column].insert(row));
}

void Elimination::requeue(State state) {
  queue_.erase(ranks_[state]);
  const std::size_t row_terms = row_terms_[state] + triangle_->right[state].term_count();
  ranks_[state] = {component_.needed[state],
                   static_cast<double>(row_terms) * static_cast<double>(column_terms_[state]),
                   state};
  queue_.insert(ranks_[state]);
}

void Elimination::eliminate(State pivot) {
  auto& [rows, right] = *triangle_;
  Row& row = rows[pivot];
  for (const auto& [column, entry] : row) {
    if (column == pivot) continue;
    column_terms_[column] -= entry.term_count();
    columns_[column].erase(pivot);
  }
  if (const auto loop = row.extract(pivot)) {
    const RationalFunction leaves = RationalFunction(1) - loop.mapped();
    if (leaves.is_zero()) refuse_singular();
    for (auto& entry : row) entry.second = work_.divide(entry.second, leaves);
    right[pivot] = work_.divide(right[pivot], leaves);
  }
  const RationalFunction zero;
  for (const State source : std::set<State>(columns_[pivot])) {
    const RationalFunction factor = rows[source].at(pivot);
    set(source, pivot, zero);
    for (const auto& [column, entry] : row) {
      const auto old = rows[source].find(column);
      set(source, column,
          work_.add(old == rows[source].end() ? zero : old->second, work_.multiply(factor, entry)));
    }
    right[source] = work_.add(right[source], work_.multiply(factor, right[pivot]));
    requeue(source);
  }
  for (const auto& entry : row) requeue(entry.first);
}

std::optional<ComponentValues> Elimination::run(double budget) {
  const auto may_go_on = [&] { return work_.done() + ahead_ <= budget; };
  if (!triangle_ && !may_go_on()) return std::nullopt;
  if (!triangle_) start();
  // A later step seldom costs less than an earlier one.
  const auto expect = [&](double before, std::size_t steps) {
    ahead_ = (work_.done() - before) * static_cast<double>(steps) / 2;
  };
  while (!queue_.empty()) {
    if (!may_go_on()) return std::nullopt;
    throw_if_cancelled();
    const State pivot = std::get<State>(queue_.extract(queue_.begin()).value());
    const double before = work_.done();
    eliminate(pivot);
    if (component_.needed[pivot]) unsolved_.push_back(pivot);
    expect(before, queue_.size());
  }
  for (; !unsolved_.empty(); unsolved_.pop_back()) {
    if (!may_go_on()) return std::nullopt;
    const double before = work_.done();
    triangle_->value(unsolved_.back(), work_);
    expect(before, unsolved_.size() - 1);
  }
  const auto value = [triangle = triangle_](State state) {
    SymbolicWork work;
    return triangle->value(state, work);
  };
  return ComponentValues{value, triangle_->bytes()};
}

}  // namespace exacta::solve::symbolic
