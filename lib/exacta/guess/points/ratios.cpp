// Hypergeometric terms in several variables. By the theorem of Ore and Sato, such a term is a
// rational function times exponentials and factorials of linear forms. A step in one variable
// multiplies it by a rational function, whose linear factors show the factorials.
#include <algorithm>
#include <array>
#include <map>

#include "exacta/guess/formula/closed_forms.hpp"
#include "exacta/guess/judge/weights.hpp"
#include "exacta/guess/points/point_families.hpp"
#include "exacta/guess/points/product_form.hpp"
#include "exacta/guess/points/weights_fit.hpp"

namespace exacta::guess {
namespace {

constexpr long most_unknowns_of_a_ratio = 120;
/// A form with a factorial is at least minus this at every point.
constexpr long largest_shift = 3;

/// The value a step further in the i-th variable, over the value.
Table ratios_along(std::size_t i, const Table& table) {
  std::map<Point, const Rational*> values;
  for (long row = 0; row < table.size(); ++row) values[table.points[row]] = &table.values[row];
  Table ratios{table.variables};
  for (long row = 0; row < table.size(); ++row) {
    Point next = table.points[row];
    ++next[i];
    if (!values.contains(next)) continue;
    ratios.points.push_back(table.points[row]);
    ratios.values.emplace_back(*values.at(next) / table.values[row]);
  }
  return ratios;
}

std::optional<RationalFunction> rational_function_through(const Table& table, nmod_t mod) {
  std::optional<RationalFunction> found;
  fit_weights(table, {}, mod, most_unknowns_of_a_ratio, [&](const Weights& weights) {
    const RationalFunction function = weights.tops[0] / weights.bottoms[0];
    PointEvaluator evaluator(factored(function, table).expression(), table.variables);
    for (long row = 0; row < table.size(); ++row) {
      if (evaluator.at(table.points[row]).value_or(table.values[row]) != table.values[row])
        return false;
    }
    found = function;
    return true;
  });
  return found;
}

/// Adds the factorials of the forms t in which the i-th variable has the weight 1 or -1.
bool add_factorials(ProductForm& product, const RationalFunction& step, std::size_t i,
                    const Table& table) {
  // For each t, the factors of the step as a function of it.
  std::map<Linear, std::array<Polynomial, 2>> by_form;
  for (const auto& [factor, exponent] : factored_on(step, table).powers) {
    const std::optional<Linear> line = as_linear(factor, table.variables.size());
    if (!line || std::labs(line->weights[i]) != line->step()) continue;
    long slope = line->step();
    Linear t{line->weights};
    for (long& weight : t.weights) weight /= slope;
    if (t.least_in(table) < (t * -1).least_in(table)) {
      t = t * -1;
      slope = -slope;
    }
    const Polynomial one = Polynomial::monomial(1);
    // Where t falls, the step is the inverse of that from t - 1 to t.
    Polynomial& side = by_form.try_emplace(t, std::array{one, one})
                           .first->second[exponent * t.weights[i] > 0 ? 0 : 1];
    side = side * Polynomial::line(slope, line->constant).to_the(std::labs(exponent));
  }
  for (const auto& [t, sides] : by_form) {
    const std::optional<symbolic::HypergeometricTerm> term =
        symbolic::term_with_ratio(sides[0], sides[1]);
    if (!term) return false;
    const long shift = std::max(0L, -t.least_in(table).get_num().get_si());
    if (shift > largest_shift && !term->kernel.factorials.empty()) return false;
    for (const auto& [k, exponent] : term->kernel.factorials)
      product.factorials[(t + shift) * k] = exponent;
  }
  return true;
}

/// The limit of the step, over that of the factorials, as the variables grow.
Rational base_of(const RationalFunction& step, std::size_t i, const ProductForm& product) {
  Rational base =
      ratio(step.numerator_terms()[0].coefficient, step.denominator_terms()[0].coefficient);
  for (const auto& [form, exponent] : product.factorials) {
    const long leading =
        *std::ranges::find_if(form.weights, [](long weight) { return weight != 0; });
    base /= power(leading, form.weights[i] * exponent);
  }
  return base;
}

/// Nothing where the factors have no value.
std::optional<Table> divided_by(Table table, const symbolic::Expression& factors) {
  PointEvaluator evaluator(factors, table.variables);
  for (long row = 0; row < table.size(); ++row) {
    const Rational divisor = evaluator.at(table.points[row]).value_or(0);
    if (divisor == 0) return std::nullopt;
    table.values[row] /= divisor;
  }
  return table;
}

}  // namespace

void search_by_ratios(PointSelection& selection, const Table& sample) {
  const auto nonzero = [](const Table& table) {
    return part_of(table, [&](long row) { return table.values[row] != 0; });
  };
  const Table table = nonzero(sample);
  if (table.size() < fewest_terms || !has_small_whole_points(table)) return;
  const std::size_t count = table.variables.size();
  ProductForm product;
  std::vector<RationalFunction> steps;
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<RationalFunction> step =
        rational_function_through(ratios_along(i, table), selection.mod());
    if (!step || !add_factorials(product, *step, i, table)) return;
    steps.push_back(*step);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Rational base = base_of(steps[i], i, product);
    for (const Rational& part : {Rational(sgn(base)), Rational(abs(base))}) {
      if (part != 1)
        product.exponentials[part] =
            product.exponentials[part] + Linear::variable(i, count).function();
    }
  }
  const long choices = std::ssize(product.factorials) + std::ssize(product.exponentials);
  const symbolic::Expression factors = plainly_written(product, table).expression();
  const std::optional<Table> rest = divided_by(table, factors);
  if (choices == 0 || !rest) return;
  const PointBasis basis;
  fit_weights(*rest, basis, selection.mod(), most_unknowns_of_a_ratio, [&](const Weights& weights) {
    PointCandidate candidate = candidate_of(Kind::hypergeometric, "a hypergeometric term in",
                                            weights, basis, *rest, selection.mod());
    candidate.parameters += choices * parameters_of_a_choice;
    candidate.fixed += choices;
    candidate.is_linear_in.clear();
    // The factorials were chosen from the same values, so the part must fix each step too.
    candidate.is_fixed_by = [&, weight_is_fixed_by = candidate.is_fixed_by](const Table& part) {
      const Table points = nonzero(part);
      for (std::size_t i = 0; i < count; ++i) {
        const Table ratios = ratios_along(i, points);
        const Weights step{{steps[i].numerator()}, {steps[i].denominator()}, 0};
        if (ratios.size() == 0 ||
            !candidate_of(Kind::rational, "", step, basis, ratios, selection.mod())
                 .is_fixed_by(ratios)) {
          return false;
        }
      }
      return weight_is_fixed_by(divided_by(points, factors).value());
    };
    product.rational = weights.tops[0] / weights.bottoms[0];
    candidate.ways.clear();
    for (const symbolic::Product& way : ways_to_write(product, table))
      candidate.ways.push_back(way.expression());
    return selection.offer(candidate, sample);
  });
}

}  // namespace exacta::guess
