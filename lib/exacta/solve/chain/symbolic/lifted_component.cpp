#include "exacta/solve/chain/symbolic/lifted_component.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::solve::symbolic {
namespace {

/// Up to this many different formulas that flow in get a block each.
constexpr std::size_t most_parts = 4;

}  // namespace

LiftedComponent::LiftedComponent(const Component& component) : component_(component) {
  clear_denominators();
  split_right_side();
  start_part();
}

void LiftedComponent::clear_denominators() {
  // Rows repeat the same few chances, so each product is worked out once.
  SymbolicChain denominators;
  std::unordered_map<Weight, Weight> denominator_places;
  struct Scale {
    RationalFunction value;
    std::unordered_map<Weight, Weight> products{};
  };
  std::map<std::set<Weight>, Scale> scales;
  std::vector<Edge> edges;
  for (State row = 0; row < component_.size(); ++row) {
    throw_if_cancelled();
    std::set<Weight> key;
    for (const Edge edge : component_.rows[row]) {
      const auto [known, is_new] = denominator_places.try_emplace(edge.weight);
      if (is_new) {
        known->second = denominators.place_of(component_.chances[edge.weight].denominator());
      }
      key.insert(known->second);
    }
    const auto [known, is_new] = scales.try_emplace(key);
    Scale& scale = known->second;
    if (is_new) {
      std::vector<RationalFunction> inverses;
      inverses.reserve(key.size());
      for (const Weight place : key) inverses.push_back(power(denominators.chances()[place], -1));
      scale.value = common_denominator(inverses);
    }
    RationalFunction diagonal = scale.value;
    edges.assign(1, {row, 0});
    for (const Edge edge : component_.rows[row]) {
      const auto [product, is_first] = scale.products.try_emplace(edge.weight);
      if (is_first)
        product->second = matrix_.place_of(scale.value * component_.chances[edge.weight]);
      if (edge.to == row) {
        diagonal = diagonal - matrix_.chances()[product->second];
      } else {
        edges.push_back({edge.to, product->second});
      }
    }
    if (diagonal.is_zero()) refuse_singular();
    edges[0].weight = matrix_.place_of(diagonal);
    matrix_.add_state(edges);
    row_scales_.push_back(scale.value);
  }
}

void LiftedComponent::split_right_side() {
  std::vector<RationalFunction> factors{RationalFunction(1)};
  for (const Component::Inflow& inflow : component_.inflows) {
    if (inflow.value.is_constant() || std::ranges::count(factors, inflow.value) > 0) continue;
    factors.push_back(inflow.value);
    if (factors.size() > most_parts + 1) break;
  }
  if (factors.size() > most_parts + 1) factors.resize(1);
  std::vector<Part>& parts = *parts_;
  for (const RationalFunction& factor : factors) {
    parts.push_back({std::vector<RationalFunction>(component_.size(), RationalFunction()), factor});
  }
  SymbolicWork work;
  for (const auto& [row, factor, value] : component_.inflows) {
    const auto own = std::ranges::find(parts, value, &Part::factor);
    RationalFunction& right = (own == parts.end() ? parts[0] : *own).right[row];
    right = work.add(right, own == parts.end() ? work.multiply(factor, value) : factor);
  }
  std::erase_if(parts, [](const Part& part) {
    return std::ranges::all_of(part.right, &RationalFunction::is_zero);
  });
  // A right side of 0 would not show that the matrix is invertible.
  if (parts.empty()) {
    parts.push_back({std::vector<RationalFunction>(component_.size(), RationalFunction(1)), {}});
  }
}

void LiftedComponent::start_part() {
  Part& part = (*parts_)[parts_done_];
  std::vector<RationalFunction> right = std::move(part.right);
  const bool is_long = std::ranges::any_of(right, [](auto& f) { return f.term_count() > 40; });
  parallel_for_if(is_long, right.size(),
                  [&](auto row) { right[row] = right[row] * row_scales_[row]; });
  const RationalFunction scale = common_denominator(right);
  parallel_for_if(is_long, right.size(), [&](auto row) { right[row] = right[row] * scale; });
  part.factor = part.factor / scale;
  std::set<std::string> symbols;
  for (const RationalFunction& f : matrix_.chances()) {
    symbols.insert(f.symbols().begin(), f.symbols().end());
  }
  for (const RationalFunction& f : right) symbols.insert(f.symbols().begin(), f.symbols().end());
  // Numbers are polynomials in any symbol.
  if (symbols.empty()) symbols.insert("x");
  part.symbols.assign(symbols.begin(), symbols.end());
  lifting::PolynomialBlock block{lifting::Ring(symbols.size())};
  for (const RationalFunction& f : matrix_.chances()) block.entries.emplace_back(f, part.symbols);
  for (State row = 0; row < matrix_.size(); ++row) {
    throw_if_cancelled();
    const std::span<const Edge> edges = matrix_.edges(row);
    block.diagonal.push_back(edges[0].weight);
    block.rows.edges.insert(block.rows.edges.end(), edges.begin() + 1, edges.end());
    block.rows.end_row();
    block.right.emplace_back(right[row], part.symbols);
  }
  lifting_.emplace(std::move(block), component_.budget);
}

double LiftedComponent::work_after_next_step() const {
  return work_done_ + (lifting_ ? lifting_->work_after_next_step() : 0);
}

std::optional<ComponentValues> LiftedComponent::step() {
  const double work = work_after_next_step();
  std::optional<lifting::LiftedSolution> solution = lifting_ ? lifting_->step() : std::nullopt;
  if (!solution) return std::nullopt;
  work_done_ = work;
  Part& done = (*parts_)[parts_done_++];
  done.solution = std::move(*solution);
  done.denominator = done.solution.unshifted(component_.size()).in(done.symbols);
  if (parts_done_ < parts_->size()) {
    start_part();
    return std::nullopt;
  }
  std::size_t bytes = 0;
  for (const Part& part : *parts_) {
    for (const lifting::IntegerPolynomial& value : part.solution.values) bytes += value.bytes();
  }
  const auto value = [parts = parts_](State state) {
    RationalFunction sum;
    for (const Part& part : *parts) {
      sum = sum + part.solution.unshifted(state).in(part.symbols) / part.denominator * part.factor;
    }
    return sum;
  };
  return ComponentValues{value, bytes};
}

}  // namespace exacta::solve::symbolic
