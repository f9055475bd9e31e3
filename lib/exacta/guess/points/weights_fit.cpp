#include "exacta/guess/points/weights_fit.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "exacta/guess/closed/combination.hpp"
#include "exacta/guess/relation.hpp"
#include "exacta/guess/write/forms.hpp"

namespace exacta::guess {
namespace {

using symbolic::Expression;
using symbolic::Product;
using Exponents = std::vector<long>;

/// Fewer could not make a formula believed, or even worth a note.
constexpr long spare_points = 2;
/// The spare points of a fit that has as many as it wants.
constexpr long ample_spare_points = 40;

/// Without the points at which one of the basis has no value.
Samples samples_of(const Table& table, const PointBasis& basis, long most_rows) {
  std::vector<PointEvaluator> evaluators;
  for (const auto* side : {&basis.tops, &basis.bottoms}) {
    for (const Expression& each : *side) evaluators.emplace_back(each, table.variables);
  }
  Samples samples{std::vector<Column>(table.variables.size()),
                  {},
                  std::vector<Column>(basis.tops.size()),
                  std::vector<Column>(basis.bottoms.size())};
  for (long row = 0; row < std::min(table.size(), most_rows); ++row) {
    Column values;
    for (PointEvaluator& evaluator : evaluators) {
      if (std::optional<Rational> value = evaluator.at(table.points[row]))
        values.push_back(*std::move(value));
    }
    if (values.size() < evaluators.size()) continue;
    auto value = values.begin();
    for (Column& column : samples.tops) column.push_back(std::move(*value++));
    for (Column& column : samples.bottoms) column.push_back(std::move(*value++));
    for (std::size_t i = 0; i < table.variables.size(); ++i) {
      samples.coordinates[i].push_back(table.points[row][i]);
    }
    samples.values.push_back(table.values[row]);
  }
  return samples;
}

long total_of(const Exponents& exponents) {
  return std::accumulate(exponents.begin(), exponents.end(), 0L);
}

/// At least so many, by rising degree: in all the variables together, or else in each alone.
std::vector<Exponents> lowest_exponents(std::size_t variables, long count, bool by_total) {
  std::vector<Exponents> all{Exponents(variables)};
  std::set<Exponents> seen(all.begin(), all.end());
  for (long degree = 1; std::ssize(all) < count; ++degree) {
    for (std::size_t k = 0; k < all.size(); ++k) {
      for (std::size_t i = 0; i < variables; ++i) {
        Exponents next = all[k];
        ++next[i];
        if ((by_total ? total_of(next) : next[i]) <= degree && seen.insert(next).second)
          all.push_back(next);
      }
    }
  }
  return all;
}

/// The order in which a fit takes in monomials.
struct Order {
  /// By how much the degree of the tops' weights leads that of the bottoms'.
  long lead;
  bool by_total = true;
};

/// A lead that keeps the bottoms' weights constant.
constexpr long any_lead = 1000;

std::vector<Monomial> monomials_in(Order order, const Samples& samples, long count) {
  std::vector<Monomial> monomials;
  for (const Exponents& exponents :
       lowest_exponents(samples.coordinates.size(), count, order.by_total)) {
    for (std::size_t i = samples.tops.size(); i-- > 0;) monomials.push_back({true, i, exponents});
    for (std::size_t i = samples.bottoms.size(); i-- > 0;)
      monomials.push_back({false, i, exponents});
  }
  std::ranges::stable_sort(monomials, {}, [&](const Monomial& each) {
    const long total = total_of(each.exponents);
    // The constants of both sides come first, whatever the lead.
    const long lag = total == 0 ? 0 : std::max(each.on_top ? -order.lead : order.lead, 0L);
    return order.by_total ? std::pair(total + lag, 0L)
                          : std::pair(std::ranges::max(each.exponents), total);
  });
  monomials.resize(count, monomials[0]);
  return monomials;
}

RationalFunction common_factor_of_all(const std::vector<RationalFunction>& polynomials) {
  RationalFunction common;
  for (const RationalFunction& each : polynomials) {
    if (!each.is_zero()) common = common.is_zero() ? each.numerator() : common_factor(common, each);
  }
  return common;
}

Weights weights_of(const Relation& relation, const Samples& samples) {
  Weights weights{std::vector<RationalFunction>(samples.tops.size()),
                  std::vector<RationalFunction>(samples.bottoms.size()), relation.rank};
  Integer scale = 1;
  for (const auto& summand : relation.summands) scale = lcm(scale, summand.second.get_den());
  for (const auto& [monomial, coefficient] : relation.summands) {
    RationalFunction& weight =
        (monomial.on_top ? weights.tops : weights.bottoms)[monomial.multiplier];
    weight = weight + monomial_function(coefficient * scale, monomial.exponents);
  }
  // A typo shows as a factor of every weight, which vanishes there.
  const RationalFunction common =
      common_factor(common_factor_of_all(weights.tops), common_factor_of_all(weights.bottoms));
  for (auto* side : {&weights.tops, &weights.bottoms}) {
    for (RationalFunction& weight : *side) weight = weight / common;
  }
  return weights;
}

/// The monomials of the weights, and all that divide one of them.
std::vector<Monomial> divisors_of(const Weights& weights, std::size_t variables) {
  std::vector<Monomial> monomials;
  for (const bool on_top : {true, false}) {
    const std::vector<RationalFunction>& side = on_top ? weights.tops : weights.bottoms;
    for (std::size_t k = 0; k < side.size(); ++k) {
      std::set<Exponents, std::greater<>> all;
      for (const RationalFunction::Term& term : side[k].numerator_terms()) {
        Exponents exponents(variables);
        for (std::size_t i = 0, used = 0; i < variables; ++i) {
          if (side[k].depends_on(symbol_of(i))) exponents[i] = term.exponents[used++];
        }
        all.insert(exponents);
      }
      // Each divisor sorts after its multiple, so the loop comes to it.
      for (const Exponents& exponents : all) {
        monomials.push_back({on_top, k, exponents});
        for (std::size_t i = 0; i < variables; ++i) {
          Exponents lower = exponents;
          if (lower[i]-- > 0) all.insert(lower);
        }
      }
    }
  }
  return monomials;
}

Expression sum_of_weighted(const std::vector<RationalFunction>& weights,
                           const RationalFunction& divisor,
                           const std::vector<Expression>& multipliers, const Table& table) {
  std::vector<Expression> summands;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i].is_zero()) continue;
    summands.push_back(factored(weights[i] / divisor, table)
                           .times_all(symbolic::as_product(multipliers[i]))
                           .gather_powers()
                           .expression());
  }
  return positive_first(std::move(summands));
}

std::vector<Expression> ways_on(const Weights& weights, const PointBasis& basis,
                                const Table& table) {
  RationalFunction below = common_factor_of_all(weights.bottoms);
  Expression bottom = sum_of_weighted(weights.bottoms, below, basis.bottoms, table);
  if (PointEvaluator(bottom, table.variables).at(table.points.back()).value_or(0) < 0) {
    below = -below;
    bottom = sum_of_weighted(weights.bottoms, below, basis.bottoms, table);
  }
  const bool is_quotient = !std::holds_alternative<Rational>(bottom.node());
  std::vector<Expression> ways;
  if (!is_quotient) {
    below = below * RationalFunction(std::get<Rational>(bottom.node()));
    ways.push_back(sum_of_weighted(weights.tops, below, basis.tops, table));
  }
  RationalFunction above = common_factor_of_all(weights.tops);
  if (factored(above / below, table).coefficient < 0) above = -above;
  Product whole = factored(above / below, table);
  whole.times_all(symbolic::as_product(sum_of_weighted(weights.tops, above, basis.tops, table)));
  if (is_quotient) whole.times(bottom, -1);
  ways.insert(ways.begin(), whole.expression());
  return {symbolic::shortest_to_read(ways).value()};
}

}  // namespace

long Weights::parameters() const {
  long count = -1;
  for (const auto* side : {&tops, &bottoms}) {
    for (const RationalFunction& weight : *side) count += std::ssize(weight.numerator_terms());
  }
  return count;
}

bool fit_weights(const Table& sample, const PointBasis& basis, nmod_t mod, long most_unknowns,
                 const std::function<bool(const Weights&)>& accept) {
  const Samples samples = samples_of(sample, basis, most_unknowns + ample_spare_points);
  if (std::ssize(samples.values) <= spare_points) return false;
  const long count = std::min(most_unknowns, 3 * std::ssize(samples.values));
  // With more numbers, it could not be fixed without the table's last layers.
  const long most_parameters = 2 * sample.size() / 3;
  bool accepted = false;
  const auto search = [&](Order order) {
    find_relations(
        samples, monomials_in(order, samples, count), mod, spare_points,
        [&](const Relation& relation) {
          accepted = accept(weights_of(relation, samples));
          return accepted;
        },
        most_parameters + 1);
    return accepted;
  };
  // Polynomial weights of a high degree could imitate a denominator, if there are several.
  const bool plain = basis.tops.size() == 1;
  if (search({plain ? any_lead : 0}) || search({plain ? 0 : any_lead})) return true;
  // Where points are few, weights of unequal degrees need the unknowns to be spent otherwise.
  if (sample.size() >= most_unknowns + ample_spare_points && sample.variables.size() < 3)
    return false;
  return search({2}) || search({-2}) || (sample.variables.size() > 1 && search({0, false}));
}

PointCandidate candidate_of(Kind kind, std::string summary, const Weights& weights,
                            const PointBasis& basis, const Table& sample, nmod_t mod) {
  std::vector<Monomial> monomials = divisors_of(weights, sample.variables.size());
  // A known function was chosen to suit the values, so they must tell it from a plain weight.
  if (basis.tops.size() > 1 && weights.tops.back().is_zero()) {
    for (const Monomial& each : std::vector(monomials)) {
      if (each.on_top && each.multiplier == monomials[0].multiplier) {
        monomials.push_back({true, basis.tops.size() - 1, each.exponents});
      }
    }
  }
  // The polynomials with these monomials must have no other relation on the part.
  const auto is_fixed_by = [=](const Table& part) {
    return rank_of(samples_of(part, basis, part.size()), monomials, mod) >=
           std::ssize(monomials) - 1;
  };
  PointCandidate candidate{
      kind,          std::move(summary), ways_on(weights, basis, sample), weights.parameters(),
      weights.fixed, is_fixed_by};
  if (basis.tops.size() + basis.bottoms.size() > 2) return candidate;
  for (std::size_t i = 0; i < sample.variables.size(); ++i) {
    candidate.is_linear_in.push_back(std::ranges::all_of(
        monomials, [i](const Monomial& each) { return each.exponents[i] <= 1; }));
  }
  return candidate;
}

}  // namespace exacta::guess
