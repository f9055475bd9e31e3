#include "exacta/guess/families/recurrences.hpp"

#include <algorithm>

#include "exacta/base/progress.hpp"
#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/families.hpp"

namespace exacta::guess {
namespace {

constexpr long most_inhomogeneous_order = 8;

Equations recurrence_equations(const Residues& residues, const std::vector<long>& rows,
                               Ansatz ansatz) {
  Equations equations{residues.mod, {}, std::vector<Words>(ansatz.columns())};
  for (const long n : rows) {
    equations.points.push_back(residues.of(n));
    for (long i = 0; i <= ansatz.order; ++i) equations.columns[i].push_back(residues.at(n - i));
    if (ansatz.inhomogeneous) equations.columns.back().push_back(residues.of(-1L));
  }
  return equations;
}

/// `lifter(span, image)` recovers the coefficients from their images.
template <class Lifter>
std::optional<Recurrence> lifted_recurrence(const Fit& fit, const Lifter& lifter) {
  // The spare equations change nothing, and the result is confirmed on every term later.
  const long used = std::min(fit.solution.settled + 1, std::ssize(fit.rows));
  const std::vector<long> rows(fit.rows.begin(), fit.rows.begin() + used);
  const auto coefficients = lifter({fit.window.span.from, rows.back()}, [&](const Residues& r) {
    Solution solution = solve(recurrence_equations(r, rows, fit.ansatz), fit.solution.degree);
    return solution.count == fit.solution.count ? std::move(solution.coefficients) : Words{};
  });
  if (!coefficients) return std::nullopt;
  return unpacked(*coefficients, fit.ansatz).normalised();
}

/// Whether the spare equations say enough for the fit to be worth lifting. Runs and short cycles
/// fit all sorts of things.
bool predicts_something(const Fit& fit, const Selection& selection) {
  bool telling = false;
  double bits = 0;
  for (auto n = fit.rows.begin() + fit.solution.settled; n != fit.rows.end(); ++n) {
    telling = telling || selection.information(*n).telling;
    bits += selection.information(*n).bits;
  }
  return telling && bits >= bits_a_lifted_unknown *
                                static_cast<double>(fit.solution.settled - unknowns_always_lifted);
}

void offer_fit(Selection& selection, const Fit& fit, bool whole) {
  // Several solutions at once are multiples of one of lower order but higher degree, which may need
  // more terms than there are.
  const bool ambiguous = fit.solution.count > 1;
  if (fit.spare() < (whole && !ambiguous ? 1 : 2) || (ambiguous && !whole) ||
      fit.solution.count > spare_terms || !predicts_something(fit, selection)) {
    return;
  }
  const auto recurrence = exact_recurrence(fit, selection.terms(), selection.residues());
  if (!recurrence || !selection.could_accept(recurrence->parameters())) return;
  auto candidate = with_base_cases(*recurrence, selection.terms(), selection.residues());
  if (!candidate) return;
  candidate->fitted = {fit.rows[0] - fit.ansatz.order, fit.rows[fit.solution.settled] - 1};
  candidate->ambiguous = ambiguous;
  selection.offer(std::move(candidate));
}

}  // namespace

Fit fit_recurrence(const Residues& residues, const Window& window, Ansatz ansatz,
                   long most_degree) {
  Fit fit{ansatz, window};
  for (long n = window.span.from; n <= window.span.to; ++n) {
    if (window.has(n - ansatz.order, n)) fit.rows.push_back(n);
  }
  fit.solution = count_solutions(recurrence_equations(residues, fit.rows, ansatz),
                                 std::min(most_degree, std::ssize(fit.rows) / ansatz.columns()));
  return fit;
}

Recurrence unpacked(const std::vector<Rational>& coefficients, Ansatz ansatz) {
  Recurrence recurrence;
  for (long i = 0; i < ansatz.columns(); ++i) {
    std::vector<Rational> column;
    for (long k = i; k < std::ssize(coefficients); k += ansatz.columns()) {
      column.push_back(coefficients[k]);
    }
    (i > ansatz.order ? recurrence.q : recurrence.p.emplace_back()) = Polynomial(column);
  }
  return recurrence;
}

std::optional<Recurrence> exact_recurrence(const Fit& fit, const Terms& terms,
                                           const Residues& residues) {
  return lifted_recurrence(fit, [&](Span span, const Image& image) {
    return lift(terms, residues, span, fit.solution.degree, image);
  });
}

std::optional<Recurrence> exact_recurrence_within(const Fit& fit, const Terms& terms,
                                                  const Residues& residues, long most_primes) {
  return lifted_recurrence(fit, [&](Span span, const Image& image) {
    return lift_within(terms, residues, span, most_primes, image);
  });
}

std::vector<Exclusion> search_recurrences(Selection& selection, const Window& window,
                                          Bounds bounds) {
  const bool whole = window.span.from == selection.terms().first && window.hole.size() == 0;
  const long most_order = std::min(bounds.order, (window.span.size() - 1) / 2);
  Progress progress("recurrences", most_order + 1);
  std::vector<Exclusion> ruled_out;
  for (long order = 0; order <= most_order; ++order, progress.advance()) {
    for (const bool inhomogeneous : {false, true}) {
      if (!selection.could_accept(2 * order + 1)) return ruled_out;
      if (inhomogeneous ? order > most_inhomogeneous_order : order == 0) continue;
      const Ansatz ansatz{order, inhomogeneous};
      const Fit fit = fit_recurrence(selection.residues(), window, ansatz, bounds.degree);
      offer_fit(selection, fit, whole);
      const long degree = fit.solution.degree;
      if (degree > 0 && inhomogeneous == (order == 0)) {
        const long needed = ansatz.columns() * (degree + 1) - 1 + order + spare_terms;
        ruled_out.push_back({order, degree - 1, needed});
      }
    }
  }
  return ruled_out;
}

}  // namespace exacta::guess
