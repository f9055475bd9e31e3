// Recurrences with constant coefficients, by FLINT's Berlekamp-Massey algorithm.
#include "exacta/guess/modular.hpp"

// clang-format off
#include <flint/nmod_poly.h>
// clang-format on

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/families.hpp"

namespace exacta::guess {
namespace {

/// What Euclid's algorithm leaves for N terms: a recurrence of order at most N/2 that holds up to
/// the last few terms.
struct Approximant {
  /// Those of a(n), a(n-1), ..., the first being 1.
  Words coefficients;
  /// How many of the last terms are left, from the first at which it fails.
  long failing;

  long order() const { return std::ssize(coefficients) - 1; }
};

Approximant approximant(const Residues& residues, Span span) {
  Owned<nmod_berlekamp_massey_struct, nmod_berlekamp_massey_init, nmod_berlekamp_massey_clear>
      state(residues.mod.n);
  nmod_berlekamp_massey_add_points(state, &residues.values[span.from - residues.first],
                                   span.size());
  nmod_berlekamp_massey_reduce(state);
  const nmod_poly_struct* v = nmod_berlekamp_massey_V_poly(state);
  const long order = nmod_poly_degree(v);
  const long remainder = nmod_poly_degree(nmod_berlekamp_massey_R_poly(state));
  Approximant result{{}, std::max(0L, remainder - order + 1)};
  const Word scale = nmod_inv(nmod_poly_get_coeff_ui(v, order), residues.mod);
  for (long k = order; k >= 0; --k) {
    result.coefficients.push_back(nmod_mul(nmod_poly_get_coeff_ui(v, k), scale, residues.mod));
  }
  return result;
}

struct Shortest {
  /// Modulo the prime, no recurrence shorter than this fits.
  long length;
  /// Those of a(n), a(n-1), ..., the first being 1. Empty unless the terms fix them with some over.
  Words coefficients{};
};

Shortest shortest_recurrence(const Residues& residues, Span span) {
  Approximant found = approximant(residues, span);
  if (found.failing > 0) return {span.size() / 2 + 1};
  const long length = found.order();
  if (2 * length >= span.size()) return {length};
  return {length, std::move(found.coefficients)};
}

/// How many terms of the span come before the first that this recurrence does not give, in exact
/// arithmetic.
long terms_given(const std::vector<Rational>& coefficients, const Terms& terms, Span span) {
  long n = span.from + std::ssize(coefficients) - 1;
  for (; n <= span.to; ++n) {
    throw_if_cancelled();
    Rational sum = 0;
    for (long i = 0; i < std::ssize(coefficients); ++i) {
      if (coefficients[i] != 0) sum += coefficients[i] * terms.at(n - i);
    }
    if (sum != 0) break;
  }
  return n - span.from;
}

}  // namespace

long search_constant_coefficients(Selection& selection, Span span, long most_order) {
  Shortest shortest = shortest_recurrence(selection.residues(), span);
  Words& words = shortest.coefficients;
  while (!words.empty() && words.back() == 0) words.pop_back();
  const long order = std::ssize(words) - 1;
  if (order < 0 || order > most_order || !selection.could_accept(2 * order)) return shortest.length;

  const auto coefficients =
      lift(selection.terms(), selection.residues(), span, 0,
           [&](const auto& r) { return shortest_recurrence(r, span).coefficients; });
  if (!coefficients) return shortest.length;
  const Recurrence recurrence = Recurrence::with_denominator(Polynomial(*coefficients));
  if (auto candidate = with_base_cases(recurrence, selection.terms(), selection.residues())) {
    candidate->fitted = {span.from, span.from + shortest.length + order - 1};
    selection.offer(std::move(candidate));
  }
  return shortest.length;
}

// A recurrence in rationals, scaled to coprime integers, is a relation modulo the prime. But the
// prime may divide its coefficient of a(n), as for the terms p^(12 - n) + 2^n, so the length of the
// shortest recurrence modulo the prime proves nothing. Two things do.
// - Every relation of order up to N/2, whatever its first coefficient, is a multiple of the
//   approximant, with one more leading zero for each failing term. No lower order has any.
// - If a recurrence of order d gives exactly the first M terms and not the next, then none of
//   order below M + 1 - d gives them all (Massey's lemma).
long constant_order_ruled_out(const Terms& terms, const Residues& residues, Span span) {
  const Approximant found = approximant(residues, span);
  const long most = span.size() / 2;
  const long by_rank = found.order() + found.failing - 1;
  if (found.failing == 0 || by_rank >= most) return by_rank;
  const auto coefficients = lift(terms, residues, span, 0, [&](const Residues& r) {
    return approximant(r, span).coefficients;
  });
  if (!coefficients || coefficients->front() == 0) return by_rank;
  const long given = terms_given(*coefficients, terms, span);
  return given == span.size() ? by_rank : std::clamp(given - found.order(), by_rank, most);
}

}  // namespace exacta::guess
