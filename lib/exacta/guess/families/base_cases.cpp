#include "exacta/guess/families/base_cases.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"

namespace exacta::guess {
namespace {

Words reduced_coefficients(const Polynomial& polynomial, const Residues& residues) {
  Words result;
  for (long k = polynomial.degree(); k >= 0; --k) result.push_back(residues.of(polynomial[k]));
  return result;
}

/// The longest run of n at which the recurrence holds modulo the prime; of equals, the last.
Span longest_run(const Recurrence& recurrence, const Terms& terms, const Residues& residues) {
  const nmod_t mod = residues.mod;
  const auto at = [mod](const Words& descending, Word x) {
    Word value = 0;
    for (const Word c : descending) value = nmod_add(nmod_mul(value, x, mod), c, mod);
    return value;
  };
  std::vector<std::pair<long, Words>> summands;
  for (long i = 0; i <= recurrence.order(); ++i) {
    if (recurrence.p[i].is_zero()) continue;
    summands.emplace_back(i, reduced_coefficients(recurrence.p[i], residues));
  }
  const Words q = reduced_coefficients(recurrence.q, residues);
  Span best;
  long from = terms.first + recurrence.order();
  for (long n = from; n <= terms.last(); ++n) {
    throw_if_cancelled();
    const Word x = residues.of(n);
    Word sum = 0;
    for (const auto& [i, p] : summands) {
      sum = nmod_add(sum, nmod_mul(at(p, x), residues.at(n - i), mod), mod);
    }
    if (sum != at(q, x)) {
      from = n + 1;
    } else if (n - from + 1 >= best.size()) {
      best = {from, n};
    }
  }
  return best;
}

/// The recurrence's values before `from`, run back from the terms there until it cannot go on or
/// has clearly lost the terms.
std::map<long, Rational> run_back(const Recurrence& recurrence, const Terms& terms, long from) {
  constexpr long most_misses_in_a_row = 12;
  const long order = recurrence.order();
  std::map<long, Rational> values;
  const auto a = [&](long n) -> const Rational& { return n < from ? values.at(n) : terms.at(n); };
  for (long n = from - 1, misses = 0; n >= terms.first && misses < most_misses_in_a_row; --n) {
    throw_if_cancelled();
    const Rational trailing = recurrence.p[order].at(n + order);
    const Rational rest = recurrence.rest(n + order, order, a);
    if (trailing == 0 && rest != 0) {
      // At a pole a rational function has no value, but it goes on beyond it.
      if (order > 0 || n < terms.first + spare_terms) break;
    }
    values[n] = trailing == 0 ? terms.at(n) : Rational(rest / trailing);
    misses = values[n] == terms.at(n) ? 0 : misses + 1;
  }
  return values;
}

/// A homogeneous recurrence can leave a run of zeros only at a singular index, as that of
/// binomial(2n, n - 3) does at n = 3. That is no fault: it is where the sequence begins.
long past_leading_zeros(const Recurrence& recurrence, const Terms& terms, long start) {
  long n = terms.first;
  while (n < terms.last() && terms.at(n) == 0) ++n;
  const long order = recurrence.order();
  const bool begins =
      order > 0 && n > start + order && recurrence.q.is_zero() && recurrence.p[0].at(n) == 0;
  return begins ? n - order + 1 : start;
}

}  // namespace

long best_start(const std::map<long, Rational>& earlier, const Terms& terms, long from) {
  long best = from;
  long best_gain = 0;
  long gain = 0;
  for (long n = from - 1; earlier.contains(n); --n) {
    gain += start_weight_of_a_leading_term;
    if (earlier.at(n) != terms.at(n)) gain -= start_weight_of_a_typo;
    if (gain > best_gain) {
      best = n;
      best_gain = gain;
    }
  }
  // Zeros that open the terms are no typos, though the recurrence may pass through one of them.
  long zeros = terms.first;
  while (zeros < from && terms.at(zeros) == 0) ++zeros;
  for (long n = best; n < zeros; ++n) {
    if (earlier.at(n) != 0) best = n + 1;
  }
  return best;
}

void add_leading_terms(Candidate& candidate, const Terms& terms,
                       const std::map<long, Rational>& expected) {
  bool only_zeros = true;
  for (long n = terms.first; n < candidate.formula.start; ++n) {
    candidate.formula.base_cases[n] = terms.at(n);
    only_zeros = only_zeros && terms.at(n) == 0;
    if (only_zeros) continue;
    const auto value = expected.find(n);
    if (value == expected.end()) {
      candidate.breaches[n] = std::nullopt;
    } else if (value->second != terms.at(n)) {
      candidate.breaches[n] = value->second;
    }
  }
}

std::optional<Candidate> with_base_cases(const Recurrence& recurrence, const Terms& terms,
                                         const Residues& residues) {
  const Span run = longest_run(recurrence, terms, residues);
  if (run.size() == 0) return std::nullopt;
  const long from = run.from - recurrence.order();
  const std::map<long, Rational> earlier = run_back(recurrence, terms, from);
  const auto a = [&](long n) -> const Rational& { return n < from ? earlier.at(n) : terms.at(n); };
  const long start = past_leading_zeros(recurrence, terms, best_start(earlier, terms, from));

  Candidate candidate{{terms.first, start, {}, recurrence}, recurrence.parameters()};
  add_leading_terms(candidate, terms, earlier);
  long n = start;
  for (; n < start + recurrence.order(); ++n) candidate.formula.base_cases[n] = a(n);
  if (recurrence.p[0].degree() == 0) return candidate;
  for (bool initial = true; n <= terms.last(); ++n) {
    throw_if_cancelled();
    if (recurrence.p[0].at(n) != 0) {
      initial = false;
      continue;
    }
    candidate.formula.base_cases[n] = a(n);
    if (recurrence.rest(n, 0, a) != 0) {
      candidate.breaches[n] = std::nullopt;
    } else if (initial) {
      ++candidate.parameters;
      continue;
    }
    candidate.singular.push_back(n);
  }
  return candidate;
}

}  // namespace exacta::guess
