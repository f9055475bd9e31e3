// Fractions p(n)/q(n) in lowest terms, whose two halves have formulas of their own.
#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/families.hpp"

namespace exacta::guess {
namespace {

/// Stands where three terms are not consecutive convergents.
constexpr int no_quotient = -1;

/// The b with p(n) = b p(n-1) + p(n-2) and q(n) = b q(n-1) + q(n-2).
Rational partial_quotient(const Terms& terms, long n) {
  const Rational& x = terms.at(n);
  const Rational& y = terms.at(n - 1);
  const Rational& z = terms.at(n - 2);
  const Rational b = ratio(x.get_den() - z.get_den(), y.get_den());
  return b > 0 && b * y.get_num() + z.get_num() == x.get_num() ? b : no_quotient;
}

/// The convergents with these partial quotients that pass through the terms at `from` and the next.
Candidate convergents_through(const Terms& terms, long from, const Formula& b) {
  const Terms quotients{values_of(b, from + 1), b.first};
  std::map<long, Rational> p;
  std::map<long, Rational> q;
  for (const long n : {from, from + 1}) {
    p[n] = terms.at(n).get_num();
    q[n] = terms.at(n).get_den();
  }
  std::map<long, Rational> earlier;
  for (long n = from - 1; n >= terms.first && quotients.at(n + 2) != no_quotient; --n) {
    p[n] = p[n + 2] - quotients.at(n + 2) * p[n + 1];
    q[n] = q[n + 2] - quotients.at(n + 2) * q[n + 1];
    if (q[n] == 0) break;
    earlier[n] = p[n] / q[n];
  }
  const long start = best_start(earlier, terms, from);
  Candidate candidate{{terms.first, start, {}, Quotient{}}};
  for (const auto* half : {&p, &q}) {
    candidate.formula.parts.push_back({start,
                                       start,
                                       {{start, half->at(start)}, {start + 1, half->at(start + 1)}},
                                       Continuant{},
                                       {b}});
  }
  add_leading_terms(candidate, terms, earlier);
  return candidate;
}

/// What the numerators' or denominators' rule gives at n, which may be before it starts.
std::optional<Rational> rule_value(const JudgedCandidate& judged, const Integer& given, long n) {
  const auto breach = judged.candidate.breaches.find(n);
  return breach == judged.candidate.breaches.end() ? Rational(given) : breach->second;
}

}  // namespace

void search_convergents(Selection& selection) {
  const Terms& terms = selection.terms();
  Terms quotients{{}, terms.first + 2};
  for (long n = quotients.first; n <= terms.last(); ++n) {
    throw_if_cancelled();
    quotients.values.push_back(partial_quotient(terms, n));
  }
  if (2 * std::ranges::count(quotients.values, no_quotient) >= quotients.size()) return;
  long from = terms.first;
  while (quotients.at(from + 2) == no_quotient) ++from;
  for (const Candidate& found : periodic_candidates(quotients, residues_of(quotients))) {
    // An early typo spoils the first quotients, but the rule knows what they should be.
    Terms mended{values_of(found.formula, quotients.last()), quotients.first};
    long irregular = 0;
    for (const auto& [n, expected] : found.breaches) {
      if (expected && quotients.at(n) == no_quotient) {
        mended.values[n - mended.first] = *expected;
      } else {
        ++irregular;
      }
    }
    const auto b =
        with_base_cases(std::get<Recurrence>(found.formula.rule), mended, residues_of(mended));
    if (!b) continue;
    Candidate candidate = convergents_through(terms, from, b->formula);
    // Two convergents start the recurrence.
    candidate.parameters = 2 + found.parameters + irregular;
    candidate.least_fixed = 2 + found.least_fixed + irregular;
    candidate.least_predicted = convergents_a_parameter * (found.parameters + 2 * irregular);
    selection.offer(std::move(candidate));
  }
}

void offer_quotient(Selection& selection, const JudgedCandidate& numerators,
                    const JudgedCandidate& denominators) {
  const Terms& terms = selection.terms();
  const Candidate& top = numerators.candidate;
  const Candidate& bottom = denominators.candidate;
  Candidate candidate{{terms.first,
                       std::max(top.formula.start, bottom.formula.start),
                       {},
                       Quotient{},
                       {top.formula, bottom.formula}},
                      std::max(top.parameters, bottom.parameters) + 1};
  const long fixed =
      std::max(numerators.verdict.evidence.fixed, denominators.verdict.evidence.fixed);
  candidate.fitted = {terms.first, terms.first + fixed - 1};
  std::map<long, Rational> expected;
  for (long n = terms.first; n <= terms.last(); ++n) {
    throw_if_cancelled();
    const auto p = rule_value(numerators, terms.at(n).get_num(), n);
    const auto q = rule_value(denominators, terms.at(n).get_den(), n);
    const bool defined = p && q && *q != 0;
    if (n < candidate.formula.start) {
      if (defined) expected[n] = *p / *q;
    } else if (top.breaches.contains(n) || bottom.breaches.contains(n)) {
      candidate.breaches[n] = defined ? std::optional(Rational(*p / *q)) : std::nullopt;
    }
  }
  std::ranges::set_union(top.singular, bottom.singular, std::back_inserter(candidate.singular));
  add_leading_terms(candidate, terms, expected);
  selection.offer(std::move(candidate));
}

}  // namespace exacta::guess
