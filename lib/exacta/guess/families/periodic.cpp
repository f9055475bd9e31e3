// Quasi-polynomials: sequences that (1 - x^p)^u (1 - x)^v annihilates, which p u + v terms fix. A
// typo spoils only the few differences that use it.
#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/families.hpp"

namespace exacta::guess {
namespace {

constexpr long most_periodic_terms = 4000;
constexpr long most_period = 500;
constexpr long most_polynomial_degree = 500;
/// For a period above 1, the most that u and v may each be.
constexpr long most_differences = 8;
constexpr std::size_t most_shapes = 6;

struct PeriodicShape {
  long period;
  long u;
  long v;
  /// The order, less one for each residue's coefficient that is 0.
  long parameters;
  /// About what it would cost, exceptions included.
  long cost = 0;

  long order() const { return period * u + v; }
};

Words first_residues(const Residues& residues) {
  const long count = std::min(std::ssize(residues.values), most_periodic_terms);
  return {residues.values.begin(), residues.values.begin() + count};
}

/// Notes the shape if its differences vanish for a while. Returns whether they all vanish.
bool note_shape(std::vector<PeriodicShape>& shapes, PeriodicShape shape, const Words& differences) {
  long misses = 0;
  long leading = 0;
  long run = 0;
  long longest = 0;
  for (const Word difference : differences) {
    run = difference == 0 ? run + 1 : 0;
    longest = std::max(longest, run);
    if (difference != 0) ++(longest == 0 ? leading : misses);
  }
  const long summands = (shape.u + 1) * (shape.v + 1);
  const long typos = (misses + summands - 1) / summands;
  shape.cost = shape.order() + static_cast<long>(leading_term_cost * static_cast<double>(leading) +
                                                 typo_cost * static_cast<double>(typos));
  const bool exact = misses + leading == 0;
  if (longest >= (exact ? 1 : 2) && typos <= most_typos(std::ssize(differences) + shape.order())) {
    shapes.push_back(shape);
  }
  return exact;
}

/// e_1, e_2, ... for which the series, which starts with 1, is the product of (1 - x^k)^(-e_k), as
/// far as they are small integers.
std::vector<long> euler_exponents(Words series, nmod_t mod) {
  constexpr Word largest = 24;
  std::vector<long> exponents{0};
  const long length = std::ssize(series);
  for (long k = 1; k < length && (series[k] <= largest || series[k] >= mod.n - largest); ++k) {
    const long e =
        series[k] <= largest ? static_cast<long>(series[k]) : -static_cast<long>(mod.n - series[k]);
    exponents.push_back(e);
    for (long times = 0; times < e; ++times) {
      for (long i = length - 1; i >= k; --i) series[i] = nmod_sub(series[i], series[i - k], mod);
    }
    for (long times = 0; times < -e; ++times) {
      for (long i = k; i < length; ++i) series[i] = nmod_add(series[i], series[i - k], mod);
    }
  }
  return exponents;
}

/// The coefficients of top / bottom. Its initial values may reach past the terms.
std::optional<Candidate> from_series(const Polynomial& top, const Polynomial& bottom,
                                     const Selection& selection) {
  const Recurrence recurrence = Recurrence::with_denominator(bottom);
  if (top.degree() >= bottom.degree())
    return with_base_cases(recurrence, selection.terms(), selection.residues());
  long n = selection.terms().first;
  Candidate candidate{{n, n, {}, recurrence}};
  for (Rational& value : top.series_over(bottom, bottom.degree())) {
    candidate.formula.base_cases[n++] = std::move(value);
  }
  return candidate;
}

}  // namespace

std::vector<Candidate> periodic_candidates(const Terms& terms, const Residues& residues) {
  std::vector<PeriodicShape> shapes;
  const auto try_each_v = [&](Words values, long period, long u, long parameters, long most_v) {
    for (long v = 0; v <= most_v && !values.empty(); ++v) {
      throw_if_cancelled();
      if (note_shape(shapes, {period, u, v, v == 0 ? parameters : period * u + v}, values)) return;
      take_differences(values, 1, residues.mod);
    }
  };
  try_each_v(first_residues(residues), 1, 0, 0, most_polynomial_degree + 1);
  for (long period = 2; period <= std::min(most_period, terms.size() / 2); ++period) {
    Words values = first_residues(residues);
    long parameters = 0;
    // Past a few hundred unknowns, Berlekamp and Massey's search is the quicker.
    for (long u = 1; u <= most_differences && period * u <= most_period; ++u) {
      if (std::ssize(values) <= period) break;
      parameters += period - (u == 1 ? 0 : std::count(values.end() - period, values.end(), 0));
      take_differences(values, period, residues.mod);
      try_each_v(values, period, u, parameters, most_differences);
    }
  }
  std::ranges::stable_sort(shapes, {}, &PeriodicShape::cost);
  shapes.resize(std::min(shapes.size(), most_shapes));

  std::vector<Candidate> result;
  for (const PeriodicShape& shape : shapes) {
    const Polynomial denominator = Polynomial::one_minus_power(shape.period).to_the(shape.u) *
                                   Polynomial::one_minus_power(1).to_the(shape.v);
    if (auto candidate =
            with_base_cases(Recurrence::with_denominator(denominator), terms, residues)) {
      candidate->parameters = shape.parameters;
      candidate->least_fixed = shape.order();
      candidate->least_predicted = shape.period + terms_past_a_period;
      if (shape.period > 1) {
        candidate->least_predicted_with_typo = periods_with_a_typo * (shape.period + 1);
      }
      result.push_back(std::move(*candidate));
    }
  }
  return result;
}

long polynomial_degree_ruled_out(const Residues& residues) {
  Words values = first_residues(residues);
  long degree = -1;
  for (; degree < most_polynomial_degree; ++degree) {
    take_differences(values, 1, residues.mod);
    if (std::ranges::all_of(values, [](Word x) { return x == 0; })) break;
  }
  return degree;
}

void search_euler_products(Selection& selection) {
  constexpr long most_series_terms = 400;
  const Terms& terms = selection.terms();
  const Residues& residues = selection.residues();
  long lowest = terms.first;
  while (lowest < terms.last() && terms.at(lowest) == 0) ++lowest;
  if (terms.at(lowest) == 0) return;
  Words series;
  for (long n = lowest; n <= std::min(terms.last(), lowest + most_series_terms); ++n) {
    series.push_back(nmod_div(residues.at(n), residues.at(lowest), residues.mod));
  }
  const std::vector<long> exponents = euler_exponents(series, residues.mod);

  long highest = 0;
  for (long k = 1;
       k < std::ssize(exponents) && (highest < 2 || k <= euler_gap_factor * highest + 1); ++k) {
    if (exponents[k] != 0) highest = k;
  }
  if (highest == 0 || euler_gap_factor * highest + 1 >= std::ssize(exponents)) return;

  Polynomial top = Polynomial::monomial(terms.at(lowest), lowest - terms.first);
  Polynomial bottom = Polynomial::monomial(1);
  // The first term that is not 0, and its index.
  long parameters = 2;
  for (long k = 1; k <= highest; ++k) {
    Polynomial& side = exponents[k] > 0 ? bottom : top;
    side = side * Polynomial::one_minus_power(k).to_the(std::labs(exponents[k]));
    parameters += exponents[k] != 0 ? 1 : 0;
  }
  if (bottom.degree() > max_order) return;
  std::optional<Candidate> candidate = from_series(top, bottom, selection);
  if (!candidate) return;
  candidate->parameters = parameters;
  candidate->fitted = {terms.first, lowest + highest};
  selection.offer(std::move(candidate));
}

}  // namespace exacta::guess
