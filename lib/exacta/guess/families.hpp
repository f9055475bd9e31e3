// The families of formulas. Each offers its candidates to a contest, which does the judging.
#pragma once

#include <vector>

#include "exacta/guess/contest.hpp"
#include "exacta/guess/windows.hpp"

namespace exacta::guess {

/// Polynomials and quasi-polynomials, with or without typos: the likeliest few.
std::vector<Candidate> periodic_candidates(const Terms& terms, const Residues& residues);
/// The highest degree up to which no polynomial fits. A difference that is not 0 modulo a prime is
/// not 0.
long polynomial_degree_ruled_out(const Residues& residues);

/// Generating functions that are products of a few powers of 1 - x^k, as for restricted partitions.
void offer_euler_product(Contest& contest);

/// The most terms that a recurrence with constant coefficients is fitted to.
inline constexpr long most_terms_for_constant = 2 * max_order + 8;
/// The shortest recurrence with constant coefficients for the terms in a span. Returns its length
/// modulo the contest's prime, which counts the terms before it begins.
long offer_constant(Contest& contest, Span span, long most_order);
/// An order up to which no recurrence with constant coefficients fits the terms in a span. That is
/// proved whatever the prime is; an unlucky one gives a lower order.
long constant_order_ruled_out(const Terms& terms, const Residues& residues, Span span);

/// Recurrences with polynomial coefficients, and rational functions.
struct Bounds {
  long order;
  long degree;
};
/// Fits every order in turn to the terms in a window. Returns what cannot fit them.
std::vector<Exclusion> offer_recurrences(Contest& contest, const Window& window, Bounds bounds);

void offer_halving(Contest& contest, const Window& window);

/// Convergents of a continued fraction whose partial quotients are a quasi-polynomial.
void offer_convergents(Contest& contest);
/// Fractions, from a formula for their numerators and one for their denominators.
void offer_ratio(Contest& contest, const Entry& numerators, const Entry& denominators);

/// The work of lattice reduction at this size, as a share of the most that one search may do.
double lattice_work(const Terms& terms, Bounds size);
/// A recurrence of this size from fewer equations than it has unknowns, if one stands out.
std::optional<Entry> by_lattice(const Terms& terms, const Residues& residues, Bounds size);

/// The same sequence by a recurrence of the simplest kind and the least order.
Formula simplified(const Formula& formula);

}  // namespace exacta::guess
