// The families of formulas. Each offers its candidates to a selection, which does the judging.
#pragma once

#include <vector>

#include "exacta/guess/families/windows.hpp"
#include "exacta/guess/judge/selection.hpp"

namespace exacta::guess {

/// Polynomials and quasi-polynomials, with or without typos: the likeliest few.
std::vector<Candidate> periodic_candidates(const Terms& terms, const Residues& residues);
/// The highest degree up to which no polynomial fits. A difference that is not 0 modulo a prime is
/// not 0.
long polynomial_degree_ruled_out(const Residues& residues);

/// Generating functions that are products of a few powers of 1 - x^k, as for restricted partitions.
void search_euler_products(Selection& selection);

/// The most terms that a recurrence with constant coefficients is fitted to.
inline constexpr long most_terms_for_constant = 2 * max_order + 8;
/// The shortest recurrence with constant coefficients for the terms in a span. Returns its length
/// modulo the selection's prime, which counts the terms before it begins.
long search_constant_coefficients(Selection& selection, Span span, long most_order);
/// An order up to which no recurrence with constant coefficients fits the terms in a span. That is
/// proved whatever the prime is; an unlucky one gives a lower order.
long constant_order_ruled_out(const Terms& terms, const Residues& residues, Span span);

/// Recurrences with polynomial coefficients, and rational functions.
struct Bounds {
  long order;
  long degree;
};
/// Fits every order in turn to the terms in a window. Returns what cannot fit them.
std::vector<Exclusion> search_recurrences(Selection& selection, const Window& window,
                                          Bounds bounds);

void search_halving(Selection& selection, const Window& window);

/// Convergents of a continued fraction whose partial quotients are a quasi-polynomial.
void search_convergents(Selection& selection);
/// Fractions, from a formula for their numerators and one for their denominators.
void offer_quotient(Selection& selection, const JudgedCandidate& numerators,
                    const JudgedCandidate& denominators);

/// The work of lattice reduction at this size, as a share of the most that one search may do.
double lattice_work(const Terms& terms, Bounds size);
/// A recurrence of this size from fewer equations than it has unknowns, if one stands out.
std::optional<JudgedCandidate> by_lattice(const Terms& terms, const Residues& residues,
                                          Bounds size);

}  // namespace exacta::guess
