#include "exacta/guess/requested_fit.hpp"

#include <algorithm>

#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/recurrences.hpp"

namespace exacta::guess {
namespace {

/// A fit without spare terms has coefficients as long as all its terms together.
constexpr long most_fitted_terms = 200;
constexpr long most_fitted_bits = 50'000;

/// The polynomial through all the terms, as a recurrence and its initial values.
Candidate interpolating_polynomial(const Terms& terms) {
  const long order = std::max(Polynomial::through(terms.values, terms.first, 1).degree() + 1, 1L);
  const Recurrence recurrence =
      Recurrence::with_denominator(Polynomial::one_minus_power(1).to_the(order));
  Candidate candidate{{terms.first, terms.first, {}, recurrence}, order};
  for (long n = terms.first; n < terms.first + order; ++n) {
    candidate.formula.base_cases[n] = terms.at(n);
  }
  return candidate;
}

/// The fit's recurrence, if it has just one. Unless `at_any_length`, it must be shorter than the
/// terms.
std::optional<Candidate> only_recurrence(const Fit& fit, const Selection& selection,
                                         bool at_any_length) {
  if (fit.solution.count != 1 || fit.rows.empty()) return std::nullopt;
  const Terms& terms = selection.terms();
  const auto recurrence = at_any_length ? exact_recurrence_within(fit, terms, selection.residues(),
                                                                  2 * most_fitted_bits / prime_bits)
                                        : exact_recurrence(fit, terms, selection.residues());
  return recurrence ? with_base_cases(*recurrence, terms, selection.residues()) : std::nullopt;
}

/// The candidate with its evidence, if it gives every term.
std::optional<JudgedCandidate> if_exact(std::optional<Candidate> candidate, const Terms& terms) {
  if (!candidate || !candidate->singular.empty()) return std::nullopt;
  std::optional<Verdict> verdict = judge(*candidate, terms);
  if (!verdict || !verdict->exceptions.empty()) return std::nullopt;
  return JudgedCandidate{std::move(*candidate), std::move(*verdict)};
}

}  // namespace

std::optional<JudgedCandidate> requested_fit(const Selection& selection, const Options& options) {
  const Terms& terms = selection.terms();
  if (selection.best_unsupported() || terms.size() > most_fitted_terms)
    return selection.best_unsupported();
  const auto fit_of = [&](long order, long most_degree) {
    return fit_recurrence(selection.residues(), first_terms(terms, terms.size()),
                          {order, order == 0}, most_degree);
  };
  const long most_order = std::min(options.order.value_or(max_order), terms.size() / 2);
  for (long order = 0; order <= most_order; ++order) {
    const Fit fit = fit_of(order, options.degree.value_or(max_degree));
    std::optional<JudgedCandidate> judged =
        if_exact(only_recurrence(fit, selection, fit.spare() > 0), terms);
    if (judged && judged->verdict.evidence.predicted > 0) return judged;
  }
  // With no term to spare, the fit is the one that the flags most plainly name.
  std::optional<JudgedCandidate> polynomial;
  if (options.degree && terms.size() <= *options.degree + 1) {
    polynomial = if_exact(interpolating_polynomial(terms), terms);
    if (options.order.value_or(0) == 0) return polynomial;
  }
  for (long order = std::min(options.order.value_or(1), most_order); order >= 0; --order) {
    const Fit fit = fit_of(order, options.degree.value_or(0));
    if (auto judged = if_exact(only_recurrence(fit, selection, true), terms)) return judged;
  }
  return polynomial;
}

}  // namespace exacta::guess
