#include "exacta/guess/simplify.hpp"

#include <algorithm>

#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/families.hpp"
#include "exacta/guess/families/recurrences.hpp"

namespace exacta::guess {
namespace {

constexpr long most_refitted_terms = 800;

long end_of_base_cases(const Formula& formula) {
  return formula.base_cases.empty() ? formula.start : formula.base_cases.rbegin()->first + 1;
}

/// For constant coefficients, the generating function in lowest terms gives the least order.
Formula in_lowest_terms(Formula formula, const Recurrence& recurrence) {
  Polynomial bottom =
      recurrence.denominator() * Polynomial::one_minus_power(1).to_the(recurrence.q.degree() + 1);
  const long length = std::max(bottom.degree(), end_of_base_cases(formula) - formula.start);
  const Terms values{values_of(formula, formula.start + length - 1), formula.first};
  const Polynomial series({values.values.end() - length, values.values.end()});
  Polynomial top = (series * bottom).truncated(length);
  const Polynomial common = common_factor(top, bottom);
  top = top / common;
  bottom = bottom / common;
  formula.start += std::max(0L, top.degree() + 1 - bottom.degree());
  formula.base_cases.clear();
  for (long n = formula.first; n < formula.start + bottom.degree(); ++n) {
    formula.base_cases[n] = values.at(n);
  }
  formula.rule = Recurrence::with_denominator(bottom * (1 / bottom[0]));
  return formula;
}

std::optional<Formula> refitted(const Formula& formula, const Recurrence& recurrence) {
  const long count = std::min(4 * recurrence.parameters() + 40, most_refitted_terms);
  // A higher order can pass off a term that breaks the pattern as one more initial value.
  const long settled = std::max(formula.start, end_of_base_cases(formula) - 1);
  if (settled > formula.start + count / 2) return std::nullopt;
  const Terms terms{values_of(formula, formula.start + count), formula.first};
  if (terms.last() < formula.start + count) return std::nullopt;
  const Residues residues = residues_of(terms);
  const Window window{{settled, terms.last()}};
  const auto gives_the_terms = [&](const Formula& other) {
    return other.start <= settled && values_of(other, terms.last()) == terms.values;
  };

  // A lower order is worth a singular index among the first terms, which are given.
  const auto is_regular = [&](const Candidate& candidate) {
    return std::ranges::all_of(candidate.singular, [&](long n) {
      return n < formula.start + 2 * recurrence.order() && !candidate.breaches.contains(n);
    });
  };

  Selection selection(terms);
  search_constant_coefficients(selection, window.span, max_order);
  if (const auto& constant = selection.best()) {
    if (gives_the_terms(constant->candidate.formula)) return constant->candidate.formula;
  }
  for (long order = 0; order <= recurrence.order(); ++order) {
    for (const bool inhomogeneous : {false, true}) {
      if (order == recurrence.order() && (inhomogeneous || recurrence.q.is_zero())) break;
      const Fit fit = fit_recurrence(residues, window, {order, inhomogeneous}, max_degree);
      if (fit.spare() < refit_spare_terms) continue;
      const std::optional<Recurrence> lower = exact_recurrence(fit, terms, residues);
      const auto candidate = lower ? with_base_cases(*lower, terms, residues) : std::nullopt;
      if (candidate && is_regular(*candidate) && gives_the_terms(candidate->formula)) {
        return candidate->formula;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Formula simplified(const Formula& formula) {
  Formula result = formula;
  for (Formula& part : result.parts) part = simplified(part);
  const auto* recurrence = std::get_if<Recurrence>(&result.rule);
  if (recurrence == nullptr) return result;
  if (recurrence->degree() > 0) {
    result = refitted(result, *recurrence).value_or(formula);
    recurrence = &std::get<Recurrence>(result.rule);
  }
  return recurrence->degree() == 0 ? in_lowest_terms(result, *recurrence) : result;
}

}  // namespace exacta::guess
