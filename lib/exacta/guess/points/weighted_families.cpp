// The families that are sums of known functions with unknown weights.
#include <algorithm>
#include <map>

#include "exacta/guess/judge/weights.hpp"
#include "exacta/guess/points/point_families.hpp"
#include "exacta/guess/points/weights_fit.hpp"
#include "exacta/guess/write/forms.hpp"

namespace exacta::guess {
namespace {

using symbolic::Expression;

constexpr long most_unknowns_of_a_rational_function = 200;
constexpr long most_unknowns_of_a_sum = 100;
constexpr std::size_t most_variables_of_a_power_sum = 3;
/// Bases of exponentials, beside 2, 1/2 and -1.
constexpr std::size_t most_bases_shown = 4;

/// Offers the shortest of the fits to these bases.
void offer_shortest(PointSelection& selection, const Table& sample,
                    const std::vector<PointBasis>& bases, const std::string& summary,
                    long least_spare_layers = 0) {
  std::vector<PointCandidate> candidates;
  for (const PointBasis& basis : bases) {
    fit_weights(
        sample, basis, selection.mod(), most_unknowns_of_a_sum, [&](const Weights& weights) {
          PointCandidate candidate =
              candidate_of(Kind::combination, summary, weights, basis, sample, selection.mod());
          candidate.parameters += parameters_of_a_choice;
          candidate.least_spare_layers = least_spare_layers;
          candidates.push_back(std::move(candidate));
          // A relation may hold only because both sides vanish at most points. Then the search goes
          // on.
          PointEvaluator evaluator(candidates.back().ways[0], sample.variables);
          long misses = 0;
          for (long row = 0; row < sample.size() && misses <= early_terms; ++row) {
            if (evaluator.at(sample.points[row]) != sample.values[row]) ++misses;
          }
          return misses <= early_terms;
        });
  }
  std::ranges::stable_sort(candidates, {}, [](const PointCandidate& each) {
    return symbolic::length_to_read(each.ways[0]);
  });
  for (const PointCandidate& candidate : candidates) {
    if (selection.offer(candidate, sample) && selection.is_settled()) return;
  }
}

/// The z of a polynomial plus z^n, or of (p z^n + q)/(r z^n + s), if the values end as one.
std::optional<Rational> base_along(std::vector<Rational> line) {
  constexpr long most_differences = 3;
  if (const long n = std::ssize(line) - 1; n >= 4) {
    const auto cross_ratio = [&](long last) {
      const Rational below = (line[last - 3] - line[last - 2]) * (line[last - 1] - line[last]);
      return below == 0 ? below
                        : Rational((line[last - 3] - line[last - 1]) *
                                   (line[last - 2] - line[last]) / below);
    };
    // It is z + 2 + 1/z.
    const Rational c = cross_ratio(n);
    const Integer discriminant = c.get_num() * (c.get_num() - 4 * c.get_den());
    if (discriminant > 0 && c == cross_ratio(n - 1) &&
        mpz_perfect_square_p(discriminant.get_mpz_t()) != 0) {
      return (c - 2 + ratio(sqrt(discriminant), c.get_den())) / 2;
    }
  }
  for (long order = 0; order <= most_differences && line.size() >= 3; ++order) {
    const auto last = line.rbegin();
    if (last[1] != 0 && last[0] != last[1] && last[0] * last[2] == last[1] * last[1])
      return last[0] / last[1];
    for (std::size_t i = 0; i + 1 < line.size(); ++i) line[i] = line[i + 1] - line[i];
    line.pop_back();
  }
  return std::nullopt;
}

/// The bases that show along several lines of the table, the commonest first. Each is above 1 in
/// size.
std::vector<Rational> bases_shown(const Table& sample) {
  std::map<Point, const Rational*> values;
  for (long row = 0; row < sample.size(); ++row) values[sample.points[row]] = &sample.values[row];
  std::map<Rational, long> counts;
  for (const Linear& direction : plain_forms(sample.variables.size())) {
    const auto moved = [&](Point point, long steps) {
      for (std::size_t i = 0; i < point.size(); ++i) point[i] += steps * direction.weights[i];
      return point;
    };
    for (const Point& start : sample.points) {
      if (values.contains(moved(start, -1))) continue;
      std::vector<Rational> line;
      for (Point at = start; values.contains(at); at = moved(at, 1)) line.push_back(*values.at(at));
      if (const std::optional<Rational> z = base_along(std::move(line)))
        ++counts[abs(*z) < 1 ? 1 / *z : *z];
    }
  }
  std::vector<Rational> bases;
  for (const auto& [z, count] : counts) {
    if (count > 1 && z != -1) bases.push_back(z);
  }
  std::ranges::stable_sort(bases, std::greater{}, [&](const Rational& z) { return counts.at(z); });
  bases.resize(std::min(bases.size(), most_bases_shown));
  return bases;
}

/// Each z^form, and then 1.
std::vector<Expression> exponentials(const std::vector<Rational>& bases,
                                     const std::vector<Linear>& forms, const Table& table) {
  std::vector<Expression> all;
  for (const Rational& z : bases) {
    for (const Linear& form : forms)
      all.push_back(symbolic::raised(symbolic::number(z), expanded(form, table)));
  }
  all.push_back(symbolic::number(1));
  return all;
}

/// Whether some value has at least half the digits of the longest x_i^x_j.
bool is_long_enough_for_powers(const Table& table, std::size_t i, std::size_t j) {
  const auto bits = [](const Rational& x) {
    return static_cast<long>(bit_length(x.get_num()) + bit_length(x.get_den()));
  };
  long of_a_power = 0;
  long of_a_value = 0;
  for (long row = 0; row < table.size(); ++row) {
    const Point& point = table.points[row];
    of_a_power =
        std::max(of_a_power, (bits(point[i]) - 2) * std::labs(point[j].get_num().get_si()));
    of_a_value = std::max(of_a_value, bits(table.values[row]));
  }
  return 2 * of_a_value >= of_a_power;
}

/// Those of the plain forms that are not below `least` on the table.
std::vector<Linear> forms_from(long least, const Table& table) {
  std::vector<Linear> forms = plain_forms(table.variables.size());
  std::erase_if(forms, [&](const Linear& form) { return form.least_in(table) < least; });
  return forms;
}

PointBasis harmonic_basis(const std::vector<Linear>& forms, long order, const Table& table) {
  PointBasis basis{{}};
  for (; order > 0; --order) {
    for (const Linear& form : forms)
      basis.tops.push_back(Expression::of(symbolic::Harmonic{expanded(form, table), order}));
  }
  basis.tops.push_back(symbolic::number(1));
  return basis;
}

}  // namespace

void search_rational_functions(PointSelection& selection, const Table& sample) {
  if (sample.size() > 0 && std::ranges::count(sample.values, 0) == sample.size()) {
    selection.offer({Kind::polynomial,
                     "a polynomial in",
                     {symbolic::number(0)},
                     1,
                     1,
                     [](const Table&) { return true; }},
                    sample);
    return;
  }
  const PointBasis basis;
  fit_weights(sample, basis, selection.mod(), most_unknowns_of_a_rational_function,
              [&](const Weights& weights) {
                const bool whole = weights.bottoms[0].is_constant();
                return selection.offer(
                    candidate_of(whole ? Kind::polynomial : Kind::rational,
                                 whole ? "a polynomial in" : "a rational function of", weights,
                                 basis, sample, selection.mod()),
                    sample);
              });
}

void search_exponentials(PointSelection& selection, const Table& sample) {
  if (sample.size() < fewest_terms || !has_small_whole_points(sample)) return;
  const std::size_t count = sample.variables.size();
  const std::vector<Linear> all = plain_forms(count);
  const std::vector<Linear> variables(all.begin(), all.begin() + static_cast<long>(count));
  // A difference and its negative would both be many unknowns, so it must keep one sign.
  std::vector<Linear> wider = variables;
  for (const Linear& form : forms_from(-1, sample)) {
    if (form.size() > 1) wider.push_back(form);
  }
  std::vector<Rational> shown = bases_shown(sample);
  const bool any_shown = !shown.empty();
  if (std::ranges::count(shown, 2) == 0) shown.emplace_back(2);
  const bool whole = std::ranges::all_of(sample.values, is_integer);
  const std::string summary = "a formula in exponentials of";
  for (const Rational& z : shown) {
    for (const std::vector<Linear>& forms : {variables, wider}) {
      std::vector<PointBasis> bases{{exponentials({z}, forms, sample)}};
      if (!whole) bases.push_back({exponentials({1 / z}, forms, sample)});
      for (const PointBasis& sum :
           whole && !any_shown ? std::vector<PointBasis>{} : std::vector(bases)) {
        bases.push_back({sum.tops, sum.tops});
      }
      offer_shortest(selection, sample, bases, summary);
      if (selection.is_settled()) return;
      if (count == 1) break;
    }
  }
  if (shown.size() > 1)
    offer_shortest(selection, sample, {{exponentials(shown, variables, sample)}}, summary);
  std::erase_if(wider, [](const Linear& form) { return std::ranges::min(form.weights) < 0; });
  if (selection.is_settled()) return;
  // This is a quasi-polynomial, which must predict a whole period and more, as in a sequence.
  constexpr long period = 2;
  offer_shortest(selection, sample, {{exponentials({-1}, wider, sample)}}, summary,
                 period + terms_past_a_period);
}

void search_power_sums(PointSelection& selection, const Table& sample) {
  const std::size_t count = sample.variables.size();
  if (sample.size() < fewest_terms || count > most_variables_of_a_power_sum) return;
  const RationalFunction one{Rational(1)};
  for (std::size_t j = 0; j < count; ++j) {
    const auto is_exponent = [j](const Point& point) {
      return is_integer(point[j]) && abs(point[j]) <= symbolic::farthest_start;
    };
    if (!std::ranges::all_of(sample.points, is_exponent)) continue;
    for (std::size_t i = 0; i < count && !selection.is_settled(); ++i) {
      if (i == j || !is_long_enough_for_powers(sample, i, j)) continue;
      const auto powers_of = [&](const std::vector<RationalFunction>& bases) {
        std::vector<Expression> all;
        all.reserve(bases.size() + 1);
        for (const RationalFunction& base : bases) {
          all.push_back(symbolic::raised(
              base.is_polynomial() ? expanded(base, sample) : factored(base, sample).expression(),
              symbolic::variable(sample.variables[j])));
        }
        all.push_back(symbolic::number(1));
        return all;
      };
      // The variable is a count, or else a chance.
      const RationalFunction x = Linear::variable(i, count).function();
      const bool is_count = is_integer(sample.points.back()[i]);
      const RationalFunction rest = is_count ? x - one : one - x;
      const std::vector<Expression> ratio = powers_of({is_count ? x : rest / x});
      offer_shortest(selection, sample,
                     {{powers_of({x, rest})}, {powers_of({rest / x, one / x})}, {ratio, ratio}},
                     "a formula in powers of");
    }
  }
}

void search_harmonic_sums(PointSelection& selection, const Table& sample) {
  if (sample.size() < fewest_terms || !has_small_whole_points(sample) ||
      std::ranges::all_of(sample.values, is_integer)) {
    return;
  }
  std::vector<Linear> forms = forms_from(-1, sample);
  for (Linear& form : forms) form.constant = form.least_in(sample) < 0 ? 1 : 0;
  for (long order = 1; order <= 2 && !selection.is_settled() && !forms.empty(); ++order) {
    std::vector<Linear> used;
    fit_weights(sample, harmonic_basis(forms, order, sample), selection.mod(),
                most_unknowns_of_a_sum, [&](const Weights& weights) {
                  for (std::size_t i = 0; i + 1 < weights.tops.size(); ++i) {
                    const Linear& form = forms[i % forms.size()];
                    if (!weights.tops[i].is_zero() && std::ranges::count(used, form) == 0)
                      used.push_back(form);
                  }
                  return true;
                });
    if (used.empty()) continue;
    // With harmonic(n - 1) the weights may be simpler. Each form is shifted alone, and all
    // together.
    std::vector<PointBasis> bases{harmonic_basis(used, order, sample)};
    for (const long shift : {-1, 1}) {
      for (std::size_t which = 0; which <= used.size(); ++which) {
        std::vector<Linear> shifted = used;
        for (std::size_t i = 0; i < used.size(); ++i) {
          if (which == i || which == used.size()) shifted[i].constant += shift;
        }
        bases.push_back(harmonic_basis(shifted, order, sample));
      }
    }
    offer_shortest(selection, sample, bases, "a formula in harmonic numbers of");
  }
}

void search_pieces(PointSelection& selection, const Table& sample) {
  const std::size_t count = sample.variables.size();
  for (std::size_t j = 1; j < count && sample.size() > 0; ++j) {
    for (std::size_t i = 0; i < j && !selection.is_settled(); ++i) {
      const Linear gap = Linear::variable(i, count) - Linear::variable(j, count);
      if (gap.least_in(sample) >= 0 || (gap * -1).least_in(sample) >= 0) continue;
      const auto by_side = [&](const Expression& below, const Expression& above) {
        return Expression::of(symbolic::Cases{
            {{symbolic::variable(sample.variables[i]), symbolic::Comparison::at_most,
              symbolic::variable(sample.variables[j]), below}},
            above});
      };
      const PointBasis basis{
          {by_side(symbolic::number(0), expanded(gap, sample)), symbolic::number(1)}};
      fit_weights(
          sample, basis, selection.mod(), most_unknowns_of_a_sum, [&](const Weights& weights) {
            if (weights.tops[0].is_zero()) return true;
            PointCandidate candidate = candidate_of(Kind::combination, "two rational functions of",
                                                    weights, basis, sample, selection.mod());
            const RationalFunction below = weights.tops[1] / weights.bottoms[0];
            const RationalFunction above =
                below + gap.function() * weights.tops[0] / weights.bottoms[0];
            candidate.ways = {by_side(factored(below, sample).expression(),
                                      factored(above, sample).expression())};
            candidate.parameters += parameters_of_a_choice;
            return selection.offer(candidate, sample);
          });
    }
  }
}

}  // namespace exacta::guess
