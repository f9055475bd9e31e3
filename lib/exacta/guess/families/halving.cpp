// Halving recurrences: a(2m) and a(2m+1) from terms near a(m), the terms just before, and m.
#include <algorithm>

#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/families.hpp"
#include "exacta/guess/families/interpolation.hpp"

namespace exacta::guess {
namespace {

using Features = std::vector<Feature>;

/// Smallest first.
const std::vector<Features>& feature_sets() {
  using enum Feature::Form;
  constexpr Feature one{power, 0}, m{power, 1}, square{power, 2};
  constexpr Feature at{half, 0}, above{half, 1}, below{half, -1}, last{near, -1}, other{near, -2};
  static const std::vector<Features> sets{{one},
                                          {at},
                                          {last},
                                          {at, one},
                                          {m, one},
                                          {above, one},
                                          {below, one},
                                          {at, above},
                                          {at, below},
                                          {last, at},
                                          {last, one},
                                          {other, one},
                                          {at, m, one},
                                          {above, m, one},
                                          {below, m, one},
                                          {at, above, one},
                                          {at, below, one},
                                          {last, at, one},
                                          {last, below, one},
                                          {last, above, one},
                                          {square, m, one},
                                          {at, above, m, one},
                                          {at, below, m, one},
                                          {at, square, m, one},
                                          {at, above, below, m, one},
                                          {at, above, square, m, one},
                                          {at, below, square, m, one},
                                          {last, at, above, below, m, one}};
  return sets;
}

bool reads_earlier_terms(const Feature& feature, long n, long first) {
  const std::optional<long> index = feature.index(n);
  return !index || (*index >= first && *index < n);
}

/// The first column is -a(n), so the solution that starts with 1 goes on with the weights.
Equations halving_equations(const Residues& residues, const std::vector<long>& rows,
                            const Features& features) {
  Equations equations{residues.mod, {}, std::vector<Words>(features.size() + 1)};
  for (const long n : rows) {
    equations.points.push_back(residues.of(n));
    equations.columns[0].push_back(nmod_neg(residues.at(n), residues.mod));
    for (std::size_t i = 0; i < features.size(); ++i) {
      const std::optional<long> index = features[i].index(n);
      equations.columns[i + 1].push_back(
          index ? residues.at(*index)
                : nmod_pow_ui(residues.of(half_of(n)), features[i].k, residues.mod));
    }
  }
  return equations;
}

struct Half {
  Halving::Combination combination;
  long parameters;
  long last_fitted;
};

std::optional<Half> fit_half(const Selection& selection, const Window& window, long parity,
                             const Features& features) {
  const Terms& terms = selection.terms();
  std::vector<long> rows;
  for (long n = window.span.from; n <= window.span.to; ++n) {
    const auto usable = [&](const Feature& feature) {
      const std::optional<long> index = feature.index(n);
      return reads_earlier_terms(feature, n, terms.first) &&
             !(index && window.hole.contains(*index));
    };
    if (parity_of(n) == parity && window.has(n, n) && std::ranges::all_of(features, usable)) {
      rows.push_back(n);
    }
  }
  const Solution found = solve(halving_equations(selection.residues(), rows, features), 0);
  if (found.count != 1 || found.coefficients[0] == 0 ||
      found.settled + spare_terms > std::ssize(rows)) {
    return std::nullopt;
  }
  const auto weights =
      lift(terms, selection.residues(), {terms.first, window.span.to}, 2, [&](const Residues& r) {
        return solve(halving_equations(r, rows, features), 0).coefficients;
      });
  if (!weights) return std::nullopt;
  Half half{{}, std::ssize(features), rows[found.settled - 1]};
  for (std::size_t i = 0; i < features.size(); ++i) {
    if ((*weights)[i + 1] != 0) half.combination.emplace_back(features[i], (*weights)[i + 1]);
  }
  return half;
}

/// The first n from which the rule reads only earlier terms.
long first_computed(const Halving& halving, const Terms& terms) {
  const auto runs_at = [&](long n) {
    return std::ranges::all_of(halving.by_parity[parity_of(n)], [&](const auto& summand) {
      return reads_earlier_terms(summand.first, n, terms.first);
    });
  };
  long n = terms.last() + 1;
  while (n > terms.first && runs_at(n - 1)) --n;
  return n;
}

/// The rule fails at n. That may be the fault of a base case that it reads, so offers the rule with
/// each of those changed to suit.
void offer_with_mended_base(Selection& selection, const Halving& halving,
                            const Candidate& candidate, long n) {
  const Terms& terms = selection.terms();
  for (const auto& summand : halving.by_parity[parity_of(n)]) {
    const std::optional<long> index = summand.first.index(n);
    if (!index || !candidate.formula.base_cases.contains(*index)) continue;
    Candidate mended = candidate;
    const Rational value =
        value_of(halving, n, [&](long k) -> const Rational& { return terms.at(k); });
    mended.formula.base_cases[*index] += (terms.at(n) - value) / summand.second;
    selection.offer(std::move(mended));
  }
}

/// Offers the rule with its fewest base cases, and with more where its first values are wrong.
void offer_with_base_cases(Selection& selection, const Halving& halving, Candidate candidate) {
  constexpr long most_breaches = 4;
  const Terms& terms = selection.terms();
  const long first = first_computed(halving, terms);
  for (long n = terms.first; n < first; ++n) candidate.formula.base_cases[n] = terms.at(n);
  candidate.parameters += std::min(first - terms.first, most_charged_base_cases);
  candidate.fitted = {terms.first, std::max(candidate.fitted.to, first - 1)};
  selection.offer(candidate);
  const Candidate fewest = candidate;
  for (long n = first; n < std::min(first + most_breaches, terms.last()); ++n) {
    const Rational value =
        value_of(halving, n, [&](long k) -> const Rational& { return terms.at(k); });
    candidate.formula.base_cases[n] = terms.at(n);
    if (value == terms.at(n)) continue;
    offer_with_mended_base(selection, halving, fewest, n);
    candidate.breaches[n] = value;
    candidate.formula.start = n + 1;
    selection.offer(candidate);
  }
}

}  // namespace

void search_halving(Selection& selection, const Window& window) {
  Halving halving;
  Candidate candidate{{selection.terms().first, selection.terms().first}};
  bool halves = false;
  for (const long parity : {0, 1}) {
    std::optional<Half> half;
    for (const Features& features : feature_sets()) {
      if (!half && selection.could_accept(std::ssize(features) + 2)) {
        half = fit_half(selection, window, parity, features);
      }
    }
    if (!half) return;
    halves = halves || std::ranges::any_of(half->combination, [](const auto& summand) {
               return summand.first.form == Feature::Form::half;
             });
    halving.by_parity[parity] = std::move(half->combination);
    candidate.parameters += half->parameters;
    candidate.fitted.to =
        parity == 0 ? half->last_fitted : std::max(candidate.fitted.to, half->last_fitted);
  }
  if (!halves) return;
  candidate.formula.rule = halving;
  candidate.least_predicted = halving_predictions;
  candidate.least_predicted_with_typo = halving_predictions_with_a_typo;
  offer_with_base_cases(selection, halving, std::move(candidate));
}

}  // namespace exacta::guess
